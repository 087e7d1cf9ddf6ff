// Finds the tests that depend on a state which another test leaves behind.

#ifndef VACUITY_LIB_ANALYSIS_STATE_HEIRS_H
#define VACUITY_LIB_ANALYSIS_STATE_HEIRS_H

#include "lib/analysis/state/StateUses.h"

namespace vacuity {

/// A test that reads the state of \p Set, and does not set it first. In the
/// gate, what the subject reads counts too.
const Test *heirOf(const StateUse &Set);

/// Whether the unit has several tests, and each sets the state of \p Set.
bool isSetByEveryTest(const StateUse &Set);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_STATE_HEIRS_H
