// Decides from a run's record what is new, and whether enough was analysed.

#ifndef VACUITY_LIB_GATE_FINDINGS_VERDICT_H
#define VACUITY_LIB_GATE_FINDINGS_VERDICT_H

#include "lib/gate/findings/RunRecord.h"

namespace vacuity::gate {

/// One shard cannot tell what the whole run lacks, so it is not \p IsWhole.
report::Report judge(const RunRecord &Record, bool IsWhole);

} // namespace vacuity::gate

#endif
