// All that a run learnt. The report follows from it alone, which is what lets
// shards be merged.

#ifndef VACUITY_LIB_GATE_FINDINGS_RUNRECORD_H
#define VACUITY_LIB_GATE_FINDINGS_RUNRECORD_H

#include "lib/catalog/Reason.h"
#include "lib/gate/findings/Baseline.h"
#include "lib/project/units/UnitResult.h"

namespace vacuity::gate {

/// A unit now and in the base. A side that does not exist names no file.
struct ResultPair {
  /// Its place in the whole run.
  unsigned Index = 0;
  UnitResult Head;
  UnitResult Base;
  /// The head looks like test code, and lacks tests or assertions, which with a
  /// base must be news.
  bool LacksTests = false;
  /// From the unit's configuration.
  std::vector<std::string> FailOn = {"weakness"};
  ReasonRule Reasons = {};
};

/// A file that can be checked only through the units that include it.
struct ExpectedFile {
  std::string File;
  bool IsNamed = false;
  /// The gap if none does. Empty if that is no gap.
  std::string IfUnread;
};

/// What a run of `vacuity prove` has learnt beside its findings.
struct ProofRecord {
  bool IsOfProve = false;
  /// Whether the whole run had anything to prove.
  bool HadWork = false;
  /// The encoded evidence of each shard. What follows is judged from it.
  std::vector<RawBytes> Evidence;

  report::Subject About = report::Subject::Findings;
  std::vector<report::Proof> Proofs;
  std::vector<report::ListedBreak> Breaks;
  std::map<std::string, std::string> Sources;
  std::vector<report::Notice> Notices;
  std::vector<report::Gap> Gaps;

  /// If \p IsWhole, to have proved nothing is a gap.
  void complete(report::Report &Out, bool IsWhole) const;
};

struct RunRecord {
  std::string BaseCommit;
  /// Whether finding no test is an error.
  bool ExpectsTests = false;
  unsigned Skipped = 0;
  unsigned Excluded = 0;
  unsigned Unaffected = 0;
  std::vector<report::Gap> Gaps;
  std::vector<report::Notice> Notices;
  std::vector<ExpectedFile> Expected;
  /// The old path and the new of each file that moved.
  std::vector<std::pair<std::string, std::string>> Moves;
  /// In place of that of each unit, unless it is empty.
  std::vector<std::string> FailOn;
  /// What follows "Test-Weakened:" in the change's commit messages.
  std::vector<std::string> Excuses;
  std::string BaselineFile;
  std::vector<BaselineEntry> Baseline;
  /// The only parts that differ between the shards of a run.
  std::vector<ResultPair> Results;
  ProofRecord Proved;
};

inline auto fields(ResultPair &C) {
  return std::tie(C.Index, C.Head, C.Base, C.LacksTests, C.FailOn, C.Reasons);
}
inline auto fields(ExpectedFile &F) {
  return std::tie(F.File, F.IsNamed, F.IfUnread);
}
inline auto fields(ProofRecord &P) {
  return std::tie(P.IsOfProve, P.HadWork, P.Evidence);
}
inline auto fields(RunRecord &R) {
  return std::tie(R.BaseCommit, R.ExpectsTests, R.Skipped, R.Excluded,
                  R.Unaffected, R.Gaps, R.Notices, R.Expected, R.Moves,
                  R.FailOn, R.Excuses, R.BaselineFile, R.Baseline, R.Results,
                  R.Proved);
}

} // namespace vacuity::gate

#endif
