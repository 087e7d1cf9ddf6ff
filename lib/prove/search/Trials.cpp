#include "lib/prove/search/Trials.h"

#include "lib/prove/exec/ProcessExecutor.h"
#include "lib/prove/instrument/KeptProbes.h"
#include "lib/prove/search/FindScope.h"
#include "lib/prove/search/Investigation.h"
#include "lib/support/Failure.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity::prove {

namespace {

class TrialRun {
public:
  TrialRun(ProjectBuild &Work, const Sites &All, Scope &In, BuiltProbes Built)
      : Work(Work), All(All), In(In), Built(std::move(Built)) {}
  Expected<Log> run(std::string *Output);

private:
  Error record(CommandId Id);
  Error explainFailedRecording(CommandId Id, const std::string &Output);
  Error recordAll();
  void excuseTestsOf(const TestCommand &Command);
  void addWholeSuite();
  Error checkForcedFailures(Investigation &Search) const;
  Error checkStillGreen(Investigation &Search);
  Error undoChange(Investigation &Search);
  std::string outputWith(BreakId Break, Investigation &Search);
  Error search(Investigation &Search, std::string *Output);

  ProjectBuild &Work;
  const Sites &All;
  Scope &In;
  const BuiltProbes Built;
  Log Trials;
  std::vector<TestCommand> Commands;
  ProcessExecutor Runner{Work, All, Built, Commands};
};

} // namespace

Error TrialRun::explainFailedRecording(CommandId Id,
                                       const std::string &Output) {
  constexpr double MostSeconds = 3;
  constexpr unsigned MostRuns = 20;
  const Observation &First = Trials.Commands[Id].Recording;
  const std::string Message =
      "the tests must pass before anything is broken, and '" +
      Commands[Id].Name + "' " + First.End.describe();
  double Seconds = First.End.Seconds;
  for (unsigned Count = 0; Count < MostRuns && Seconds < MostSeconds; ++Count) {
    const Observation Again =
        Runner.run({{Id}, TrialKind::Recording, {}, /*NeedsQuiet=*/true});
    Seconds += Again.End.Seconds;
    if (!Again.Passes)
      continue;
    std::vector<std::string> Names;
    for (const auto &[Test, Run] : First.Tests)
      if (const auto Green = Again.Tests.find(Test);
          Green != Again.Tests.end() &&
          (ownFailure(All, Test, Run, Green->second) ||
           Run.Returned != Green->second.Returned))
        Names.push_back("'" + All.Tests[Test].Name + "'");
    return failure(Message + Work.Box->Log->showCause(Output) +
                   "; it passed when it was run again, so " +
                   (Names.empty()
                        ? "it is flaky"
                        : "these are flaky: " + report::listSome(Names)));
  }
  return Work.explainFailure(Commands[Id], Message, Output);
}

Error TrialRun::record(CommandId Id) {
  RecordedCommand &Recorded = Trials.Commands[Id];
  const std::string Output = Work.Box->Log->add("test");
  runUntilPassing(
      *Work.Box, Commands, Id, Output, {double(Work.Req.Seconds)}, [&] {
        Recorded.Recording = Runner.run({{Id}, TrialKind::Recording}, Output);
        return Recorded.Recording.End;
      });
  Recorded.LeavesFiles = Recorded.Recording.End.LeftChanges;
  if (Error E = Runner.check())
    return E;
  return Recorded.Recording.Passes ? Error::success()
                                   : explainFailedRecording(Id, Output);
}

/// Its tests may never have started, so they are known by the names of their
/// files, which a program holds among its symbols and in its assertions.
void TrialRun::excuseTestsOf(const TestCommand &Command) {
  for (const std::string &Word : Command.Words)
    if (const auto Program =
            MemoryBuffer::getFile(absolutePath(Word, Command.Run.Directory));
        Program && (*Program)->getBuffer().starts_with("\177ELF"))
      for (const std::string &File : All.TestFiles)
        if ((*Program)->getBuffer().contains(sys::path::filename(File)))
          Trials.ExcusedFiles.insert(File);
}

