// The trials of a run, and what was observed in each.

#ifndef VACUITY_LIB_PROVE_EVIDENCE_LOG_H
#define VACUITY_LIB_PROVE_EVIDENCE_LOG_H

#include "lib/prove/evidence/Ending.h"
#include "lib/prove/evidence/Sites.h"

#include "llvm/ADT/STLExtras.h"

#include <deque>
#include <map>
#include <optional>
#include <set>

namespace vacuity::prove {

using CommandId = unsigned;

/// Which tests run, and in which of them a break acts. It always acts outside
/// tests, as in fixtures.
struct Selection {
  CommandId Command = 0;
  /// Sorted. Empty for the whole command, as the user runs it.
  std::vector<TestId> Tests = {};
  /// Whether the other tests run too, with nothing broken.
  bool RunsOthers = false;

  bool isWhole() const { return Tests.empty(); }
  bool includes(TestId Test) const {
    return isWhole() || llvm::binary_search(Tests, Test);
  }
  /// What runs the same tests when nothing is broken.
  Selection unbroken() const { return RunsOthers ? Selection{Command} : *this; }
  bool operator<(const Selection &Other) const {
    return std::tie(Command, Tests, RunsOthers) <
           std::tie(Other.Command, Other.Tests, Other.RunsOthers);
  }
};

enum class TrialKind : uint8_t {
  /// Nothing is broken, and the probes note what each test reaches.
  Recording,
  Unbroken,
  Broken,
  /// Each selected test has a break of its own, which acts in it alone.
  Paired,
  /// Several breaks at once, to choose the next trials. It shows nothing.
  Screening,
  /// The selected test is made to fail.
  ForcedFailure,
  /// The project is built without the change to its subject.
  Undone
};

/// In a paired trial, it is for a test that runs with nothing broken.
inline constexpr BreakId NoBreak = ~1U;

struct Trial {
  Selection Runs;
  TrialKind Kind = TrialKind::Unbroken;
  /// In a paired trial, one for each of the tests.
  std::vector<BreakId> Breaks = {};
  /// Whether no other trial may run beside it, or leave files for it.
  bool NeedsQuiet = false;
};

/// What noted a failure.
enum class FailureSource : uint8_t {
  Framework,
  Assert,
  /// A statement of the project's that fails a test, such as `++failures`.
  Statement,
  StatementInHelper
};

struct ObservedFailure {
  FailureSource Source = FailureSource::Framework;
  /// Empty if it is no file of test code. The line is zero if no place is
  /// known.
  std::string File = {};
  unsigned Line = 0;
  /// The assertion that had begun last.
  std::optional<AssertionId> Latest = std::nullopt;
  /// Whether it came after the test's body had ended.
  bool IsLate = false;
};

struct TestRun {
  /// Whether its body came to its end each time, and threw nothing.
  bool Returned = true;
  bool Threw = false;
  bool MetBreak = false;
  std::vector<ObservedFailure> Failures = {};
  /// These are for a recording. Order says how many tests began before it.
  unsigned Order = 0;
  double Seconds = 0;
  /// Since the test before it ended, which is mostly its fixture's time.
  double SecondsBefore = 0;
  /// How often it passed a probe, in units of VACUITY_ROUND.
  unsigned Rounds = 0;
  std::vector<BreakId> ReachedBreaks = {};
  std::vector<AssertionId> ReachedAssertions = {};
};

struct Observation {
  Ending End;
  /// Whether the project's runner would pass it. A skip passes.
  bool Passes = false;
  bool WasSkipped = false;
  /// Whether nothing that another trial did can have disturbed it.
  bool WasQuiet = false;
  /// Valgrind and MemorySanitizer forbid reading a variable before its first
  /// store. Under them, a store counts as reached even if it changes nothing.
  bool IsUnderMemoryChecker = false;
  std::vector<BreakId> MetBreaks;
  /// Those that began, and were not left out.
  std::map<TestId, TestRun> Tests;
  TestRun Outside;
};

struct RecordedCommand {
  std::string Name;
  /// Empty if the runner leaves it out.
  Observation Recording;
  /// Whether the runner passes it only if its program fails.
  bool IsExpectedToFail = false;
  /// Whether it may leave something for a later command to find.
  bool LeavesFiles = false;
};

struct LogEntry {
  Trial What;
  Observation Seen;
};

struct Log {
  /// For each probe.
  std::vector<bool> IsBuilt;
  std::vector<RecordedCommand> Commands;
  /// The command by which the runner runs all the others, if it passes. Nothing
  /// is recorded of its tests.
  std::optional<CommandId> WholeSuite;
  /// The files of tests in programs that skip, or that the runner leaves out or
  /// expects to fail.
  std::set<std::string> ExcusedFiles;
  std::deque<LogEntry> Entries;
  bool UndoDoesNotBuild = false;
  /// Whether a signal ended the search.
  bool IsCutShort = false;
};

inline auto fields(Selection &S) {
  return std::tie(S.Command, S.Tests, S.RunsOthers);
}
inline auto fields(Trial &T) { return std::tie(T.Runs, T.Kind, T.Breaks); }
inline auto fields(ObservedFailure &F) {
  return std::tie(F.Source, F.File, F.Line, F.Latest, F.IsLate);
}
inline auto fields(TestRun &R) {
  return std::tie(R.Returned, R.Threw, R.MetBreak, R.Failures, R.ReachedBreaks,
                  R.ReachedAssertions);
}
inline auto fields(Observation &O) {
  return std::tie(O.End, O.Passes, O.WasSkipped, O.WasQuiet,
                  O.IsUnderMemoryChecker, O.MetBreaks, O.Tests, O.Outside);
}
inline auto fields(RecordedCommand &C) {
  return std::tie(C.Name, C.Recording, C.IsExpectedToFail, C.LeavesFiles);
}
inline auto fields(LogEntry &E) { return std::tie(E.What, E.Seen); }
inline auto fields(Log &L) {
  return std::tie(L.IsBuilt, L.Commands, L.WholeSuite, L.ExcusedFiles,
                  L.Entries, L.UndoDoesNotBuild, L.IsCutShort);
}

} // namespace vacuity::prove

#endif
