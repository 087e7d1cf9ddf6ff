// Decides whether a handler lets the test pass after an error.

#ifndef VACUITY_LIB_ANALYSIS_HANDLERS_SWALLOWEDERROR_H
#define VACUITY_LIB_ANALYSIS_HANDLERS_SWALLOWEDERROR_H

#include "lib/analysis/handlers/Handlers.h"

namespace vacuity {

struct Swallowing {
  /// The assertion or branch that is content with the flag that the handler
  /// sets.
  const Node *Accepts = nullptr;
  /// An assertion in the `try` that fails by throwing.
  const Node *OwnFailure = nullptr;
  bool Skips = false;
};

/// How \p Catch lets the test pass after an error, if it does.
std::optional<Swallowing> swallowing(const Node &Catch);

/// Whether the block of \p Try asserts nothing, and calls only the library.
bool isCleanUp(const Node &Try);

/// The `throw` expressions that the block of \p Try is seen to reach.
llvm::SmallVector<const Node *> throwsSeenIn(const Node &Try);

} // namespace vacuity

#endif
