// Parses a unit for a consumer that a function makes.

#ifndef VACUITY_LIB_PROJECT_PARSE_PARSEACTION_H
#define VACUITY_LIB_PROJECT_PARSE_PARSEACTION_H

#include "lib/project/parse/TypeTables.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

namespace vacuity {

struct ParseAction : clang::ASTFrontendAction {
  /// At the end of a prefix, Clang leaves function templates uninstantiated.
  clang::TranslationUnitKind getTranslationUnitKind() override {
    return getCompilerInstance().getFrontendOpts().SkipFunctionBodies
               ? clang::TU_Prefix
               : clang::TU_Complete;
  }
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &Clang, llvm::StringRef) override {
    reserveTypeTables(Clang.getASTContext());
    return Create(Clang.getPreprocessor());
  }

  std::function<std::unique_ptr<clang::ASTConsumer>(clang::Preprocessor &)>
      Create;
};

} // namespace vacuity

#endif
