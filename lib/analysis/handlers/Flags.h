// Follows the variables by which a `try` tells later code what happened.

#ifndef VACUITY_LIB_ANALYSIS_HANDLERS_FLAGS_H
#define VACUITY_LIB_ANALYSIS_HANDLERS_FLAGS_H

#include "lib/model/facts/Model.h"

namespace vacuity {

struct FlagVerdict {
  /// Whether later code may fail the test because the handler ran, or because
  /// the `try` did not finish.
  bool MayFail = false;
  /// An assertion or a branch that asks for what the handler has set.
  const Node *Accepts = nullptr;
};

FlagVerdict flagsAfter(const Node &Catch);

/// A call of the helper around \p Assertion whose arguments make it hold.
const Node *callerThatSatisfies(const Node &Assertion);

/// Whether \p Try, in any of its parts, sets a variable that may be judged.
bool recordsOutcome(const Node &Try);

/// An assertion in a caller that asks for the constant that \p Return returns,
/// if all callers are understood. In a test, \p Return itself if it says
/// success.
const Node *acceptsReturn(const Node &Return);

} // namespace vacuity

#endif
