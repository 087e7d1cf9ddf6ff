// The verdicts of `vacuity prove`, from logs that no process wrote.

#include "lib/prove/evidence/RunEvidence.h"
#include "lib/prove/exec/TimeLimits.h"
#include "lib/prove/verdict/Verdicts.h"

#include <gmock/gmock.h>

namespace vacuity::prove {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// One command with two tests, of which the first reaches one function.
class Verdict : public testing::Test {
protected:
  static constexpr BreakId Body = 0, Statement = 1, Result = 2;
  static constexpr unsigned AssertionLine = 7;
  const Selection Whole{0};
  const Selection Alone{0, {0}};

  Verdict() {
    All.Tests.resize(2);
    for (TestSite &T : All.Tests)
      T.File = "a_test.c";
    All.Functions.resize(1);
    All.Breaks.resize(3);
    All.Breaks[Body].Kind = BreakKind::Body;
    All.Breaks[Result].Kind = BreakKind::Result;
    All.Assertions.resize(1);
    All.Assertions[0].At.File = "a_test.c";
    All.Assertions[0].FirstLine = All.Assertions[0].LastLine = AssertionLine;
    In.Tests.resize(2);
    In.NewTests = In.Tests;
    In.OwnTests = In.Tests.set(0);
    In.Breaks.resize(3, true);
    In.ChangedBreaks.resize(3);
    In.ChangedFunctions.resize(1);
    In.NewFunctions.resize(1);
    Trials.IsBuilt.resize(All.probeCount(), true);
    Observation &Recording = Trials.Commands.emplace_back().Recording;
    Recording.Passes = true;
    Recording.Tests[1] = {};
    Recording.Tests[0].ReachedBreaks = {Body, Statement, Result};
    Recording.Tests[0].ReachedAssertions = {0};
  }

  static TestRun failing(ObservedFailure Failure = {FailureSource::Framework,
                                                    "a_test.c",
                                                    AssertionLine}) {
    return {true, false, true, {std::move(Failure)}};
  }
  static TestRun crashing() { return {false, false, true}; }
  static TestRun passing() { return {true, false, true}; }

  Observation &add(const Trial &What, bool Passes, const TestRun &Run) {
    Observation &Seen = Trials.Entries.emplace_back(LogEntry{What, {}}).Seen;
    Seen.Passes = Passes;
    Seen.WasQuiet = true;
    Seen.MetBreaks = What.Breaks;
    Seen.Tests[0] = Run;
    return Seen;
  }
  void red(const Selection &Runs, BreakId Break, const TestRun &Run) {
    add({Runs, TrialKind::Broken, {Break}}, false, Run);
  }
  Observation &green(const Selection &Runs, std::vector<BreakId> Breaks) {
    const TrialKind Kind =
        Breaks.empty() ? TrialKind::Unbroken : TrialKind::Broken;
    return add({Runs, Kind, std::move(Breaks)}, true, passing());
  }
  void redGreenRed(BreakId Break, const TestRun &Run) {
    red(Alone, Break, Run);
    green(Alone, {});
    red(Alone, Break, Run);
  }
  void changeFunction() {
    In.HasBase = true;
    In.NewTests.set(0);
    In.ChangedFunctions.set();
    In.ChangedBreaks.set();
  }

  Verdicts judged() const { return judge(All, In, Trials); }
  TestOutcome test() const { return judged().Tests[0].Outcome; }
  BreakOutcome outcome(BreakId Break) const {
    return judged().Breaks[Break].Outcome;
  }

