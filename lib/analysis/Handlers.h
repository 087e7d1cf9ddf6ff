// What a `try` and its handlers make of an error, or of its absence.

#ifndef VACUITY_LIB_ANALYSIS_HANDLERS_H
#define VACUITY_LIB_ANALYSIS_HANDLERS_H

#include "lib/model/Model.h"

namespace vacuity {

/// Whether \p Catch takes every error, or every error of a root type.
bool isCatchAll(const Node &Catch);

/// The assertions in \p Catch that look at the error that it caught.
llvm::SmallVector<const Node *> assertionsOnError(const Node &Catch);

/// Whether \p Catch may tell one error from another.
bool looksAtError(const Node &Catch);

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

/// The `throw` expressions that the block of \p Try is seen to reach.
llvm::SmallVector<const Node *> throwsSeenIn(const Node &Try);

/// The handler that shows \p Try to expect an error, if the test also passes
/// when nothing is thrown.
const Node *unenforcedExpectation(const Node &Try);

} // namespace vacuity

#endif
