// Finds the guards and fixtures that put a state back for a test.

#ifndef VACUITY_LIB_ANALYSIS_STATE_KEEPERS_H
#define VACUITY_LIB_ANALYSIS_STATE_KEEPERS_H

#include "lib/analysis/state/StateUses.h"

namespace vacuity {

/// A local variable that restores a state when its scope ends.
struct StateGuard {
  State Which;
  const Node *Declaration;
};

llvm::ArrayRef<StateGuard> guardsIn(const Function &F);

/// Whether a guard is alive at \p At, so that every way out destroys it.
bool isGuarded(const Node &At, const State &Which);

/// Whether \p Which may have been saved when \p At has run, by its function or
/// by a set-up.
bool mayBeSaved(const Node &At, const State &Which);

/// Whether a tear-down or a destructor puts back what \p At leaves in \p Which.
bool isUndoneByPartner(const Node &At, const State &Which);

/// Whether \p F, or what runs before it, changes \p Which.
bool isPreparedBy(const Function &F, const State &Which);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_STATE_KEEPERS_H
