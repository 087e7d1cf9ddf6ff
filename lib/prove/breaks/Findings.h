// Puts the results of `vacuity prove` into words.

#ifndef VACUITY_LIB_PROVE_BREAKS_FINDINGS_H
#define VACUITY_LIB_PROVE_BREAKS_FINDINGS_H

#include "lib/gate/findings/RunRecord.h"
#include "lib/prove/breaks/Prover.h"

namespace vacuity::report {
inline auto fields(Proof &P) { return std::tie(P.Test, P.At, P.Description); }
} // namespace vacuity::report

namespace vacuity::prove {

/// What a run or a shard has learnt beside its findings.
struct ProofRecord {
  std::vector<report::Proof> Proofs;
  std::vector<report::Notice> Notices;
  BreakCounts Counted;
  /// Whether the whole run had anything to prove.
  bool HadWork = false;
};

inline auto fields(BreakCounts &C) {
  return std::tie(C.Noticed, C.Unnoticed, C.Unclear, C.Unreached, C.Dropped);
}
inline auto fields(ProofRecord &R) {
  return std::tie(R.Proofs, R.Notices, R.Counted, R.HadWork);
}

/// Adds the findings, suppressions and gaps to \p Record, file by file.
ProofRecord describeResults(Workbench &Bench, const Inventory &Sites,
                            const Scope &In, const ProofResults &Results,
                            gate::RunRecord &Record);

/// Completes \p Out with the records of its shards. If \p IsWhole, to have
/// proved nothing is a gap.
void addProofs(llvm::ArrayRef<ProofRecord> Records, bool IsWhole,
               report::Report &Out);

} // namespace vacuity::prove

#endif
