// Finds the tests of a unit, and the duty of every other function.

#ifndef VACUITY_LIB_MODEL_FACTS_TESTS_H
#define VACUITY_LIB_MODEL_FACTS_TESTS_H

#include "lib/model/facts/Decorations.h"
#include "lib/model/tree/Function.h"

#include <deque>

namespace vacuity {

class Model;

struct Test : Decorated {
  const Function *Body = nullptr;
  /// Without its suite.
  std::string OwnName;
  /// The name by which baselines and fingerprints know it, and the token that
  /// they take for the code of a finding about the whole test.
  std::string Key;
  clang::SourceLocation KeyLocation;
  /// Whether nothing but its name or its type says that it is a test.
  bool IsByName = false;
};

/// The name of the test, or else the qualified name of the function.
std::string nameOf(const Function &F);
/// The same, as baselines and fingerprints have it.
std::string keyOf(const Function &F);

/// The duty of \p D, if it is no test.
Duty dutyOf(const clang::DeclaratorDecl &D, FileClassifier &Files);

/// Also sets Function::Runs and Function::AsTest.
void findTests(Model &M, std::deque<Function> &Functions,
               std::deque<Test> &Tests);

} // namespace vacuity

#endif
