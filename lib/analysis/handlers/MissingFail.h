// Finds the `try` that expects an error and does not insist on it.

#ifndef VACUITY_LIB_ANALYSIS_HANDLERS_MISSINGFAIL_H
#define VACUITY_LIB_ANALYSIS_HANDLERS_MISSINGFAIL_H

#include "lib/analysis/handlers/Handlers.h"

namespace vacuity {

/// The handler that shows \p Try to expect an error, if the test also passes
/// when nothing is thrown.
const Node *unenforcedExpectation(const Node &Try);

} // namespace vacuity

#endif
