// Finds failures that never reach the exit status of a test program.

#ifndef VACUITY_LIB_ANALYSIS_UNCHECKED_RESULT_EXITSTATUS_H
#define VACUITY_LIB_ANALYSIS_UNCHECKED_RESULT_EXITSTATUS_H

#include "lib/model/facts/Model.h"

namespace vacuity {

struct LostVerdict {
  /// The runner's call whose result is dropped, or else the last thing in
  /// `main` that counts failures.
  const Node *At;
  /// The count, and the `return` that does not look at it, if there is one.
  const clang::VarDecl *Counter = nullptr;
  const Node *Return = nullptr;
};

std::vector<LostVerdict> lostVerdicts(const Function &Main);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_UNCHECKED_RESULT_EXITSTATUS_H
