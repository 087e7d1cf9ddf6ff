#include "lib/prove/verdict/Findings.h"

#include "checks/core/Check.h"
#include "lib/catalog/Breaks.h"
#include "lib/prove/verdict/FileFindings.h"
#include "lib/report/Escape.h"
#include "lib/support/Utf8.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace vacuity::prove {

using report::countOf;
using Notes = std::vector<report::ReportedNote>;

namespace {

class Describer {
public:
  Describer(const RunEvidence &Run, gate::RunRecord &Record)
      : Run(Run), All(Run.All), In(Run.In), Record(Record) {}

  void describe(const Verdicts &Judged);
  void listBreak(const BreakVerdict &Verdict);

private:
  FileFindings &file(const std::string &Name) {
    return Files.try_emplace(Name, Name, Run.Files.at(Name)).first->second;
  }
  report::Position positionOf(const Break &B) {
    return file(B.At.File).position(B.Offset);
  }
  report::Position positionOf(const TestSite &T) {
    return file(T.File).position(T.NameOffset);
  }
  void addGap(const std::string &File, const std::string &Cause) {
    file(File).Result.Limits.push_back({File, Cause});
  }
  void addDiff(Notes &To, const report::Position &At, StringRef Old,
               StringRef New);
  void addDiff(Notes &To, const Break &B);
  void addUndoneDiff(Notes &To);
  std::vector<std::string> namesOf(ArrayRef<TestId> Tests) const;

  void reportBreaks(const FunctionVerdict &Verdict,
                    ArrayRef<BreakVerdict> Missed, unsigned Offset);
  void reportFunction(const FunctionVerdict &Verdict);
  void reportUnproven(TestId Test, const TestVerdict &Verdict);
  void reportAtTest(const TestSite &T, const ProveFinding &Kind,
                    const Twine &Message, Notes Its, const char *Remedy,
                    std::optional<Weakness> AsWeakness = std::nullopt);
  void reportTest(TestId Test, const TestVerdict &Verdict);
  void reportAssertions(const UnexecutedAssertions &Unrun);
  void reportStaleSuppressions(const Verdicts &Judged);
  std::string retry(const std::string &Subject) const;
  std::string pathFor(const std::string &File, unsigned Line = 0) const;

  const RunEvidence &Run;
  const Sites &All;
  const Scope &In;
  gate::RunRecord &Record;
  std::map<std::string, FileFindings> Files;
  /// For each file and reason, the tests that are neither proved nor reported.
  std::map<std::pair<std::string, StringRef>, std::vector<TestId>> Unjudged;
};

} // namespace

std::vector<std::string> Describer::namesOf(ArrayRef<TestId> Tests) const {
  std::vector<std::string> Names;
  for (const TestId Test : Tests)
    Names.push_back(quote(All.Tests[Test].Name));
  return Names;
}

std::string Describer::pathFor(const std::string &File, unsigned Line) const {
  const std::string Path =
      Run.Retry.ToRoot + File + (Line == 0 ? "" : ":" + utostr(Line));
  return " " + report::escapeForShell(Path.front() == '-' ? "./" + Path : Path);
}

std::string Describer::retry(const std::string &Subject) const {
  return report::RetryLead.str() + "vacuity prove" + Run.Retry.Build + Subject +
         Run.Retry.Flags;
}

void Describer::addDiff(Notes &To, const report::Position &At, StringRef Old,
                        StringRef New) {
  constexpr size_t MostLines = 3;
  constexpr size_t LongestLine = 160;
  for (const auto &[Sign, Text] : {std::pair("- ", Old), {"+ ", New}}) {
    SmallVector<StringRef> Lines;
    SplitString(Text, Lines, "\r\n");
    if (Lines.size() > MostLines) {
      Lines.resize(MostLines);
      Lines.back() = "...";
    }
    for (const StringRef Line : Lines)
      To.push_back({At, Sign + toUtf8(Line.take_front(LongestLine).rtrim())});
  }
}

void Describer::addDiff(Notes &To, const Break &B) {
  const SourceText &Source = file(B.At.File).Source;
  const auto &[Old, New] = B.Edits.back();
  const Span Lines{Source.startOf(Source.lineOf(Old.Begin)),
                   Source.startOf(Source.lineOf(Old.End) + 1)};
  addDiff(To,
          B.Kind == BreakKind::Body ? positionOf(B)
                                    : file(B.At.File).position(Old.Begin),
          Lines.in(Source.Text),
          (Span{Lines.Begin, Old.Begin}.in(Source.Text) + New +
           Span{Old.End, Lines.End}.in(Source.Text))
              .str());
}

