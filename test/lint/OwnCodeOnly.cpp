// A plugin that keeps clang-tidy to our own declarations, as clangd does.
// Otherwise the first check to ask for a node's parent has it read all of
// LLVM's headers, which is most of the time that a file takes.

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace {

struct NarrowScope : ASTConsumer {
  void HandleTranslationUnit(ASTContext &AST) override {
    std::vector<Decl *> Own;
    for (Decl *D : AST.getTranslationUnitDecl()->noload_decls())
      if (D->getLocation().isValid() &&
          !AST.getSourceManager().isInSystemHeader(D->getLocation()))
        Own.push_back(D);
    AST.setTraversalScope(Own);
  }
};

struct OwnCodeOnly : PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<NarrowScope>();
  }
};

const FrontendPluginRegistry::Add<OwnCodeOnly> Registration("own-code", "");

} // namespace
