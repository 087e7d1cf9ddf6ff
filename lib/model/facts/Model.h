// One translation unit in the words of testing, built once for all checks.

#ifndef VACUITY_LIB_MODEL_FACTS_MODEL_H
#define VACUITY_LIB_MODEL_FACTS_MODEL_H

#include "lib/model/ast/CompileErrors.h"
#include "lib/model/facts/CallGraph.h"
#include "lib/model/facts/CalleeSummary.h"
#include "lib/model/facts/Effects.h"
#include "lib/model/facts/Fate.h"
#include "lib/model/facts/Tests.h"
#include "lib/model/facts/UnseenNames.h"
#include "lib/model/tree/Calls.h"
#include "lib/model/tree/Claims.h"
#include "lib/model/tree/HomeMade.h"

#include <deque>

namespace vacuity {

class Model : public SourceModel {
public:
  Model(clang::ASTContext &AST, FileClassifier &Files,
        const ModelOptions &Options, const CompileErrors &Errors,
        OtherUnits *Others = nullptr);

  /// Every function of the test code, and those of the subject that may have to
  /// do with a generator.
  const std::deque<Function> &functions() const { return Functions; }
  const std::deque<Test> &tests() const { return Tests; }
  const std::deque<Suite> &suites() const { return Suites; }
  /// The uses of macros for suites and decorators, in the order written.
  llvm::ArrayRef<Expansion> headings() const { return Headings; }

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
  /// Whether a framework's macro wrote the definition of \p D.
  bool isGenerated(const clang::Decl &D);

  /// The framework in whose words to advise on \p F.
  const Framework &frameworkOf(const Function &F);
  /// Whether some test of the unit is one of \p Table.
  bool runsTestsOf(const Framework &Table);

  /// Whether test code of the unit has one of \p Names, active or not.
  bool spells(const NameSet &Names);

private:
  std::vector<const clang::DeclaratorDecl *>
  listCode(std::vector<const clang::Decl *> Pending);
  void add(const clang::DeclaratorDecl &D);
  bool isRegistration(const clang::Decl &D);
  void addType(const clang::Decl &D);
  void addHeading(const clang::Decl &D);

  void markBroken(const CompileErrors &Errors);

  /// The table for a plain program, with the advice in the words of this one.
  std::unique_ptr<Framework> OwnWords;
  std::deque<Function> Functions;
  std::deque<Test> Tests;
  std::vector<Expansion> Headings;
  std::deque<Suite> Suites;
  std::vector<const clang::CXXRecordDecl *> TestClasses;
  std::vector<const clang::TypedefNameDecl *> Aliases;
  llvm::DenseMap<const clang::Decl *, const Function *> ByDeclaration;
  llvm::StringMap<llvm::SmallVector<const Function *, 1>> ByName;
};

/// The model that has read \p F.
inline Model &modelOf(const Function &F) {
  return static_cast<Model &>(F.unit());
}
inline Model &modelOf(const Node &N) { return modelOf(*N.Owner); }

/// The function that \p N calls, if the model has read it.
const Function *functionCalledBy(const Node &N);

} // namespace vacuity

#endif
