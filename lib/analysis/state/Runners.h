// What a program's own runner does to keep its tests apart.

#ifndef VACUITY_LIB_ANALYSIS_STATE_RUNNERS_H
#define VACUITY_LIB_ANALYSIS_STATE_RUNNERS_H

#include "lib/analysis/state/StateUses.h"

namespace vacuity {

/// Whether the code that runs \p Test puts \p Which back, or may give the test
/// a process of its own.
bool isKeptApart(const Function &Test, const State &Which);

} // namespace vacuity

#endif
