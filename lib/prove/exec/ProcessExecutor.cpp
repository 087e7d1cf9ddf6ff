#include "lib/prove/exec/ProcessExecutor.h"

#include "lib/catalog/Breaks.h"
#include "lib/prove/exec/TimeLimits.h"
#include "lib/support/Failure.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity::prove {

/// It keeps a break from filling the disk, and leaves room for sparse files.
static uint64_t largestFile(StringRef Folder) {
  const ErrorOr<sys::fs::space_info> Space = sys::fs::disk_space(Folder);
  return std::max(uint64_t(8) << 30, Space ? Space->available / 2 : 0);
}

ProcessExecutor::ProcessExecutor(ProjectBuild &Work, const Sites &All,
                                 const BuiltProbes &Built,
                                 const std::vector<TestCommand> &Commands)
    : Work(Work), All(All), Commands(Commands), Orders(All, Built),
      FileBytes(largestFile(Work.Box->Scratch)) {}

void ProcessExecutor::setLimits(const Log &Trials) {
  for (const RecordedCommand &Command : Trials.Commands)
    Costs.emplace_back(Command.Recording, All);
}

Error ProcessExecutor::check() {
  const std::lock_guard<std::mutex> Held(Lock);
  return Trouble.empty() || SignalGuard::isInterrupted() ? SignalGuard::check()
                                                         : failure(Trouble);
}

std::string ProcessExecutor::describe(const Trial &What) const {
  const auto Names = to_vector(
      map_range(ArrayRef(What.Runs.Tests).take_front(report::MostListed),
                [&](TestId Test) { return "'" + All.Tests[Test].Name + "'"; }));
  const std::string Tests =
      Names.empty() ? ""
                    : " for " + report::listSome(Names, What.Runs.Tests.size());
  if (What.Breaks.size() == 1 && What.Kind != TrialKind::Paired) {
    const Break &B = All.Breaks[What.Breaks.front()];
    return formatv("when {0} ({1}:{2}){3}", B.Description, B.At.File,
                   Work.source(B.At.File).lineOf(B.Offset), Tests);
  }
  return (!What.Breaks.empty()
              ? "with " + report::countOf(What.Breaks.size() -
                                              count(What.Breaks, NoBreak),
                                          "break")
          : What.Kind == TrialKind::ForcedFailure ? "with a forced failure"
          : What.Kind == TrialKind::Undone        ? "without the change"
                                                  : "with nothing broken") +
         Tests;
}

Invocation ProcessExecutor::invocationFor(const Trial &What,
                                          const std::string &File) const {
  Invocation Run = Commands[What.Runs.Command].Run;
  Run.Environment.push_back("VACUITY_RUN=" + File);
  // That spares their fixtures too. Linux limits the length of a variable, and
  // the runner tries each pattern on each test.
  constexpr size_t LongestFilter = 100'000;
  constexpr size_t MostWildcards = 1000;
  const auto Selected = to_vector(map_range(What.Runs.Tests, [&](TestId Test) {
    return StringRef(All.Tests[Test].Filter);
  }));
  if (const std::string Filter = join(Selected, ":");
      !Selected.empty() && !What.Runs.RunsOthers &&
      !is_contained(Selected, "") && Filter.size() <= LongestFilter &&
      StringRef(Filter).count('*') <= MostWildcards)
    Run.Environment.push_back(GoogleTestFilter.Variable.str() + "=" + Filter);
  return Run;
}

Observation ProcessExecutor::run(const Trial &What,
                                 const std::string &LogFile) {
  const TestCommand &Command = Commands[What.Runs.Command];

  const Sandbox &Box = *Work.Box;
  TimeLimits Times{double(Work.Req.Seconds)};
  ProcessLimits Limits{0, UINT64_MAX, FileBytes};
  if (What.Kind != TrialKind::Recording) {
    const CommandCost &Cost = Costs[What.Runs.Command];
    Times = Cost.limits(What.Runs, Command.Seconds);
    if (What.Kind == TrialKind::Paired) {
      const TestId Slowest =
          *max_element(What.Runs.Tests, [&](TestId A, TestId B) {
            return Cost.addedSeconds(A) < Cost.addedSeconds(B);
          });
      Times.CpuSeconds =
          Cost.limits({What.Runs.Command, {Slowest}}, 0).CpuSeconds;
    }
    Limits.MemoryBytes = Work.Req.Mebibytes == 0
                             ? 0
                             : std::max(uint64_t(Work.Req.Mebibytes) << 20,
                                        2 * Cost.peakBytes());
  }
  Limits.Seconds = Times.Seconds;

  std::string Slot;
  {
    const std::lock_guard<std::mutex> Held(Lock);
    if (FreeSlots.empty())
      FreeSlots.push_back(Box.emptyFolder(utostr(++Slots)));
    Slot = std::move(FreeSlots.back());
    FreeSlots.pop_back();
  }
  const std::string File = Slot + "/run";
  const std::string Output = LogFile.empty() && !Command.SkipPatterns.empty()
                                 ? Slot + "/output"
                                 : LogFile;
  Observation Seen;
  Error Unwritten = Orders.write(File, What, Times);
  if (!Unwritten) {
    std::unique_lock<std::shared_mutex> Alone(Running, std::defer_lock);
    std::shared_lock<std::shared_mutex> Together(Running, std::defer_lock);
    {
      const std::lock_guard<std::mutex> Next(Turn);
      IsSerial || What.NeedsQuiet || Command.MustRunAlone ? Alone.lock()
                                                          : Together.lock();
    }
    // Where trials share a tree, one that a break has cut short may leave files
    // that spoil the next.
    if (What.NeedsQuiet)
      Box.removeLitter();
    Seen.End = Box.run(Purpose::Trial, invocationFor(What, File), Slot, Output,
                       Limits);
    Orders.read(File, What, Seen);
    Seen.Passes = Command.passes(Seen.End, Output);
    Seen.WasSkipped = Command.isSkipped(Seen.End, Output);
    Seen.WasQuiet = What.NeedsQuiet || (Box.Kind == TreeKind::Overlay &&
                                        (Alone || Work.Req.Gate.Jobs == 1));
    // Our limit is no fault of the test's.
    Seen.WasQuiet &= What.Runs.isWhole() || !Seen.End.isHang();
    if (IsSerial && Alone && !Seen.Passes)
      Box.removeLitter();
  }
  const std::lock_guard<std::mutex> Held(Lock);
  const std::string Line = formatv(
      "{0}{1}, '{2}' {3} ({4:f3} s)",
      LogFile.empty() ? "" : sys::path::filename(LogFile).str() + ": ",
      describe(What), Command.Name, Seen.End.describe(), Seen.End.Seconds);
  Box.Log->note(Line);
  if (Unwritten)
    Trouble = toString(std::move(Unwritten));
  else if (Seen.End.How == Ending::NotStarted)
    Trouble = Line;
  // If the command has killed its supervisor, a process may have outlived it.
  if (Seen.End.LeftChanges)
    removeTree(File);
  FreeSlots.push_back(std::move(Slot));
  return Seen;
}

} // namespace vacuity::prove
