// One translation unit in the words of testing, built once for all checks.

#ifndef VACUITY_LIB_MODEL_FACTS_MODEL_H
#define VACUITY_LIB_MODEL_FACTS_MODEL_H

#include "lib/model/ast/CompileErrors.h"
#include "lib/model/facts/Effects.h"
#include "lib/model/facts/Tests.h"
#include "lib/model/tree/Function.h"

#include "llvm/ADT/MapVector.h"

#include <deque>

namespace vacuity {

class Model {
public:
  Model(clang::ASTContext &AST, FileClassifier &Files,
        const ModelOptions &Options, const CompileErrors &Errors);

  /// Every function of the test code, and those of the subject that may have to
  /// do with a generator. To look into other tests, use anyFunction.
  const std::deque<Function> &functions() const { return Functions; }
  const std::deque<Test> &tests() const { return Tests; }

  /// The classes and type aliases that test code defines at namespace scope.
  llvm::ArrayRef<const clang::CXXRecordDecl *> testClasses() const {
    return TestClasses;
  }
  llvm::ArrayRef<const clang::TypedefNameDecl *> aliases() const {
    return Aliases;
  }

  /// Null if the definition is out of sight, or is not read.
  const Function *functionOf(const clang::DeclaratorDecl &D) const;
  /// For calls that a template leaves open.
  llvm::ArrayRef<const Function *> functionsNamed(llvm::StringRef Name) const;
  /// The expressions that name \p F, to call it or to pass it on.
  llvm::ArrayRef<const Node *> mentionsOf(const Function &F);
  bool anyFunction(llvm::function_ref<bool(const Function &)> Wanted);

  /// The free helpers that take a class of the test code, each with the first
  /// expression that names it, or null.
  std::vector<std::pair<const Function *, const Node *>> companions();
  /// Whether a framework's macro wrote the definition of \p D.
  bool isGenerated(const clang::Decl &D);

  /// The framework in whose words to advise on \p F.
  const Framework &frameworkOf(const Function &F) const;

  /// Records that some question about \p F is too costly to answer.
  void noteLimit(const Function &F, std::string Cause);
  const llvm::MapVector<const Function *, std::string> &limits() const {
    return Limits;
  }

  clang::ASTContext &ast() const { return AST; }
  FileClassifier &sources() const { return Files; }
  const ModelOptions &options() const { return Options; }
  MacroOrigins &origins() { return Origins; }
  Effects &effects() { return Summaries; }

private:
  void collect();
  void add(const clang::DeclaratorDecl &D,
           std::vector<const clang::Decl *> &Pending);
  bool isRegistration(const clang::Decl &D);
  void addType(const clang::Decl &D);
  llvm::ArrayRef<const Node *> findMentions(const Function &F);
  void markBroken(const CompileErrors &Errors);

  clang::ASTContext &AST;
  FileClassifier &Files;
  const ModelOptions &Options;
  MacroOrigins Origins;
  Effects Summaries;
  std::deque<Function> Functions;
  std::deque<Test> Tests;
  std::vector<const clang::CXXRecordDecl *> TestClasses;
  std::vector<const clang::TypedefNameDecl *> Aliases;
  llvm::DenseMap<const clang::Decl *, const Function *> ByDeclaration;
  llvm::StringMap<llvm::SmallVector<const Function *, 1>> ByName;
  std::optional<
      llvm::DenseMap<const Function *, llvm::SmallVector<const Node *, 1>>>
      Mentions;
  llvm::MapVector<const Function *, std::string> Limits;
};

} // namespace vacuity

#endif
