// Decides whether a seed outlives the scope that set it.

#ifndef VACUITY_LIB_ANALYSIS_UNRESTORED_SEED_UNRESTOREDSEED_H
#define VACUITY_LIB_ANALYSIS_UNRESTORED_SEED_UNRESTOREDSEED_H

#include "lib/model/facts/Model.h"

namespace vacuity {

struct SeedLeak {
  const GeneratorUse *Seed;
  /// A restore that the function has, but that does not help.
  const Node *Restore = nullptr;
  /// The `return`, `throw`, skip or fatal assertion that comes before Restore.
  /// If there is none, Restore puts back a state that was saved too late.
  const Node *Exit = nullptr;
};

/// For each generator, the first seed in \p F that is not undone.
llvm::SmallVector<SeedLeak, 1> seedLeaksIn(const Function &F);

/// A test that draws from the generator of \p Seed and does not seed it first.
const Test *heirOf(const GeneratorUse &Seed);

} // namespace vacuity

#endif
