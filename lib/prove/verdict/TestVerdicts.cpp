// Judges each test: by the breaks, and then by the change that it came with.

#include "lib/prove/verdict/Verdicts.h"
#include "lib/support/Paths.h"
#include "lib/support/Sorting.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace vacuity::prove {

bool callsItself(TestId Test, BreakId Break, const Sites &All) {
  return binary_search(All.Tests[Test].Callees,
                       All.Functions[All.Breaks[Break].Function].Name);
}

Relevance relevanceOf(BreakId Break, TestId Test, const Sites &All,
                      const Scope &In) {
  if (Break == UndoneChange)
    return Relevance::TheChange;
  if (In.ChangedBreaks[Break])
    return Relevance::ChangedCode;
  return callsItself(Test, Break, All) ? Relevance::CalledByTest
                                       : Relevance::Other;
}

std::optional<Proof> bestProof(const Evidence &Known, const Scope &In,
                               TestId Test) {
  const Sites &All = Known.All;
  std::vector<Proof> Proofs = Known.proofsOf(Test);
  sortBy(Proofs, [&](const Proof &P) {
    return std::tuple(relevanceOf(P.Break, Test, All, In),
                      P.Break != UndoneChange && All.Breaks[P.Break].IsStore,
                      P.Break);
  });
  return Proofs.empty() ? std::nullopt : std::optional(Proofs.front());
}

namespace {

class TestJudge {
public:
  TestJudge(const Evidence &Known, const Scope &In, Verdicts &Out);
  void run();

private:
  TestVerdict judge(TestId Test);
  TestOutcome judgeUnrun(TestId Test) const;
  TestVerdict judgeUnproved(TestId Test) const;
  std::set<BreakId> breaksReachedBy(TestId Test) const;
  void judgeByUndo();
  void judgeByChangedCode();

  const Sites &All;
  const Scope &In;
  const Log &Trials;
  const Evidence &Known;
  Verdicts &Out;
  std::set<StringRef> FilesThatRan;
  /// Those in which a fixture or a helper skipped, outside any test.
  std::set<StringRef> FilesThatSkipped;
  std::set<StringRef> UnobservedFiles;
};

} // namespace

TestJudge::TestJudge(const Evidence &Known, const Scope &In, Verdicts &Out)
    : All(Known.All), In(In), Trials(Known.Trials), Known(Known), Out(Out),
      UnobservedFiles(Known.UnobservedFiles) {
  for (const TestId Test : Known.Covers.Ran.set_bits())
    FilesThatRan.insert(All.Tests[Test].File);
  for (const RecordedCommand &Command : Trials.Commands)
    for (const AssertionId Id : Command.Recording.Outside.ReachedAssertions)
      if (All.Assertions[Id].Kind == AssertionKind::Skip)
        FilesThatSkipped.insert(All.Assertions[Id].At.File);
  // One in a header may serve any test.
  for (const auto &[Index, P] : enumerate(All.Observers))
    if (!Trials.IsBuilt[All.probeOfObserver(Index)])
      isHeaderFile(P.File)
          ? UnobservedFiles.insert(All.TestFiles.begin(), All.TestFiles.end())
          : void(UnobservedFiles.insert(P.File));
}

std::set<BreakId> TestJudge::breaksReachedBy(TestId Test) const {
  std::set<BreakId> Breaks;
  for (const CommandId Command : Known.Covers.CommandsOf[Test]) {
    const TestRun &Run = Trials.Commands[Command].Recording.Tests.at(Test);
    Breaks.insert(Run.ReachedBreaks.begin(), Run.ReachedBreaks.end());
  }
  return Breaks;
}

/// A test outside the scope is one that the change may have taken off the list,
/// so the runner's leaving it out is no excuse unless the user asked for that.
TestOutcome TestJudge::judgeUnrun(TestId Test) const {
  const TestSite &T = All.Tests[Test];
  const bool IsOwn = In.OwnTests[Test];
  const bool SomeRan = FilesThatRan.count(T.File) != 0;
  // The user's command may leave a whole program out on purpose.
  if ((T.MayNotRun && (IsOwn || SomeRan)) ||
      (Trials.ExcusedFiles.count(T.File) != 0 && (IsOwn || In.ExcludesTests)) ||
      FilesThatSkipped.count(T.File) != 0 ||
      (!SomeRan && !In.HasBase && In.HasOwnCommand))
    return IsOwn ? TestOutcome::NotRun : TestOutcome::NotJudged;
  if (SomeRan)
    return TestOutcome::NeverRan;
  // One finding stands for the file, at the first test that can have it.
  for (const TestId Other : reverse(seq(Test))) {
    if (All.Tests[Other].File != T.File)
      break;
    if (Trials.IsBuilt[Sites::probeOfTest(Other)] &&
        (In.Tests[Other] ? !All.Tests[Other].MayNotRun : !IsOwn))
      return TestOutcome::NotJudged;
  }
  return TestOutcome::FileNeverRan;
}

