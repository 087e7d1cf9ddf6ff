// Finds assertions about the subject that NDEBUG has removed.

#ifndef VACUITY_LIB_ANALYSIS_COMPILEDOUT_H
#define VACUITY_LIB_ANALYSIS_COMPILEDOUT_H

#include "lib/model/facts/Model.h"

namespace vacuity {

/// Those of \p F, in order. Each node starts at the macro that was written.
std::vector<const Node *> compiledOutAssertions(const Function &F);

} // namespace vacuity

#endif
