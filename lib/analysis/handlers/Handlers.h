// What a handler does with the error that it catches.

#ifndef VACUITY_LIB_ANALYSIS_HANDLERS_HANDLERS_H
#define VACUITY_LIB_ANALYSIS_HANDLERS_HANDLERS_H

#include "lib/model/facts/Model.h"

namespace vacuity {

inline const Node &blockOf(const Node &TryOrCatch) {
  return *TryOrCatch.firstChild();
}

/// Without those that an assertion's macro stands for, which are not read.
llvm::SmallVector<const Node *> handlersOf(const Node &Try);

/// Whether \p N is an assertion that its code throws.
inline bool expectsThrow(const Node &N) {
  return N.Use && N.Use->spec().expectsThrow();
}

/// Whether \p Catch takes every error, or every error of a root type.
bool isCatchAll(const Node &Catch);

/// Whether \p Catch does nothing but print, or say that it succeeded.
bool isEmptyHandler(const Node &Catch);

Fate fateOfError(const Node &Catch);

/// The assertions in \p Catch that look at the error that it caught.
llvm::SmallVector<const Node *> assertionsOnError(const Node &Catch);

/// Whether \p Catch may tell one error from another.
bool looksAtError(const Node &Catch);

/// Whether \p N, in a handler, may pass the error or a verdict on unseen.
bool mayReport(const Node &N);

} // namespace vacuity

#endif
