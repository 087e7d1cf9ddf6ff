// Finds assertions that no passing run reaches.

#ifndef VACUITY_LIB_ANALYSIS_UNREACHABLE_H
#define VACUITY_LIB_ANALYSIS_UNREACHABLE_H

#include "lib/model/facts/Model.h"

namespace vacuity {

struct Unreached {
  enum class Reason : uint8_t {
    Jump,
    Failure,
    Throw,
    Condition,
    Position,
    EmptyLoop,
    /// Assertion is a guard that cannot fire, since Cause has settled it.
    Settled,
    /// Assertion is a condition or a `case` that leaves a variant out.
    Variant,
  };
  Reason Why;
  /// The first assertion that the cause cuts off.
  const Node *Assertion;
  const Node *Cause;
};

std::vector<Unreached> unreachedAssertions(const Function &F);

} // namespace vacuity

#endif