/// The first lines that the change added, and those that it removed.
void Describer::addUndoneDiff(Notes &To) {
  const AlteredFile &First = In.Altered.front();
  std::string Sides[2];
  for (const StringRef Line : split(First.FirstHunk, '\n'))
    if (Line.starts_with("-") || Line.starts_with("+"))
      Sides[Line.starts_with("+")] += Line.drop_front().str() + "\n";
  addDiff(To, file(First.File).position(First.Offset), Sides[0], Sides[1]);
}

static std::string sentenceOn(const BreakVerdict &Verdict, const Break &B) {
  if (Verdict.Outcome != BreakOutcome::Unreached)
    return (Verdict.Tests.empty() ? "the test command stays"
            : Verdict.Tests.size() == 1
                ? "the one test that reaches it stays"
                : "all " + utostr(Verdict.Tests.size()) +
                      " tests that reach it stay") +
           (" green when " + B.Description);
  return (B.Kind == BreakKind::Condition
              ? "no test makes this condition go the other way"
          : B.Kind == BreakKind::Boundary
              ? "no test makes both sides of this comparison equal"
              : "no test reaches this changed code") +
         (", so none notices when " + B.Description);
}

void Describer::reportBreaks(const FunctionVerdict &Verdict,
                             ArrayRef<BreakVerdict> Missed, unsigned Offset) {
  const FunctionSite &Site = All.Functions[Verdict.Function];
  const BreakVerdict &First = Missed.front();
  const Break &Shown = All.Breaks[First.Break];
  FileFindings &File = file(Site.File);
  Finding F;
  F.Check = UnnoticedBreak.Name;
  F.Location = File.location(Offset);
  F.Code = File.location(Site.NameOffset);
  F.Test = F.TestKey = Site.Name;
  F.Message = sentenceOn(First, Shown) +
              (Missed.size() == 1 ? ""
                                  : "; " + countOf(Missed.size(), "break") +
                                        " of this function go unnoticed");
  if (Verdict.LacksItsTest)
    F.Message = "no test reaches the new function " + quote(Site.Name) +
                ", so none notices when " + Shown.Description;
  else if (First.Outcome == BreakOutcome::Unreached)
    F.AsWeakness = {"functions have code that no test reaches",
                    "add a test that runs it"};
  else if (Verdict.What == FunctionVerdict::Missed::Part ||
           First.Break != Verdict.Breaks.front().Break)
    F.AsWeakness = {"functions have a part that can be broken unnoticed",
                    "assert on what that part does"};

  Notes Its;
  addDiff(Its, Shown);
  for (const BreakVerdict &Other : Missed.drop_front())
    Its.push_back({positionOf(All.Breaks[Other.Break]),
                   "also unnoticed: " + All.Breaks[Other.Break].Description +
                       (Other.Outcome != BreakOutcome::Unreached ? ""
                        : All.Breaks[Other.Break].Kind >= BreakKind::Condition
                            ? ", which changes nothing in any test"
                            : ", which no test reaches")});
  if (Verdict.LacksItsTest)
    Its.push_back({positionOf(Shown),
                   "add a test that runs it, and asserts on what it does"});
  if (!First.Tests.empty())
    Its.push_back(
        {positionOf(All.Tests[First.Tests.front()]),
         (Missed.size() == 1 ? "it is reached by "
                             : "the first of these breaks is reached by ") +
             report::listSome(namesOf(First.Tests)) +
             "; assert on what it does, in a case where that makes a "
             "difference"});
  Its.push_back({positionOf(Shown),
                 retry(" --break " + Shown.Name +
                       (Run.Retry.NamesFiles ? pathFor(Site.File) : ""))});
  File.report(std::move(F), std::move(Its));
}

/// A suppression at the function's name covers all its breaks, and one at a
/// statement covers that statement's.
void Describer::reportFunction(const FunctionVerdict &Verdict) {
  const FunctionSite &Site = All.Functions[Verdict.Function];
  FileFindings &File = file(Site.File);
  const auto IsHidden = [&](unsigned Offset) {
    return File.Findings.directiveHiding(File.location(Offset),
                                         UnnoticedBreak.Name) != nullptr;
  };
  if (IsHidden(Site.NameOffset))
    return reportBreaks(Verdict, Verdict.Breaks, Site.NameOffset);
  std::vector<BreakVerdict> Open;
  for (const BreakVerdict &Each : Verdict.Breaks)
    if (const unsigned Offset = All.Breaks[Each.Break].Offset;
        File.Findings.wouldSuppress(File.location(Offset), UnnoticedBreak.Name))
      reportBreaks(Verdict, Each, Offset);
    else
      // A suppression with no reason makes an error of the finding that it is
      // at.
      Open.insert(IsHidden(Offset) ? Open.begin() : Open.end(), Each);
  if (!Open.empty())
    reportBreaks(Verdict, Open, All.Breaks[Open.front().Break].Offset);
}

