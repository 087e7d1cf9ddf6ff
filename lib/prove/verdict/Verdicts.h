// The verdicts on tests, functions and breaks: a pure function of the sites and
// the log.

#ifndef VACUITY_LIB_PROVE_VERDICT_VERDICTS_H
#define VACUITY_LIB_PROVE_VERDICT_VERDICTS_H

#include "lib/prove/evidence/Scope.h"
#include "lib/prove/verdict/Evidence.h"

namespace vacuity::prove {

enum class TestOutcome : uint8_t {
  NotJudged,
  Proved,

  // These are findings.
  RunsNoSubject,
  StaysGreen,
  /// Breaks turn it red, but never by an assertion of its own.
  OnlyCrashes,
  PassesWithoutChange,
  /// The change has an untested function, and this new test notices none of it.
  MissesChange,
  NeverRan,
  /// It is the first in a file of which no test ran.
  FileNeverRan,

  // These leave the run incomplete.
  Flaky,
  FailedOnlySometimes,
  FailureIgnoredByCommand,

  // These get a note.
  HasNoProbe,
  NotRun,
  Skipped,
  FailureIsExpected,
  ReachesNoBreak,
  NoBreakTried,
  FailureNotObserved,
  OnlyStatesSuccess,
};

struct TestVerdict {
  TestOutcome Outcome = TestOutcome::NotJudged;
  Proof By = {};
  /// A break that shows the finding, and how many leave the test green.
  BreakId Example = 0;
  unsigned Survived = 0;
  /// For MissesChange.
  FunctionId Untested = 0;
  /// For PassesWithoutChange: whether the change may be a refactoring.
  bool IsAllChangeNoticed = false;
};

struct BreakVerdict {
  BreakId Break = 0;
  BreakOutcome Outcome = BreakOutcome::Unclear;
  /// The tests that notice it, as far as they were tried, or else that reach
  /// it.
  std::vector<TestId> Tests = {};
};

struct FunctionVerdict {
  /// What the tests miss, the gravest first.
  enum class Missed : uint8_t {
    WholeBody,
    ResultOfNewFunction,
    AllUnreached,
    Part
  };
  FunctionId Function = 0;
  Missed What = Missed::Part;
  /// The one that shows it best comes first.
  std::vector<BreakVerdict> Breaks = {};
  /// For AllUnreached: whether it is new, and in a file that tests are meant to
  /// reach.
  bool LacksItsTest = false;
};

/// Assertions that follow each other, and never ran.
struct UnexecutedAssertions {
  AssertionId First = 0;
  unsigned Count = 0;
  TestId Test = 0;
};

struct Verdicts {
  std::vector<TestVerdict> Tests;
  std::vector<BreakVerdict> Breaks;
  std::vector<FunctionVerdict> Functions;
  std::vector<UnexecutedAssertions> Unexecuted;
  /// Those that were looked at.
  std::vector<AssertionId> Assertions;
  std::set<CommandId> FlakyCommands;
  /// Those of which no break compiles.
  std::vector<std::string> RefusedFiles;
  /// Why it is not known whether the tests need the change, if it is not.
  std::string UndoFailure;
};

Verdicts judge(const Sites &All, const Scope &In, const Log &Trials);

/// Whether the code of \p Test calls the function that \p Break is in.
bool callsItself(TestId Test, BreakId Break, const Sites &All);
/// How well \p Break would serve as the proof of \p Test, the best first.
enum class Relevance : uint8_t { TheChange, ChangedCode, CalledByTest, Other };
Relevance relevanceOf(BreakId Break, TestId Test, const Sites &All,
                      const Scope &In);
std::optional<Proof> bestProof(const Evidence &Known, const Scope &In,
                               TestId Test);

/// The first parts of `judge`, in their order.
void judgeBreaks(const Evidence &Known, const Scope &In, Verdicts &Out);
void judgeTests(const Evidence &Known, const Scope &In, Verdicts &Out);

} // namespace vacuity::prove

#endif