void TrialRun::addWholeSuite() {
  std::vector<std::string> Choices;
  for (const TestCommand &Each : Commands)
    if (!Work.ExcludedTests.empty() && !Each.IsDisabled)
      Choices.push_back(Each.Choice);
  const std::optional<Invocation> Suite = Work.System->wholeSuite(Choices);
  if (!Suite || Commands.size() == 1 ||
      none_of(Trials.Commands,
              [](const RecordedCommand &C) { return C.LeavesFiles; }))
    return;
  TestCommand Whole{join(Suite->Words, " "), *Suite};
  RecordedCommand Expected{Whole.Name, {}};
  // The runner itself takes some time.
  Expected.Recording.End.Seconds = 1;
  for (const auto &[Command, Recorded] : zip(Commands, Trials.Commands)) {
    Whole.MustRunAlone |= Command.MustRunAlone || !Work.Box->isolatesTrials();
    Expected.Recording.End.Seconds += Recorded.Recording.End.Seconds;
    Expected.Recording.End.PeakBytes += Recorded.Recording.End.PeakBytes;
    Expected.Recording.End.CpuSeconds += Recorded.Recording.End.CpuSeconds;
    unsigned &Rounds = Expected.Recording.Outside.Rounds;
    Rounds = std::max(Rounds, Recorded.Recording.Outside.Rounds);
    for (const TestRun &Test : make_second_range(Recorded.Recording.Tests))
      Rounds = std::max(Rounds, Test.Rounds);
  }
  Trials.WholeSuite = Commands.size();
  Commands.push_back(std::move(Whole));
  Trials.Commands.push_back(std::move(Expected));
}

Error TrialRun::recordAll() {
  if (Error E = Work.testCommands().moveInto(Commands))
    return E;
  for (const TestCommand &Each : Commands)
    Trials.Commands.push_back({Each.Name, {}, Each.IsExpectedToFail});
  Work.Box->rememberTree();
  report::Progress Progress =
      beginStep("running the tests, to see what each reaches", Commands.size());
  for (const auto &[Id, Command] : enumerate(Commands)) {
    if (Error E = Command.IsDisabled ? Error::success() : record(Id))
      return E;
    if (Command.IsDisabled || Command.IsExpectedToFail ||
        Trials.Commands[Id].Recording.WasSkipped)
      excuseTestsOf(Command);
    Progress.advance();
  }
  // Tests that write beside the sources or the build may share a file.
  if (Work.Box->rememberTree()) {
    Runner.serialise();
    for (RecordedCommand &Each : Trials.Commands)
      Each.LeavesFiles = true;
  }
  addWholeSuite();
  if (any_of(All.Tests,
             [](const TestSite &T) { return !T.Entry.File.empty(); }) &&
      all_of(Trials.Commands, [](const RecordedCommand &C) {
        return C.Recording.Tests.empty();
      }))
    return failure(
        "the test command ran no test that was built with probes; it must run "
        "the programs that the build command makes, in "
        "the folder that it is started in (the build's output is in '" +
        Work.BuildLog + "')" + Work.Box->adviceOnCopy());
  return Error::success();
}

Error TrialRun::checkForcedFailures(Investigation &Search) const {
  if (Trials.Entries.empty() || Search.ask(&Evidence::HasHeardForcedFailure))
    return Error::success();
  const Selection &First = Trials.Entries.front().What.Runs;
  return failure("'" + Commands[First.Command].Name + "' stays green when '" +
                 All.Tests[First.Tests.front()].Name +
                 "' fails, so it can prove nothing; let the test command end "
                 "with the tests' status");
}

Error TrialRun::checkStillGreen(Investigation &Search) {
  constexpr unsigned MostRuns = 3;
  std::set<CommandId> Used;
  for (const LogEntry &Entry : Trials.Entries)
    if (Entry.What.Kind == TrialKind::Broken &&
        Entry.What.Runs.Command != Trials.WholeSuite)
      Used.insert(Entry.What.Runs.Command);
  report::Progress Progress =
      beginStep("running the tests again, with nothing broken", Used.size());
  Work.Box->removeLitter();
  for (const CommandId Id : Used) {
    const std::string Output = Work.Box->Log->add("test");
    Observation Seen;
    // A flaky test is named in the report, which is still worth having.
    for (unsigned Count = 0; Count < MostRuns && !Seen.Passes; ++Count) {
      const Trial What{
          {Id}, TrialKind::Unbroken, {}, /*NeedsQuiet=*/Count != 0};
      Seen = Runner.run(What, Output);
      if (Error E = Runner.check())
        return E;
      Seen.WasQuiet = true;
      Search.add({What, Seen});
    }
    if (!Seen.Passes)
      return failure("the tests no longer pass with nothing broken, so no red "
                     "can be trusted: '" +
                     Commands[Id].Name + "' " + Seen.End.describe() +
                     Work.Box->Log->showCause(Output));
    Progress.advance();
  }
  return Runner.check();
}