void Describer::reportAtTest(const TestSite &T, const ProveFinding &Kind,
                             const Twine &Message, Notes Its,
                             const char *Remedy,
                             std::optional<Weakness> AsWeakness) {
  FileFindings &File = file(T.File);
  Finding F;
  F.Check = Kind.Name;
  F.Location = File.location(T.NameOffset);
  F.Code = File.location(T.KeyOffset);
  F.Test = T.Name;
  F.TestKey = T.Key;
  F.Message = ("test " + quote(T.Name) + " " + Message).str();
  F.AsWeakness = std::move(AsWeakness);
  Its.push_back({positionOf(T), Remedy});
  Its.push_back(
      {positionOf(T),
       retry(Run.Retry.Base + (In.HasBase ? "" : pathFor(T.File, T.Line)))});
  File.report(std::move(F), std::move(Its));
}

void Describer::reportUnproven(TestId Test, const TestVerdict &Verdict) {
  constexpr const char *Assert =
      "assert on a result that depends on the code under test";
  const TestSite &T = All.Tests[Test];
  Notes Its;
  if (Verdict.Outcome == TestOutcome::PassesWithoutChange) {
    addUndoneDiff(Its);
    return reportAtTest(
        T, UnprovenTest,
        "passes without the change: no new or changed test turns red when it "
        "is undone",
        Its, "give it an input for which the old code and the new differ",
        In.NewTests[Test] && !Verdict.IsAllChangeNoticed
            ? std::nullopt
            : std::optional(
                  Weakness{"tests pass without the change that they came with",
                           "if the change alters behaviour, assert on that"}));
  }
  if (Verdict.Outcome == TestOutcome::RunsNoSubject)
    return reportAtTest(
        T, UnprovenTest,
        "runs none of the project's code, so no break can turn it red", {},
        Assert);

  const Break &Example = All.Breaks[Verdict.Example];
  Its.push_back(
      {positionOf(Example), "for example, when " + Example.Description});
  addDiff(Its, Example);
  if (Verdict.Outcome == TestOutcome::MissesChange)
    reportAtTest(T, UnprovenTest,
                 "notices no break of the changed code, and no test checks " +
                     quote(All.Functions[Verdict.Untested].Name),
                 Its, "call the changed code, and assert on what it does");
  else if (Verdict.Outcome == TestOutcome::OnlyCrashes)
    reportAtTest(T, UnprovenTest,
                 "turns red only by a crash, a hang or a failure outside it: "
                 "no break fails an assertion of its own",
                 Its, Assert,
                 Weakness{"tests turn red only when the code crashes", Assert});
  else
    reportAtTest(T, UnprovenTest,
                 "stays green under every break of the code that it reaches (" +
                     Twine(Verdict.Survived) + " tried)",
                 Its, Assert);
}

