// Finds the one call that goes unchecked, where its like are checked.

#ifndef VACUITY_LIB_ANALYSIS_UNCHECKED_RESULT_SIBLINGS_H
#define VACUITY_LIB_ANALYSIS_UNCHECKED_RESULT_SIBLINGS_H

#include "lib/model/facts/Model.h"

namespace vacuity {

struct UncheckedCall {
  const Node *Call;
  /// A call of the same function that is checked.
  const Node *Sibling;
  /// What the call writes to, if that is what nothing reads.
  const clang::ValueDecl *Output = nullptr;
};

/// The calls in \p F whose out-parameter is not read, where another call with
/// the same expected status has it asserted on.
std::vector<UncheckedCall> unreadOutputs(const Function &F);

/// The calls that end a test, where an assertion follows nearly every other
/// call of that function.
std::vector<UncheckedCall> uncheckedLastCalls(Model &M);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_UNCHECKED_RESULT_SIBLINGS_H