Error TrialRun::undoChange(Investigation &Search) {
  const std::vector<Selection> Changed = In.Altered.empty()
                                             ? std::vector<Selection>()
                                             : selectChangedTests(Search);
  Trials.UndoDoesNotBuild = !Changed.empty() && In.CallsNewFunction;
  if (Changed.empty() || Trials.UndoDoesNotBuild)
    return Runner.check();
  announce("building with the change to the subject undone");
  for (const AlteredFile &F : In.Altered)
    if (Error E = Work.write(F.File, F.BaseText))
      return E;
  Trials.UndoDoesNotBuild =
      !Work.build().succeeded() && !SignalGuard::isInterrupted();
  Work.Box->rememberTree();
  if (!Trials.UndoDoesNotBuild)
    tryWithoutChange(Search, Changed);
  return Runner.check();
}

/// Of the run that is red, or else of all the tests that reach it.
std::string TrialRun::outputWith(BreakId Break, Investigation &Search) {
  std::map<CommandId, std::vector<TestId>> Reaching;
  for (const TestInCommand &Each : Search.coverage().Breaks[Break].Tests)
    Reaching[Each.Command].push_back(Each.Test);
  std::vector<Selection> Shown;
  for (const CommandId Command : Search.coverage().Breaks[Break].commands())
    Shown.push_back(Search.select(Command, Reaching[Command]));
  Search.ask([&](const Evidence &E) {
    for (const Selection &Runs : make_first_range(E.attemptsOf(Break)))
      if (E.isRed(Runs, Break))
        Shown = {Runs};
  });
  std::string Text;
  for (const Selection &Runs : Shown) {
    const std::string File = Work.Box->Log->add("test");
    const Ending End = Runner.run({Runs, TrialKind::Broken, {Break}}, File).End;
    Text += "'" + Commands[Runs.Command].Name + "' " + End.describe() + "\n" +
            Logs::excerpt(File, /*MostLines=*/100);
  }
  return Text;
}

Error TrialRun::search(Investigation &Search, std::string *Output) {
  forceFailures(Search);
  if (Error E = checkForcedFailures(Search))
    return E;
  tryBreaks(Search);
  if (Output)
    *Output = outputWith(In.Breaks.find_first(), Search);
  else
    seekProofs(Search);
  if (Error E = SignalGuard::isInterrupted() ? SignalGuard::check()
                                             : checkStillGreen(Search))
    return E;
  return undoChange(Search);
}

Expected<Log> TrialRun::run(std::string *Output) {
  Trials.IsBuilt = Built.IsBuilt;
  if (Error E = recordAll())
    return E;
  Runner.setLimits(Trials);
  Investigation Search(All, In, Trials, Runner, Work.Req.Gate.Jobs);
  addNewlyReached(All, Search.coverage(), In);
  Error Failed = search(Search, Output);
  Trials.IsCutShort = SignalGuard::isInterrupted();
  if (Failed && !Trials.IsCutShort)
    return Failed;
  consumeError(std::move(Failed));
  return std::move(Trials);
}

Expected<Log> runTrials(ProjectBuild &Work, const Sites &All, Scope &In,
                        std::string *Output) {
  std::vector<bool> IsNeeded(All.probeCount(), true);
  for (BreakId Id = 0; Id < All.Breaks.size(); ++Id)
    IsNeeded[All.probeOfBreak(Id)] = In.Probed[Id];
  Expected<BuiltProbes> Built =
      buildWithKeptProbes(Work, All.probes(), IsNeeded);
  if (!Built)
    return Built.takeError();
  return TrialRun(Work, All, In, std::move(*Built)).run(Output);
}

} // namespace vacuity::prove
