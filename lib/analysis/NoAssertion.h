// Recognises tests and sections in which nothing can fail.

#ifndef VACUITY_LIB_ANALYSIS_NOASSERTION_H
#define VACUITY_LIB_ANALYSIS_NOASSERTION_H

#include "lib/model/facts/Model.h"

namespace vacuity {

/// Whether \p F is a test in which nothing can fail.
bool assertsNothing(const Function &F);

/// What stands in for an assertion in \p T, as `SUCCEED() << "why"` does, if
/// the test has nothing else.
const Node *statedSuccessOf(const Test &T);

/// The sections of \p F that hold no code, and whose pass asserts nothing after
/// them.
std::vector<const Node *> emptySections(const Function &F);

} // namespace vacuity

#endif
