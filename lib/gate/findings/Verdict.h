// Decides from a run's record what is new, and whether enough was analysed.

#ifndef VACUITY_LIB_GATE_FINDINGS_VERDICT_H
#define VACUITY_LIB_GATE_FINDINGS_VERDICT_H

#include "lib/gate/findings/RunRecord.h"

namespace vacuity::gate {

/// One shard cannot tell what the whole run lacks, so it is not \p IsWhole.
report::Report judge(const RunRecord &Record, bool IsWhole);

/// Drops from \p Out what \p Other, a report on the same files against another
/// base, does not blame on the change.
void keepNewToBoth(report::Report &Out, const report::Report &Other);

} // namespace vacuity::gate

#endif