void Describer::reportTest(TestId Test, const TestVerdict &Verdict) {
  constexpr const char *Register =
      "register it with the runner, and its program with the test command";
  const TestSite &T = All.Tests[Test];
  const auto Leave = [&](StringRef Why) {
    Unjudged[{T.File, Why}].push_back(Test);
  };
  if (In.OwnTests[Test] || Verdict.Outcome == TestOutcome::Proved)
    file(T.File).Result.Tests.push_back({T.Name, T.File, T.NameOffset});
  switch (Verdict.Outcome) {
  case TestOutcome::NotJudged:
    return;
  case TestOutcome::Proved: {
    const Break *By = Verdict.By.Break == UndoneChange
                          ? nullptr
                          : &All.Breaks[Verdict.By.Break];
    if (By && In.NewTests[Test] && In.ChangedBreaks.any() &&
        !In.ChangedBreaks[Verdict.By.Break])
      Record.Proved.Notices.push_back(
          {"proved-by-old-code", T.File,
           "no break of the changed code fails the new test " + quote(T.Name) +
               "; its proof is in older code",
           T.Line});
    return Record.Proved.Proofs.push_back(
        {T.Name,
         positionOf(T),
         By ? positionOf(*By)
            : file(In.Altered.front().File).position(In.Altered.front().Offset),
         By ? By->Description : "the change is undone",
         By ? By->Name : "",
         {Verdict.By.Assertion.File, Verdict.By.Assertion.Line}});
  }
  case TestOutcome::RunsNoSubject:
  case TestOutcome::StaysGreen:
  case TestOutcome::OnlyCrashes:
    if (!file(T.File).Findings.wouldSuppress(
            file(T.File).location(T.NameOffset), "vacuity-no-assertion"))
      return reportUnproven(Test, Verdict);
    [[fallthrough]];
  case TestOutcome::OnlyStatesSuccess:
    return Leave("no assertion, for a stated reason");
  case TestOutcome::PassesWithoutChange:
  case TestOutcome::MissesChange:
    return reportUnproven(Test, Verdict);
  case TestOutcome::NeverRan:
    return reportAtTest(T, UnexecutedAssertion, "never ran", {}, Register);
  case TestOutcome::FileNeverRan:
    return reportAtTest(T, UnexecutedAssertion,
                        "never ran, nor did any other test of this file", {},
                        Register);
  case TestOutcome::Flaky:
    return addGap(T.File, "test " + quote(T.Name) +
                              " is flaky: with nothing broken it passes and "
                              "fails, so it proves nothing");
  case TestOutcome::FailedOnlySometimes:
    return addGap(T.File, "test " + quote(T.Name) +
                              " may be flaky: it failed once with a break, and "
                              "passed when that was run again");
  case TestOutcome::FailureIgnoredByCommand:
    return addGap(T.File, "the test command stays green when one of its tests "
                          "fails; let it end with the tests' status");
  case TestOutcome::HasNoProbe:
    return Leave(T.Entry.File.empty() ? "a macro writes the body"
                                      : "the probe does not compile");
  case TestOutcome::NotRun:
    return Leave("not run");
  case TestOutcome::Skipped:
    return Leave("skipped");
  case TestOutcome::FailureIsExpected:
    return Leave("a failure is allowed or expected");
  case TestOutcome::ReachesNoBreak:
    return Leave("no code that can be broken is reached");
  case TestOutcome::NoBreakTried:
    return Leave("no break could be tried by itself");
  case TestOutcome::FailureNotObserved:
    return Leave(
        "a break turns it red, but its kind of assertion cannot be observed");
  }
}

void Describer::reportAssertions(const UnexecutedAssertions &Unrun) {
  const AssertionSite &Site = All.Assertions[Unrun.First];
  const Span Code = Site.At.Around.front();
  FileFindings &File = file(Site.At.File);
  Finding F;
  F.Check = UnexecutedAssertion.Name;
  F.Location = File.location(Code.Begin);
  F.Code = {F.Location, File.location(Code.End - 1)};
  F.Test = Site.Owner;
  F.TestKey = Site.OwnerKey;
  F.Message = formatv("{0}{1} never ran, though test {2} passed",
                      quote(Code.in(File.Source.Text).split('(').first),
                      Unrun.Count == 1
                          ? ""
                          : " and " + countOf(Unrun.Count - 1, "assertion") +
                                " after it",
                      quote(All.Tests[Unrun.Test].Name));
  File.report(std::move(F), {{File.position(Code.Begin),
                              "make the test take this path, and assert that "
                              "it did, as by counting the calls"},
                             {File.position(Code.Begin),
                              retry(pathFor(All.Tests[Unrun.Test].File,
                                            All.Tests[Unrun.Test].Line))}});
}

/// Only where the run has shown that there is nothing to hide.
void Describer::reportStaleSuppressions(const Verdicts &Judged) {
  for (const auto &[Id, Verdict] : enumerate(Judged.Tests))
    if (const TestSite &T = All.Tests[Id];
        Verdict.Outcome == TestOutcome::Proved && In.Tests[Id])
      file(T.File).reportIfStale(UnprovenTest.Name,
                                 {T.NameOffset, T.NameOffset}, T.Name, T.Key);
  const Coverage Covers(All, Run.Trials);
  for (const AssertionId Id : Judged.Assertions) {
    const AssertionSite &Site = All.Assertions[Id];
    const unsigned Start = Site.At.Around.front().Begin;
    if (Covers.Executed[Id])
      file(Site.At.File)
          .reportIfStale(UnexecutedAssertion.Name, {Start, Start}, Site.Owner,
                         Site.OwnerKey);
  }
  // A run with a base may need it for a kind of break that was not tried.
  if (!includes(In.Kinds, UsualKinds))
    return;
  std::map<FunctionId, bool> IsAllNoticed;
  for (const BreakVerdict &Each : Judged.Breaks)
    if (In.Breaks[Each.Break] && Each.Outcome != BreakOutcome::NotBuilt)
      IsAllNoticed.try_emplace(All.Breaks[Each.Break].Function, true)
          .first->second &= isNoticed(Each.Outcome);
  for (const auto &[Id, IsNoticed] : IsAllNoticed)
    if (const FunctionSite &F = All.Functions[Id]; IsNoticed)
      file(F.File).reportIfStale(UnnoticedBreak.Name, F.Whole, F.Name, F.Name);
}

