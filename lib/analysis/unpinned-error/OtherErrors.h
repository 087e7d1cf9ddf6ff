// Finds the errors that a call may fail with, where a test accepts any.

#ifndef VACUITY_LIB_ANALYSIS_UNPINNED_ERROR_OTHERERRORS_H
#define VACUITY_LIB_ANALYSIS_UNPINNED_ERROR_OTHERERRORS_H

#include "lib/model/facts/Model.h"

#include <set>

namespace vacuity {

struct OtherErrors {
  /// From the function's summary, and from the unit's other assertions.
  std::set<std::string> Names;
  /// An assertion that says which error it expects of the same function.
  const Node *Sibling = nullptr;
};

/// For an assertion that expects an exception.
OtherErrors exceptionsPossibleIn(const Node &Assertion);

/// For one that expects \p Result to be a failure.
OtherErrors failuresPossibleIn(const Node &Result);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_UNPINNED_ERROR_OTHERERRORS_H