TestVerdict TestJudge::judgeUnproved(TestId Test) const {
  const TestSite &T = All.Tests[Test];
  std::vector<BreakId> Reached;
  append_range(Reached, breaksReachedBy(Test));
  if (Reached.empty())
    return {T.UsesSubject ? TestOutcome::ReachesNoBreak
                          : TestOutcome::RunsNoSubject};
  // The break that would prove it may be one that was not tried.
  if (Trials.IsCutShort)
    return {};
  sortBy(Reached,
         [&](BreakId Break) { return relevanceOf(Break, Test, All, In); });
  const auto Red = find_if(
      Reached, [&](BreakId Break) { return Known.turnsRed(Test, Break); });
  if (Red != Reached.end())
    return {T.MayFailUnobserved || UnobservedFiles.count(T.File) != 0
                ? TestOutcome::FailureNotObserved
                : TestOutcome::OnlyCrashes,
            {},
            *Red};
  erase_if(Reached,
           [&](BreakId Break) { return !Known.survives(Test, Break); });
  if (Reached.empty())
    return {TestOutcome::NoBreakTried};
  return {
      TestOutcome::StaysGreen, {}, Reached.front(), unsigned(Reached.size())};
}

TestVerdict TestJudge::judge(TestId Test) {
  const std::vector<CommandId> &Commands = Known.Covers.CommandsOf[Test];
  if (Known.FlakyTests.count(Test) != 0)
    return {TestOutcome::Flaky};
  // A report on a change speaks of the change's tests alone.
  if (const std::optional<Proof> Best = bestProof(Known, In, Test);
      Best && (In.OwnTests[Test] || (!In.HasBase && !In.Tests[Test])))
    return {TestOutcome::Proved, *Best};
  if (!Commands.empty() && all_of(Commands, [&](CommandId Command) {
        return Known.ignoresFailure(Command, Test);
      }))
    return {TestOutcome::FailureIgnoredByCommand};
  const bool HasProbe = Trials.IsBuilt[Sites::probeOfTest(Test)];
  if (HasProbe && !Known.Covers.Ran[Test] &&
      (In.OwnTests[Test] || (In.MayDropTests && !Trials.IsCutShort)))
    return {judgeUnrun(Test)};
  if (!In.OwnTests[Test])
    return {};
  if (!HasProbe)
    return {TestOutcome::HasNoProbe};
  if (Known.failedOnlySometimes(Test) && !Trials.IsCutShort)
    return {TestOutcome::FailedOnlySometimes};
  if (Known.Covers.Skipped[Test])
    return {TestOutcome::Skipped};
  if (Commands.empty())
    return {TestOutcome::FailureIsExpected};
  return All.Tests[Test].OnlyStatesSuccess
             ? TestVerdict{TestOutcome::OnlyStatesSuccess}
             : judgeUnproved(Test);
}

void TestJudge::judgeByUndo() {
  std::vector<TestId> Green;
  for (const TestId Test : In.OwnTests.set_bits()) {
    if (Known.turnsRed(Test, UndoneChange))
      return;
    if (Known.survives(Test, UndoneChange) && Known.FlakyTests.count(Test) == 0)
      Green.push_back(Test);
  }
  if (any_of(make_second_range(Known.attemptsOf(UndoneChange)),
             [](const Attempts &Its) { return Its.Reds != 0; })) {
    Out.UndoFailure =
        "a test failed without it, and passed when that was run again";
    return;
  }
  // Beside a new test, one that was edited has mostly been kept up to date.
  if (any_of(Green, [&](TestId Test) { return In.NewTests[Test]; }))
    erase_if(Green, [&](TestId Test) { return !In.NewTests[Test]; });
  const bool IsAllNoticed =
      any_of(Out.Breaks,
             [&](const BreakVerdict &V) {
               return In.ChangedBreaks[V.Break] && isNoticed(V.Outcome);
             }) &&
      none_of(Out.Functions, [&](const FunctionVerdict &V) {
        return In.ChangedFunctions[V.Function];
      });
  for (const TestId Test : Green)
    (Out.Tests[Test] = {TestOutcome::PassesWithoutChange}).IsAllChangeNoticed =
        IsAllNoticed;
}

/// Where the change cannot be undone, its breaks stand in for that.
void TestJudge::judgeByChangedCode() {
  const auto Untested = find_if(Out.Functions, [&](const FunctionVerdict &V) {
    return In.ChangedFunctions[V.Function] &&
           (V.What == FunctionVerdict::Missed::WholeBody ||
            V.What == FunctionVerdict::Missed::AllUnreached);
  });
  for (const TestId Test : In.NewTests.set_bits())
    if (TestVerdict &Verdict = Out.Tests[Test];
        Untested != Out.Functions.end() &&
        is_contained({TestOutcome::Proved, TestOutcome::OnlyCrashes,
                      TestOutcome::FailureNotObserved,
                      TestOutcome::ReachesNoBreak},
                     Verdict.Outcome) &&
        (Verdict.Outcome != TestOutcome::Proved ||
         !In.ChangedBreaks[Verdict.By.Break]) &&
        none_of(breaksReachedBy(Test), [&](BreakId Break) {
          return In.ChangedBreaks[Break] && Known.turnsRed(Test, Break);
        }))
      (Verdict = {TestOutcome::MissesChange,
                  {},
                  Untested->Breaks.front().Break})
          .Untested = Untested->Function;
}

void TestJudge::run() {
  for (TestId Test = 0; Test < All.Tests.size(); ++Test)
    Out.Tests.push_back(judge(Test));
  if (Trials.UndoDoesNotBuild)
    Out.UndoFailure = "the project does not build without it";
  // The tests of a change are judged together, and by all its breaks.
  if (In.IsShare || Trials.IsCutShort)
    return;
  if (Trials.UndoDoesNotBuild || In.Altered.empty())
    judgeByChangedCode();
  else
    judgeByUndo();
}

void judgeTests(const Evidence &Known, const Scope &In, Verdicts &Out) {
  TestJudge(Known, In, Out).run();
}

} // namespace vacuity::prove
