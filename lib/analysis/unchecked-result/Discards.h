// Finds comparisons, statuses and verdicts that stand as statements.

#ifndef VACUITY_LIB_ANALYSIS_UNCHECKED_RESULT_DISCARDS_H
#define VACUITY_LIB_ANALYSIS_UNCHECKED_RESULT_DISCARDS_H

#include "lib/model/facts/Model.h"

namespace vacuity {

/// Whether \p N compares two values, and nothing gets the answer.
bool isDroppedComparison(const Node &N);

/// Whether \p N calls a helper that can tell of a failure only by its result,
/// and nothing gets that.
bool isDroppedVerdict(const Node &N);

struct DroppedStatus {
  const Node *Call;
  /// Where test code judges the result of the same function.
  const Node *Judged;
};
/// The calls of the subject whose status is dropped before an assertion, where
/// the unit judges that function's status at least as often as it drops it.
std::vector<DroppedStatus> droppedStatuses(Model &M);

} // namespace vacuity

#endif
