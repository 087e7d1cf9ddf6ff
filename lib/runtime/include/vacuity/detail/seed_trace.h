// Tells the seed calls that were undone from those that were not.

#ifndef VACUITY_DETAIL_SEED_TRACE_H
#define VACUITY_DETAIL_SEED_TRACE_H

#include "digest.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace vacuity {
namespace detail {

struct SeedCall {
  const char *Function;
  bool HasSeed;
  long Seed;
  /// Whether a ScopedSeed was alive.
  bool Guarded;
  /// Whether an inner scope had run, which tells a tear-down from a set-up.
  bool Late;
  /// The caller. A copy, since its library may be unloaded before the report.
  char Module[64];
  std::uintptr_t Offset;
};

/// Follows the calls that set one generator, through nested scopes. A seed
/// call puts the innermost scope in debt. It is out of debt again when it sets
/// a state that was saved while it had none, so drawing before and after a
/// guard is fine. Allocates nothing, since an allocator may seed.
class SeedTrace {
public:
  struct Scope {
    bool Called;
    bool InDebt;
    bool HadInner;
    std::size_t SavedBefore;
    /// The call that began the debt.
    SeedCall Call;
  };

  const Scope &current() const { return Scopes[Depth]; }

  void open() {
    Scopes[Depth++].HadInner = true;
    forgive();
    Scopes[Depth].SavedBefore = SavedCount;
  }

  void close() {
    // What a debtor saved may yet be put back by another scope.
    if (!current().InDebt || SavedCount > Capacity / 2)
      SavedCount = current().SavedBefore;
    --Depth;
  }

  void forgive() {
    Scope &Here = Scopes[Depth];
    Here.Called = Here.InDebt = Here.HadInner = false;
  }

  /// Notes a call that hands the state before it to its caller.
  void saved(Digest State) {
    if (wasSaved(State))
      return;
    if (SavedCount < Capacity)
      Saved[SavedCount] = State;
    ++SavedCount;
  }

  /// Notes a call that made a state from a seed.
  /// \returns the call for the caller to describe, if it began a debt.
  SeedCall *seeded() {
    Scope &Here = Scopes[Depth];
    Here.Called = true;
    if (Here.InDebt)
      return nullptr;
    Here.InDebt = true;
    Here.Call.Late = Here.HadInner;
    return &Here.Call;
  }

  /// As 'seeded', for a call that was given a whole state.
  SeedCall *set(Digest State) {
    if (!wasSaved(State))
      return seeded();
    Scopes[Depth].Called = true;
    Scopes[Depth].InDebt = false;
    return nullptr;
  }

private:
  /// With more states than are remembered, any may be one of them.
  bool wasSaved(Digest State) const {
    return SavedCount > Capacity ||
           std::find(Saved, Saved + SavedCount, State) != Saved + SavedCount;
  }

  static constexpr std::size_t Capacity = 256;
  Digest Saved[Capacity] = {};
  std::size_t SavedCount = 0;
  /// The program, the environments, a suite and a test.
  Scope Scopes[4] = {};
  std::size_t Depth = 0;
};

} // namespace detail
} // namespace vacuity

#endif // VACUITY_DETAIL_SEED_TRACE_H
