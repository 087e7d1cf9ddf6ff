// Sets what a function demanded off against what it demands now.

#ifndef VACUITY_LIB_GATE_FINDINGS_WEAKENING_BALANCE_H
#define VACUITY_LIB_GATE_FINDINGS_WEAKENING_BALANCE_H

#include "lib/gate/findings/weakening/Pairing.h"

namespace vacuity::gate {

using Demands = std::vector<const Demand *>;
using DemandPairs = std::vector<std::pair<const Demand *, const Demand *>>;

struct Balance {
  /// One of them is null for a function that came or went.
  const FunctionProfile *Old = nullptr;
  const FunctionProfile *New = nullptr;
  /// The function's own demands that it has before and after.
  DemandPairs Kept = {};
  DemandPairs Loosened = {};
  /// What is neither here nor anywhere else any more, and what takes its place.
  /// A helper's demands count if the call of it came or went.
  Demands Lost = {};
  Demands Gained = {};
  /// How many it had that were not kept as they were.
  size_t Changed = 0;
};

/// Whether \p D, of \p F, is more than the call of a helper that demands
/// nothing.
bool asserts(const Demand &D, const FunctionProfile &F, const Functions &Side);

/// One for each function of the base in its order, then one for each new one.
/// \p CannotFail accepts the base's demands that are known to prove nothing.
std::vector<Balance>
balanceDemands(const Pairing &Both,
               llvm::function_ref<bool(const FunctionProfile &, const Demand &)>
                   CannotFail);

} // namespace vacuity::gate

#endif
