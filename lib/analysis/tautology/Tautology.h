// Recognises assertions that hold whatever the code does.

#ifndef VACUITY_LIB_ANALYSIS_TAUTOLOGY_TAUTOLOGY_H
#define VACUITY_LIB_ANALYSIS_TAUTOLOGY_TAUTOLOGY_H

#include "lib/model/tree/Claims.h"

namespace vacuity {

struct Tautology {
  enum class Kind : uint8_t {
    Self,
    Unsigned,
    Array,
    Address,
    String,
    OrTrue,
    Position,
    Assignment,
    /// It assigns a value that the test had already.
    AssignsAgain,
    OrConstant,
    Exhaustive,
    Range,
    Enumerators,
    Bits,
    Uncalled,
    Matcher,
    OneSided,
    SameArguments,
    Twin,
    Settled,
    PointerForStatus
  };
  Kind Is;
  /// The part of the condition that is at fault.
  const clang::Expr *Culprit;
  /// The assertion or the branch that has settled it.
  const Node *Since = nullptr;
};

std::optional<Tautology> tautologyIn(const Node &Assertion);

/// Whether \p Fault is the lower half of a range whose upper half, in
/// \p Assertion or next to it, is real.
bool isHalfOfRange(const Tautology &Fault, const Node &Assertion);

/// Why the condition of \p Branch always comes out as \p Outcome, if it does.
std::optional<Tautology> knownOutcomeOf(const Node &Branch, bool Outcome);

} // namespace vacuity

#endif
