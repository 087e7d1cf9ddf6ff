// What a function does to process-wide state, as its callers see it.

#ifndef VACUITY_LIB_ANALYSIS_STATE_STATEEFFECTS_H
#define VACUITY_LIB_ANALYSIS_STATE_STATEEFFECTS_H

#include "lib/analysis/state/StateUses.h"

namespace vacuity {

/// Wherever the body of \p D is. Test code that is out of sight may save and
/// restore any state.
llvm::ArrayRef<StateEffect> stateEffectsOf(const clang::FunctionDecl &D,
                                           Model &M);

State stateOf(const StateEffect &Effect);

/// Whether a finding about \p Set belongs in its own function, and not at the
/// calls of that function.
bool isJudgedInPlace(const StateUse &Set);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_STATE_STATEEFFECTS_H
