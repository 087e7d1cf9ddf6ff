// Finds the ways in which a test that asserts can pass without doing so.

#ifndef VACUITY_LIB_ANALYSIS_UNASSERTED_PATH_UNASSERTEDPATH_H
#define VACUITY_LIB_ANALYSIS_UNASSERTED_PATH_UNASSERTEDPATH_H

#include "lib/model/facts/Model.h"

namespace vacuity {

struct EarlyReturn {
  const Node *Return;
  /// The branch that leads to it, and the first assertion that it skips.
  const Node *Branch;
  const Node *Skipped;
};

/// The returns that \p T can reach, by a run-time condition, before anything
/// that can fail it.
llvm::SmallVector<EarlyReturn, 0> earlyReturns(const Test &T);

struct EmptyLoop {
  const Node *Loop;
  const clang::Expr *Range;
  /// Whether other ranges must be empty too.
  bool HasOthers = false;
  /// Whether it only says what no element is, which an empty range may meet.
  bool OnlyDenies = false;
};

/// If all that can fail \p T is in loops that may never run, the first of them.
std::optional<EmptyLoop> loopWithAllAssertions(const Test &T);

/// The loops of \p F that hold each element of the subject's result against a
/// table, where nothing looks at the result's length.
std::vector<EmptyLoop> loopsOverUncheckedLength(const Function &F);

} // namespace vacuity

#endif
