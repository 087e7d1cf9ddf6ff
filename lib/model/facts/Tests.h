// Finds the tests of a unit, and the duty of every other function.

#ifndef VACUITY_LIB_MODEL_FACTS_TESTS_H
#define VACUITY_LIB_MODEL_FACTS_TESTS_H

#include "lib/model/tree/Function.h"

#include <deque>

namespace vacuity {

class Model;

struct Test {
  const Function *Body = nullptr;
  const Framework *Owner = nullptr;
  /// With its suite, where the framework names one: "Suite.Name".
  std::string Name;
  /// Without its suite.
  std::string OwnName;
  clang::SourceLocation NameLocation;
  /// Where its definition starts.
  clang::SourceLocation Start;
  /// Whether nothing but its name says that it is a test.
  bool IsByName = false;
  /// Whether it is never run, and whether its macro says why.
  bool IsDisabled = false;
  bool IsDescribed = false;
  /// Whether its macro gives it a fixture that the model does not follow.
  bool HasUnknownFixture = false;
  /// Free functions that the framework calls after it.
  llvm::SmallVector<const clang::FunctionDecl *, 0> TearDowns;
};

/// The name of the test, or else the qualified name of the function.
std::string nameOf(const Function &F);

/// The duty of \p D, if it is no test.
Duty dutyOf(const clang::DeclaratorDecl &D, const Framework &Included);

/// Also sets Function::Runs and Function::AsTest.
void findTests(Model &M, std::deque<Function> &Functions,
               std::deque<Test> &Tests);

} // namespace vacuity

#endif
