// Turns claims and assertions into conditions that outlive a parse.

#ifndef VACUITY_LIB_GATE_PARSE_CONDITIONS_H
#define VACUITY_LIB_GATE_PARSE_CONDITIONS_H

#include "lib/gate/findings/weakening/Profile.h"
#include "lib/model/tree/Claims.h"

namespace vacuity::gate {

/// \p C is made at the node \p At.
Condition conditionOf(const Claim &C, const Node &At);

/// For an assertion that has no claims about values.
Condition conditionOf(const Node &Assertion);

} // namespace vacuity::gate

#endif
