// What the analysis of one translation unit found, as plain data.

#ifndef VACUITY_LIB_PROJECT_UNITS_UNITRESULT_H
#define VACUITY_LIB_PROJECT_UNITS_UNITRESULT_H

#include "lib/report/Report.h"
#include "lib/support/Encoding.h"

#include <set>
#include <tuple>

namespace vacuity::report {

inline auto fields(Position &P) {
  return std::tie(P.File, P.Line, P.Column, P.Character, P.Offset);
}
inline auto fields(ReportedNote &N) { return std::tie(N.At, N.Message); }
inline auto fields(Edit &E) {
  return std::tie(E.Begin, E.End, E.Text, E.FileDigest);
}
inline auto fields(ReportedFinding &F) {
  return std::tie(F.Check, F.At, F.SourceLine, F.Message, F.Test, F.TestKey,
                  F.Code, F.Context, F.WasHidden, F.IsError, F.IsDefect,
                  F.Cause, F.Remedy, F.Callees, F.Excerpt, F.ExcerptLine,
                  F.Notes, F.Fix, F.Proviso, F.LineHash);
}
inline auto fields(Suppression &S) {
  return std::tie(S.Hidden, S.Comment, S.Reason);
}
inline auto fields(Gap &G) { return std::tie(G.File, G.Cause, G.IsUnbuilt); }
inline auto fields(Notice &N) {
  return std::tie(N.Kind, N.File, N.Message, N.Line, N.Test, N.Fails);
}

} // namespace vacuity::report

namespace vacuity {

struct FoundTest {
  std::string Name;
  std::string File;
  unsigned Offset = 0;
};

struct FoundAssertions {
  std::string File;
  /// Sorted. A macro that asserts twice gives its offset twice.
  std::vector<unsigned> Offsets;
};

/// An included file, and what keeps its findings from being reported.
struct ReadFile {
  std::string File;
  bool IsSystem = false;
  bool IsFiltered = false;
};

/// What `vacuity.ExcludeFiles` said of a path.
struct Exclusion {
  std::string Path;
  bool IsExcluded = false;
};

struct UnitResult {
  std::string File;
  /// Why the unit could not be analysed, if it could not.
  std::string Failure;
  std::vector<report::ReportedFinding> Findings;
  std::vector<report::Suppression> Suppressions;
  /// What would be defects but for some words, which need not be a reason.
  std::vector<report::Suppression> Excused;
  std::vector<FoundTest> Tests;
  std::vector<FoundAssertions> Assertions;
  /// The parts of it that were not analysed.
  std::vector<report::Gap> Limits;
  /// Those of the unit's watched files that it did include.
  std::vector<ReadFile> Read;
  std::vector<Exclusion> Exclusions;
  /// Its FunctionProfiles, left encoded since only a comparison reads them.
  RawBytes Profiles;
  /// What its test code does, encoded for the units that it provides for.
  RawBytes Summaries;
  /// The names of the subject's functions whose summaries a check wanted, each
  /// with a word that its source must have.
  std::set<std::pair<std::string, std::string>> AskedOfSubject;
  std::set<report::LearntAssertion> Learnt;
  /// What the unit's Reader gave, if it has one.
  RawBytes Reply;
};

inline auto fields(FoundTest &T) { return std::tie(T.Name, T.File, T.Offset); }
inline auto fields(FoundAssertions &A) { return std::tie(A.File, A.Offsets); }
inline auto fields(ReadFile &F) {
  return std::tie(F.File, F.IsSystem, F.IsFiltered);
}
inline auto fields(Exclusion &E) { return std::tie(E.Path, E.IsExcluded); }
inline auto fields(UnitResult &R) {
  return std::tie(R.File, R.Failure, R.Findings, R.Suppressions, R.Excused,
                  R.Tests, R.Assertions, R.Limits, R.Read, R.Exclusions,
                  R.Profiles, R.Summaries, R.AskedOfSubject, R.Learnt, R.Reply);
}

} // namespace vacuity

#endif
