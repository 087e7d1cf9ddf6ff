// Decides whether a seed outlives the scope that set it.

#ifndef VACUITY_LIB_ANALYSIS_UNRESTORED_SEED_UNRESTOREDSEED_H
#define VACUITY_LIB_ANALYSIS_UNRESTORED_SEED_UNRESTOREDSEED_H

#include "lib/analysis/unrestored-seed/SeedGuards.h"

namespace vacuity {

struct SeedLeak {
  const GeneratorUse *Seed;
  /// A restore that the function has, but that does not help.
  const Node *Restore = nullptr;
  /// The `return`, `throw`, skip or fatal assertion that comes before Restore.
  /// If there is none, Restore puts back a state that was saved too late.
  const Node *Exit = nullptr;
};

class SeedLeaks {
public:
  explicit SeedLeaks(Model &Whole)
      : Whole(Whole), Uses(Whole), Calls(Whole, Uses) {}

  /// For each generator, the first seed in \p F that is not undone.
  llvm::SmallVector<SeedLeak, 1> in(const Function &F);
  llvm::ArrayRef<GeneratorUse> usesIn(const Function &F) { return Uses.in(F); }

private:
  using Kind = GeneratorUse::Kind;

  bool isSavedBefore(const Node &At, const Generator &Which);
  bool restores(const GeneratorUse &Restore, const Node &Seed);
  bool leavesFunction(const Node &At, const Generator &Which, SeedLeak &Leak);
  bool classHas(const clang::CXXRecordDecl &Class, Duty Runs,
                const Function &Except, const Generator &Which, Kind Wanted);
  bool isUndoneByPartner(const Node &At, const Generator &Which);
  bool leaks(SeedLeak &Leak);

  Model &Whole;
  GeneratorUses Uses;
  SeedGuards Calls;
};

} // namespace vacuity

#endif