void Describer::listBreak(const BreakVerdict &Verdict) {
  const Break &B = All.Breaks[Verdict.Break];
  report::ListedBreak Listed{B.Name, positionOf(B),
                             BreakKindNames[size_t(B.Kind)].str(),
                             B.Description};
  for (const auto &[Old, New] : B.Edits)
    Listed.Edits.push_back({file(B.At.File).position(Old.Begin),
                            file(B.At.File).position(Old.End), toUtf8(New),
                            ""});
  Listed.Outcome = BreakOutcomeNames[size_t(Verdict.Outcome)];
  for (const TestId Test : Verdict.Tests)
    Listed.Tests.push_back(All.Tests[Test].Name);
  Record.Proved.Breaks.push_back(std::move(Listed));
  Record.Proved.Sources.try_emplace(B.At.File, file(B.At.File).Source.Text);
}

void Describer::describe(const Verdicts &Judged) {
  for (const BreakVerdict &Verdict : Judged.Breaks)
    listBreak(Verdict);
  for (const FunctionVerdict &Verdict : Judged.Functions)
    reportFunction(Verdict);
  for (const auto &[Test, Verdict] : enumerate(Judged.Tests))
    reportTest(Test, Verdict);
  for (const UnexecutedAssertions &Unrun : Judged.Unexecuted)
    reportAssertions(Unrun);
  if (!In.HasBase && !In.IsShare && !Run.Trials.IsCutShort)
    reportStaleSuppressions(Judged);
  for (const AssertionId Id : Judged.Assertions) {
    const Probe &At = All.Assertions[Id].At;
    std::vector<FoundAssertions> &Counted = file(At.File).Result.Assertions;
    Counted.resize(1, {At.File, {}});
    Counted.front().Offsets.insert(
        upper_bound(Counted.front().Offsets, At.Around.front().Begin),
        At.Around.front().Begin);
  }
  for (const std::string &File : Judged.RefusedFiles)
    addGap(File, "none of its breaks compiles" + Run.Refusal +
                     "; turn off the warning or linter that rejects them, or "
                     "leave the file out with --exclude");
  if (Run.Trials.IsCutShort)
    Record.Proved.Gaps.push_back(
        {"",
         "the run was interrupted, so this is only what it had found by then"});
  for (const CommandId Command : Judged.FlakyCommands)
    Record.Proved.Gaps.push_back(
        {"", toUtf8("'" + Run.Trials.Commands[Command].Name +
                    "' is flaky: with nothing broken it passes and fails")});

  for (const auto &[Key, Tests] : Unjudged)
    Record.Proved.Notices.push_back(
        {"not-proved", Key.first,
         formatv("{0} not proved ({1}): {2}", countOf(Tests.size(), "test"),
                 Key.second,
                 In.HasBase ? join(namesOf(Tests), ", ")
                            : report::listSome(namesOf(Tests)))});
  if (!Judged.UndoFailure.empty())
    Record.Proved.Notices.push_back(
        {"not-undone", In.Altered.front().File,
         "whether the tests need the change is not known: " +
             Judged.UndoFailure});
  for (FileFindings &Each : make_second_range(Files))
    Record.Results.push_back(Each.takeResult());
}

void describeVerdicts(const RunEvidence &Run, const Verdicts &Judged,
                      gate::RunRecord &Record) {
  Describer(Run, Record).describe(Judged);
}

void describeBreaks(const RunEvidence &Run, ArrayRef<BreakVerdict> Breaks,
                    gate::RunRecord &Record) {
  Describer Words(Run, Record);
  for (const BreakVerdict &Each : Breaks)
    Words.listBreak(Each);
}

} // namespace vacuity::prove
