// All that a run learnt. The report follows from it alone, which is what lets
// shards be merged.

#ifndef VACUITY_LIB_GATE_RECORD_H
#define VACUITY_LIB_GATE_RECORD_H

#include "lib/gate/Baseline.h"
#include "lib/gate/UnitResult.h"

namespace vacuity::gate {

/// A unit now and in the base. A side that does not exist names no file.
struct Compared {
  /// Its place in the whole run.
  unsigned Index = 0;
  UnitResult Head;
  UnitResult Base;
};

struct Move {
  std::string From;
  std::string To;
};

struct Record {
  std::string BaseCommit;
  /// Whether finding no test is an error.
  bool ExpectsTests = false;
  unsigned Skipped = 0;
  unsigned Excluded = 0;
  unsigned Unaffected = 0;
  std::vector<report::Gap> Gaps;
  std::vector<report::Notice> Notices;
  std::vector<Move> Moves;
  std::string BaselineFile;
  std::vector<BaselineEntry> Baseline;
  /// The only part that differs between the shards of a run.
  std::vector<Compared> Results;
};

inline auto fields(Compared &C) { return std::tie(C.Index, C.Head, C.Base); }
inline auto fields(Move &M) { return std::tie(M.From, M.To); }
inline auto fields(Record &R) {
  return std::tie(R.BaseCommit, R.ExpectsTests, R.Skipped, R.Excluded,
                  R.Unaffected, R.Gaps, R.Notices, R.Moves, R.BaselineFile,
                  R.Baseline, R.Results);
}

} // namespace vacuity::gate

#endif