  Sites All;
  Scope In;
  Log Trials;
};

TEST_F(Verdict, AProofIsAnOwnAssertionThatFailsAgainAfterPassing) {
  green(Alone, {});
  red(Alone, Body, failing());
  EXPECT_EQ(outcome(Body), BreakOutcome::Unclear);
  red(Alone, Body, failing());
  EXPECT_EQ(outcome(Body), BreakOutcome::Noticed);
  EXPECT_NE(test(), TestOutcome::Proved);
  green(Alone, {});
  red(Alone, Body, failing());
  EXPECT_EQ(test(), TestOutcome::Proved);
  EXPECT_EQ(judged().Tests[0].By.Assertion.Line, AssertionLine);
}

TEST_F(Verdict, ACrashIsNoticedAndProvesNothing) {
  redGreenRed(Body, crashing());
  EXPECT_EQ(outcome(Body), BreakOutcome::Crashed);
  EXPECT_EQ(test(), TestOutcome::OnlyCrashes);
  All.Tests[0].MayFailUnobserved = true;
  EXPECT_EQ(test(), TestOutcome::FailureNotObserved);
}

TEST_F(Verdict, TheSubjectsAssertIsNotTheTests) {
  redGreenRed(Body, failing({FailureSource::Assert, "", AssertionLine}));
  EXPECT_EQ(test(), TestOutcome::OnlyCrashes);
  redGreenRed(Statement,
              failing({FailureSource::Assert, "a_test.c", AssertionLine}));
  EXPECT_EQ(test(), TestOutcome::Proved);
}

TEST_F(Verdict, WhatAlsoFailsWithNothingBrokenIsNoProof) {
  redGreenRed(Body, failing());
  EXPECT_EQ(test(), TestOutcome::Proved);
  Trials.Commands[0].Recording.Tests[0].Failures = failing().Failures;
  EXPECT_EQ(test(), TestOutcome::OnlyCrashes);
}

TEST_F(Verdict, AfterTheBodyOnlyAMocksExpectationCounts) {
  redGreenRed(Body, failing({FailureSource::Framework, "a_test.c",
                             AssertionLine, std::nullopt, true}));
  EXPECT_EQ(test(), TestOutcome::OnlyCrashes);
  All.Assertions[0].Kind = AssertionKind::Mock;
  EXPECT_EQ(test(), TestOutcome::Proved);
}

TEST_F(Verdict, AnExpectedErrorThatDoesNotComeIsAProof) {
  Trials.Commands[0].Recording.Tests[0].Returned = false;
  redGreenRed(Body, passing());
  EXPECT_EQ(test(), TestOutcome::OnlyCrashes);
  All.Tests[0].ExpectsError = true;
  EXPECT_EQ(test(), TestOutcome::Proved);
}

TEST_F(Verdict, AFailureThatDoesNotRepeatIsNamed) {
  redGreenRed(Body, failing());
  green(Alone, {Body});
  EXPECT_EQ(outcome(Body), BreakOutcome::Unclear);
  EXPECT_EQ(test(), TestOutcome::FailedOnlySometimes);
}

TEST_F(Verdict, OnlyAnUndisturbedRedMakesATestFlaky) {
  redGreenRed(Body, failing());
  add({Alone}, false, failing()).WasQuiet = false;
  EXPECT_EQ(test(), TestOutcome::Proved);
  add({Alone}, false, failing());
  EXPECT_EQ(test(), TestOutcome::Flaky);
  EXPECT_EQ(outcome(Body), BreakOutcome::Unclear);
}

TEST_F(Verdict, ASkipIsNeverRedAndIgnoresNothing) {
  Observation &Seen = add({Whole, TrialKind::Broken, {Body}}, true, failing());
  EXPECT_EQ(test(), TestOutcome::FailureIgnoredByCommand);
  Seen.WasSkipped = true;
  EXPECT_EQ(test(), TestOutcome::StaysGreen);
}

TEST_F(Verdict, OnlyTheWholeCommandShowsThatABreakIsUnnoticed) {
  green(Alone, {Statement});
  EXPECT_EQ(outcome(Statement), BreakOutcome::Unclear);
  EXPECT_THAT(judged().Functions, IsEmpty());
  green(Whole, {Statement, Result}).MetBreaks = {Statement};
  EXPECT_EQ(outcome(Statement), BreakOutcome::Unnoticed);
  EXPECT_EQ(outcome(Result), BreakOutcome::Unclear);
}

TEST_F(Verdict, AFunctionHasOneFindingWithAllItsBreaks) {
  using Missed = FunctionVerdict::Missed;
  green(Whole, {Statement, Result});
  ASSERT_EQ(judged().Functions.size(), 1U);
  EXPECT_EQ(judged().Functions[0].What, Missed::Part);
  In.NewFunctions.set();
  EXPECT_EQ(judged().Functions[0].What, Missed::ResultOfNewFunction);
  EXPECT_THAT(judged().Functions[0].Breaks,
              ElementsAre(testing::Field(&BreakVerdict::Break, Result),
                          testing::Field(&BreakVerdict::Break, Statement)));
  All.Functions[0].HasLooseResult = true;
  EXPECT_EQ(judged().Functions[0].What, Missed::Part);
  green(Whole, {Body});
  EXPECT_EQ(judged().Functions[0].What, Missed::WholeBody);
}

TEST_F(Verdict, ANewTestHasToNeedTheChange) {
  changeFunction();
  In.Altered.emplace_back();
  redGreenRed(Body, failing());
  add({Alone, TrialKind::Undone}, true, passing());
  EXPECT_EQ(test(), TestOutcome::PassesWithoutChange);
  EXPECT_TRUE(judged().Tests[0].IsAllChangeNoticed);
  Trials.Entries.pop_back();
  for (int Times = 0; Times < 3; ++Times)
    add({Alone, TrialKind::Undone}, false, failing());
  EXPECT_EQ(judged().Tests[0].By.Break, UndoneChange);
}

TEST_F(Verdict, BreaksStandInForAChangeThatCannotBeUndone) {
  changeFunction();
  In.ChangedBreaks.reset(Statement);
  In.Altered.emplace_back();
  Trials.UndoDoesNotBuild = true;
  redGreenRed(Statement, failing());
  EXPECT_EQ(test(), TestOutcome::Proved);
  green(Whole, {Body});
  EXPECT_EQ(test(), TestOutcome::MissesChange);
}

TEST_F(Verdict, AHomeMadeFailureInAGreenRunCountsUntilOneTurnsARunRed) {
  const TestRun Counted =
      failing({FailureSource::Statement, "a_test.c", AssertionLine});
  add({Whole, TrialKind::Broken, {Body}}, true, Counted);
  EXPECT_EQ(test(), TestOutcome::FailureIgnoredByCommand);
  red(Alone, Statement, Counted);
  EXPECT_NE(test(), TestOutcome::FailureIgnoredByCommand);
}

TEST_F(Verdict, ASearchThatWasCutShortBlamesNoTest) {
  green(Alone, {Body});
  EXPECT_EQ(test(), TestOutcome::StaysGreen);
  Trials.IsCutShort = true;
  EXPECT_EQ(test(), TestOutcome::NotJudged);
  redGreenRed(Statement, failing());
  EXPECT_EQ(test(), TestOutcome::Proved);
}

TEST_F(Verdict, ADroppedFileIsReportedAtItsFirstTestThatHasAProbe) {
  In.HasBase = In.MayDropTests = true;
  In.OwnTests = In.Tests.reset();
  Trials.Commands[0].Recording.Tests.clear();
  EXPECT_EQ(test(), TestOutcome::FileNeverRan);
  EXPECT_EQ(judged().Tests[1].Outcome, TestOutcome::NotJudged);
  Trials.IsBuilt[Sites::probeOfTest(0)] = false;
  EXPECT_EQ(test(), TestOutcome::NotJudged);
  EXPECT_EQ(judged().Tests[1].Outcome, TestOutcome::FileNeverRan);
}

TEST_F(Verdict, OnlyTheJoinedShardsJudgeAChange) {
  changeFunction();
  In.Altered.emplace_back();
  RunEvidence Second{All, In, Trials, {}, {}, ""};
  Second.In.OwnTests.reset();
  redGreenRed(Body, failing());
  add({Alone, TrialKind::Undone}, true, passing());
  In.IsShare = true;
  EXPECT_EQ(test(), TestOutcome::Proved);

  RunEvidence First;
  ASSERT_TRUE(
      fromBytes(toBytes(RunEvidence{All, In, Trials, {}, {}, ""}), First));
  ASSERT_FALSE(llvm::errorToBool(Second.join(First)));
  EXPECT_EQ(judge(Second.All, Second.In, Second.Trials).Tests[0].Outcome,
            TestOutcome::PassesWithoutChange);
  First.Trials.Commands[0].Name = "another";
  EXPECT_THAT(toString(Second.join(First)),
              testing::HasSubstr("mismatched shards"));
}

/// The first test has the break Body, and the second Statement.
class PairedVerdict : public Verdict {
protected:
  void run(bool HasOwnBreak, bool HasOtherBreak, bool Fails) {
    add({{0, {0, 1}},
         TrialKind::Paired,
         {HasOwnBreak ? Body : NoBreak, HasOtherBreak ? Statement : NoBreak}},
        false, Fails ? failing() : passing());
  }
  void failWithOwnBreak() {
    run(true, true, true);
    run(false, true, false);
    run(true, true, true);
    run(true, false, true);
  }
  void failAlone(const TestRun &Run = failing()) {
    add({Alone, TrialKind::Paired, {Body}}, false, Run);
  }
};

TEST_F(PairedVerdict, ATestMustFailAtTheSameLineByItself) {
  failWithOwnBreak();
  All.Assertions[0].LastLine = AssertionLine + 1;
  failAlone(failing({FailureSource::Framework, "a_test.c", AssertionLine + 1}));
  EXPECT_NE(test(), TestOutcome::Proved);
}

TEST_F(PairedVerdict, AFailureMustNotNeedAnotherTest) {
  failWithOwnBreak();
  EXPECT_NE(test(), TestOutcome::Proved);
  EXPECT_EQ(outcome(Body), BreakOutcome::Unclear);
  failAlone();
  EXPECT_EQ(test(), TestOutcome::Proved);
  EXPECT_EQ(outcome(Body), BreakOutcome::Noticed);
}

TEST_F(PairedVerdict, ATestThatFailsWithoutItsBreakIsNeitherProvedNorFlaky) {
  failWithOwnBreak();
  failAlone();
  run(false, true, true);
  EXPECT_EQ(test(), TestOutcome::NoBreakTried);
}

TEST_F(PairedVerdict, TheWholeCommandOverrulesIt) {
  failWithOwnBreak();
  failAlone();
  green(Whole, {Body});
  EXPECT_NE(test(), TestOutcome::Proved);
  EXPECT_EQ(outcome(Body), BreakOutcome::Unnoticed);
}

TEST_F(Verdict, AHangIsCountedAgainstTheChosenTests) {
  Observation &Recording = Trials.Commands[0].Recording;
  All.Tests[1].CanBeLeftOut = true;
  const unsigned Spare = CommandCost(Recording, All).limits(Alone, 0).Rounds;
  Recording.Tests[1].Rounds = 100;
  EXPECT_EQ(CommandCost(Recording, All).limits(Alone, 0).Rounds, Spare);
  EXPECT_EQ(CommandCost(Recording, All).limits(Whole, 0).Rounds, Spare + 1000);
}

TEST_F(Verdict, ATestThatCannotBeLeftOutCountsInTheTimeLimit) {
  Observation &Recording = Trials.Commands[0].Recording;
  Recording.End.Seconds = 5;
  Recording.Tests[1].Seconds = 4;
  EXPECT_EQ(CommandCost(Recording, All).usualSeconds(Alone), 5);
  All.Tests[1].CanBeLeftOut = true;
  EXPECT_EQ(CommandCost(Recording, All).usualSeconds(Alone), 1);
}

TEST_F(Verdict, AFilterSparesTheFixturesOfOtherTests) {
  Observation &Recording = Trials.Commands[0].Recording;
  Recording.End.Seconds = 5;
  Recording.Tests[1].SecondsBefore = 4;
  All.Tests[1].CanBeLeftOut = true;
  All.Tests[1].Filter = "A.Second";
  EXPECT_EQ(CommandCost(Recording, All).usualSeconds(Alone), 5);
  All.Tests[0].Filter = "A.First";
  EXPECT_EQ(CommandCost(Recording, All).usualSeconds(Alone), 1);
  EXPECT_EQ(CommandCost(Recording, All).usualSeconds(Whole), 5);
}

} // namespace
} // namespace vacuity::prove
