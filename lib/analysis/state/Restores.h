// Tells a restore from another change, by the value that it is given.

#ifndef VACUITY_LIB_ANALYSIS_STATE_RESTORES_H
#define VACUITY_LIB_ANALYSIS_STATE_RESTORES_H

#include "lib/analysis/state/StateUses.h"

namespace vacuity {

/// What \p F does to process-wide state, in the order written.
llvm::ArrayRef<StateUse> stateUsesIn(const Function &F);

/// Whether \p F runs after a test or a suite, or when an object ends.
inline bool closes(const Function &F) {
  return F.Runs == Duty::TearDown || F.Runs == Duty::SuiteTearDown;
}

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_STATE_RESTORES_H
