#include "lib/prove/breaks/TestRunner.h"

#include "lib/catalog/Breaks.h"
#include "lib/support/Failure.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <filesystem>

using namespace llvm;

namespace vacuity::prove {

/// A run with a break hangs if it takes this many times as long as without, and
/// then some. A busy machine stretches the clock more than the processor's
/// time.
static constexpr double Slowdown = 10;
static constexpr double SpareCpuSeconds = 0.1;
static constexpr double SpareSeconds = 3;
/// How long to go on repeating runs, once the least number is done.
static constexpr double PatientSeconds = 0.25;

using Guard = std::lock_guard<std::mutex>;

void TestRunner::mark(std::set<unsigned> &Set, ArrayRef<unsigned> Tests) {
  const Guard Held(Lock);
  Set.insert(Tests.begin(), Tests.end());
}

std::set<unsigned> TestRunner::flakyTests() {
  const Guard Held(Lock);
  return Flaky;
}

std::set<unsigned> TestRunner::unsteadyTests() {
  const Guard Held(Lock);
  return Unsteady;
}

bool TestRunner::isFlaky(unsigned Test) {
  const Guard Held(Lock);
  return Flaky.count(Test) != 0;
}

TestRunner::Outcome TestRunner::execute(size_t Command, const Orders &What,
                                        double Seconds,
                                        const std::string &Log) {
  const RecordedCommand &C = Commands[Command];
  std::string Slot;
  bool Filters = What.LeavesOthersOut && !What.Chosen.empty();
  {
    const Guard Held(Lock);
    if (FreeSlots.empty())
      FreeSlots.push_back(utostr(++Slots));
    Slot = std::move(FreeSlots.back());
    FreeSlots.pop_back();
    Filters &= Unfiltered.count(Command) == 0;
    if (What.Break != 0)
      Used.insert(Command);
  }
  const std::string File = Bench.Box->Scratch + "/run" + Slot;
  Invocation Run = withTemporaryFolder(C.Run, Bench.Box->emptyFolder(Slot));
  Run.Environment.push_back("VACUITY_RUN=" + File);
  SmallVector<StringRef> Selected;
  for (const unsigned Test : What.Chosen)
    Selected.push_back(Sites.Tests[Test - 1].Filter);
  // Linux limits the length of a variable.
  constexpr size_t MostSelected = 200;
  if (Filters && Selected.size() <= MostSelected && !is_contained(Selected, ""))
    Run.Environment.push_back(GoogleTestFilter.Variable.str() + "=" +
                              join(Selected, ":"));

  ProcessLimits Limits{Seconds};
  if (What.Break != 0) {
    Limits.FileBytes = uint64_t(4) << 30;
    if (Bench.Req.Mebibytes != 0)
      Limits.MemoryBytes =
          std::max(uint64_t(Bench.Req.Mebibytes) << 20, 2 * C.Green.PeakBytes);
  } else if (What.Records) {
    Limits.MemoryBytes = UINT64_MAX;
  }
  Outcome Result;
  Error Unwritten = writeOrders(File, What, Sites);
  if (!Unwritten) {
    std::unique_lock<std::shared_mutex> Alone(Running, std::defer_lock);
    std::shared_lock<std::shared_mutex> Together(Running, std::defer_lock);
    IsSerial || Searches != 0 || C.MustRunAlone ? Alone.lock()
                                                : Together.lock();
    Result = {runProcess(Run, Log, Limits), readObservations(File, Sites)};
  }
  const Guard Held(Lock);
  if (Unwritten)
    Trouble = toString(std::move(Unwritten));
  FreeSlots.push_back(std::move(Slot));
  return Result;
}

bool TestRunner::runsWithOthers(const Trial &What) {
  const Guard Held(Lock);
  return What.RunsAll || any_of(What.Tests, [&](unsigned Test) {
           return Dependent.count(Test) != 0;
         });
}

TestRunner::Outcome TestRunner::run(const Trial &What, ControlFailure Control) {
  const RecordedCommand &C = Commands[What.Command];
  Orders Given;
  Given.Break = What.Break;
  Given.BreaksEverywhere = What.Everywhere;
  Given.Chosen = What.Tests;
  Given.LeavesOthersOut = !runsWithOthers(What);
  Given.Control = Control;

  double Own = 0;
  double Others = 0;
  for (const auto &[Test, Its] : C.Seen.Tests)
    (is_contained(What.Tests, Test) ? Own : Others) += Its.Seconds;
  const double Usual = Given.LeavesOthersOut
                           ? std::max(Own, C.Green.Seconds - Others)
                           : C.Green.Seconds;
  const double Cores = std::max(1.0, C.Green.CpuSeconds / C.Green.Seconds);
  Given.CpuSeconds = Slowdown * Usual * Cores + SpareCpuSeconds;
  return execute(What.Command, Given,
                 What.Break != 0 ? Slowdown * Usual + SpareSeconds
                                 : Slowdown * (C.Green.Seconds + SpareSeconds));
}

bool TestRunner::ranAsOrdered(const Trial &What,
                              const Observations &Seen) const {
  return (What.Break == 0 || Seen.MetBreak) &&
         all_of(What.Tests,
                [&](unsigned Test) { return Seen.Tests.count(Test) != 0; });
}

bool TestRunner::findFlaky(size_t Command, ArrayRef<unsigned> Tests) {
  constexpr unsigned LeastRuns = 3;
  constexpr unsigned MostRuns = 20;
  // A test that only another run disturbs is not flaky.
  ++Searches;
  const scope_exit Done([&] { --Searches; });
  bool Found = false;
  for (const unsigned Test : Tests) {
    std::set<bool> Outcomes;
    const double Start = secondsNow();
    for (unsigned I = 0; Test != 0 && Outcomes.size() < 2 && I < MostRuns &&
                         (I < LeastRuns || secondsNow() - Start < 1);
         ++I)
      Outcomes.insert(run({Command, {Test}}).isRed());
    if (Outcomes.size() == 2 && !SignalGuard::isInterrupted()) {
      mark(Flaky, Test);
      Found = true;
    }
  }
  return Found;
}

bool TestRunner::isSound(const Trial &Broken) {
  Trial What = Broken;
  What.Break = 0;
  const auto IsGreen = [&] {
    const Outcome Result = run(What);
    return !Result.isRed() && ranAsOrdered(What, Result.Seen);
  };
  if (IsGreen())
    return true;
  // Each cause that can be taken away is, and the caller starts again.
  const bool WasSerial = IsSerial.exchange(true);
  removeLitter();
  if (findFlaky(What.Command, What.RunsAll
                                  ? to_vector(make_first_range(
                                        Commands[What.Command].Seen.Tests))
                                  : to_vector(What.Tests)) ||
      IsGreen())
    return false;
  IsSerial = WasSerial;
  {
    const Guard Held(Lock);
    Unfiltered.insert(What.Command);
  }
  if (!IsGreen())
    mark(Dependent, What.Tests);
  return false;
}

/// \p What has just been red.
Verdict TestRunner::confirm(const Trial &What, bool IsProof) {
  constexpr unsigned MostRounds = 3;
  const Verdict Red{Verdict::Red, What.Tests.size() == 1 ? What.Tests[0] : 0};
  const double Start = secondsNow();
  const auto Repeats = [&] {
    if (run(What).isRed())
      return true;
    mark(Unsteady, What.Tests);
    findFlaky(What.Command, What.Tests);
    return false;
  };
  bool Holds = Repeats();
  // Where runs are slow and leave nothing behind, the last green run will do.
  if (IsProof || IsSerial || secondsNow() - Start < PatientSeconds)
    Holds = Holds && isSound(What);
  for (unsigned I = 0; Holds && IsProof && I < MostRounds &&
                       secondsNow() - Start < PatientSeconds;
       ++I)
    Holds = Repeats() && isSound(What);
  return Holds ? Red : Verdict();
}

Verdict TestRunner::judge(Trial What, bool IsProof) {
  // What spoilt one attempt is out of the way for the next.
  constexpr unsigned MostAttempts = 3;
  const bool HasTests = !What.Tests.empty();
  for (unsigned I = 0; I < MostAttempts && !SignalGuard::isInterrupted(); ++I) {
    erase_if(What.Tests, [&](unsigned Test) { return isFlaky(Test); });
    if (HasTests && What.Tests.empty())
      break;
    const Outcome First = run(What);
    if (!First.isRed() && ranAsOrdered(What, First.Seen))
      return {Verdict::Green};
    if (!First.isRed() || !First.Seen.MetBreak) {
      // The way to the break may lead through what another test left behind.
      if (isSound(What) && !First.isRed()) {
        if (runsWithOthers(What) || !Commands[What.Command].isQuick())
          break;
        What.RunsAll = true;
      }
      continue;
    }
    if (const size_t Half = What.Tests.size() / 2; Half != 0 && IsProof)
      for (const ArrayRef<unsigned> Part :
           {ArrayRef(What.Tests).take_front(Half),
            ArrayRef(What.Tests).drop_front(Half)})
        if (const Verdict Its = judge({What.Command, Part.vec(), What.Break,
                                       What.Everywhere, What.RunsAll},
                                      true);
            Its.Is == Verdict::Red)
          return Its;
    if (const Verdict Its = confirm(What, IsProof); Its.Is == Verdict::Red)
      return Its;
    const std::set<unsigned> Doubtful = unsteadyTests();
    if (all_of(What.Tests,
               [&](unsigned T) { return Doubtful.count(T) != 0; }) &&
        none_of(What.Tests, [&](unsigned T) { return isFlaky(T); }))
      break;
  }
  return {};
}

std::optional<bool> TestRunner::isRedNow(const Trial &What) {
  constexpr unsigned Times = 3;
  for (unsigned I = 0; I < Times; ++I)
    if (const Outcome Result = run(What); !Result.isRed())
      return I == 0 && ranAsOrdered(What, Result.Seen) ? std::optional(false)
                                                       : std::nullopt;
  return true;
}

bool TestRunner::hearsFailureOf(size_t Command, unsigned Test) {
  const Trial What{Command, {Test}};
  // If it is red anyway, the control shows nothing. The second try has the
  // causes taken away that the first has found.
  if (Commands[Command].Seen.Tests.size() > 2 && !isSound(What))
    isSound(What);
  return run(What, IsBuilt[Sites.idOfControl(Test - 1)]
                       ? ControlFailure::InOwnWords
                       : ControlFailure::ByExit)
      .isRed();
}

std::map<std::string, sys::TimePoint<>> TestRunner::listTree() const {
  std::map<std::string, sys::TimePoint<>> Times;
  std::error_code Code;
  for (const std::string &Top : {Bench.Box->Tree, Bench.System->buildFolder()})
    for (sys::fs::recursive_directory_iterator At(Top, Code, false), End;
         At != End && !Code; At.increment(Code)) {
      if (sys::path::filename(At->path()) == ".git" ||
          At->path() == Bench.Box->Scratch)
        At.no_push();
      else if (const auto Status = At->status())
        Times[At->path()] = Status->getLastModificationTime();
    }
  for (const std::string &Top : {Bench.Box->Tree, Bench.System->buildFolder()})
    if (sys::fs::file_status Status; !sys::fs::status(Top, Status))
      Times[Top] = Status.getLastModificationTime();
  return Times;
}

/// A run that a break has cut short may leave files that spoil the next.
void TestRunner::removeLitter() {
  const std::unique_lock<std::shared_mutex> Alone(Running);
  if (Listed.empty())
    return;
  // In place, a new file outside the build folder may be the user's.
  const std::string Folder =
      Bench.Box->InPlace ? Bench.System->buildFolder() : Bench.Box->Tree;
  std::error_code Code;
  for (const auto &[Path, Time] : listTree())
    if (Listed.count(Path) == 0 && !Folder.empty() &&
        Folder != Bench.Box->Root && StringRef(Path).starts_with(Folder + "/"))
      std::filesystem::remove_all(Path, Code);
}

Error TestRunner::recordOne(size_t Command) {
  RecordedCommand &C = Commands[Command];
  const std::string Log = Bench.Box->Scratch + "/test.log";
  Orders What;
  What.Records = true;
  Outcome Result = execute(Command, What, Bench.Req.Seconds, Log);
  if (Result.End.How == Ending::Exited && Result.isRed() && C.ByRunner) {
    // The runner may expect a failure, or take the status for a skip.
    C.Run = *C.ByRunner;
    C.MustRunAlone = true;
    Result = execute(Command, What, Bench.Req.Seconds, Log);
  }
  C.Green = Result.End;
  C.Seen = std::move(Result.Seen);
  if (Error E = SignalGuard::check())
    return E;
  if (!Trouble.empty())
    return failure(Trouble);
  if (!Result.isRed())
    return Error::success();

  showEndOfLog(Log);
  if (Result.End.Seconds < SpareSeconds)
    findFlaky(Command, to_vector(make_first_range(C.Seen.Tests)));
  std::vector<std::string> Names;
  Names.reserve(Flaky.size());
  for (const unsigned Test : Flaky)
    Names.push_back("'" + Sites.Tests[Test - 1].Name + "'");
  return failure("the tests must pass before anything is broken, and '" +
                 C.Name + "' " + Result.End.describe() +
                 (Names.empty() ? "" : "; flaky: " + report::listSome(Names)));
}

Error TestRunner::record() {
  Expected<std::vector<TestCommand>> Found = Bench.System->testCommands();
  if (!Found)
    return Found.takeError();
  if (Found->empty())
    return failure("the build has no tests to run; turn them on in a build "
                   "folder and name it with -p, or give --build and --test");
  for (TestCommand &Each : *Found)
    Commands.push_back({std::move(Each), {}, {}});

  const auto Before = listTree();
  Countdown Progress("running the tests, to see what each reaches",
                     Commands.size());
  for (size_t I = 0; I < Commands.size(); ++I) {
    if (Error E = recordOne(I))
      return E;
    Progress.advance();
  }
  Listed = listTree();
  // Tests that write beside the sources or the build may share a file.
  IsSerial = Listed != Before;
  return Error::success();
}

Error TestRunner::checkStillGreen() {
  removeLitter();
  const std::string Log = Bench.Box->Scratch + "/test.log";
  const std::set<size_t> Again = Used;
  Countdown Progress("running the tests again, with nothing broken",
                     Again.size());
  for (const size_t Command : Again) {
    const RecordedCommand &C = Commands[Command];
    const auto All = to_vector(make_first_range(C.Seen.Tests));
    const auto RunSteadyTests = [&] {
      Orders What;
      What.LeavesOthersOut =
          any_of(All, [&](unsigned Test) { return isFlaky(Test); });
      copy_if(All, std::back_inserter(What.Chosen),
              [&](unsigned Test) { return Test != 0 && !isFlaky(Test); });
      // A program that is one test cannot leave itself out.
      return What.LeavesOthersOut && What.Chosen.empty()
                 ? Ending()
                 : execute(Command, What, Bench.Req.Seconds, Log).End;
    };
    Ending End = RunSteadyTests();
    if (!End.succeeded() && findFlaky(Command, All))
      End = RunSteadyTests();
    if (Error E = SignalGuard::check())
      return E;
    if (!End.succeeded()) {
      showEndOfLog(Log);
      return failure("the tests no longer pass with nothing broken, so no red "
                     "can be trusted: '" +
                     C.Name + "' " + End.describe());
    }
    Progress.advance();
  }
  return Trouble.empty() ? SignalGuard::check() : failure(Trouble);
}

} // namespace vacuity::prove
