#include "lib/prove/run/Process.h"

#include "lib/report/Escape.h"
#include "lib/support/Failure.h"
#include "lib/support/Utf8.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <map>
#include <set>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace llvm;

namespace vacuity::prove {

/// A signal handler has no other way to tell the program.
static std::atomic<int> PendingSignal{0};

SignalGuard::SignalGuard() {
  for (const int Signal : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM})
    if (std::signal(Signal, [](int Number) { PendingSignal = Number; }) ==
        SIG_IGN)
      std::signal(Signal, SIG_IGN);
    else
      Caught.push_back(Signal);
}

SignalGuard::~SignalGuard() {
  for (const int Signal : Caught)
    std::signal(Signal, SIG_DFL);
  if (isInterrupted())
    std::raise(PendingSignal);
}

bool SignalGuard::isInterrupted() { return PendingSignal != 0; }

Error SignalGuard::check() {
  return isInterrupted() ? failure("the run was interrupted")
                         : Error::success();
}

double secondsNow() {
  return std::chrono::duration<double>(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

std::string Ending::describe() const {
  switch (How) {
  case Exited:
    return "ends with status " + itostr(Number);
  case Signalled:
    return "is ended by signal " + itostr(Number);
  case TooSlow:
    return "does not end within " + utostr(uint64_t(Seconds)) + " s";
  case TooLarge:
    return "takes too much memory";
  case Interrupted:
    break;
  }
  return "was interrupted";
}

Invocation shellCommand(StringRef Line, StringRef Directory) {
  return {{"/bin/sh", "-c", Line.str()}, Directory.str()};
}

Invocation withTemporaryFolder(Invocation What, const std::string &Folder) {
  // GoogleTest and Bazel's users read the second.
  for (const char *Variable : {"TMPDIR=", "TEST_TMPDIR="})
    What.Environment.push_back(Variable + Folder);
  return What;
}

std::string contentsOf(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFileAsStream(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

void showEndOfLog(StringRef Log) {
  constexpr size_t MostLines = 25;
  constexpr size_t LongestLine = 400;
  const std::string Text = contentsOf(Log);
  SmallVector<StringRef> Lines;
  SplitString(Text, Lines, "\r\n");
  for (const StringRef Line : ArrayRef(Lines).take_back(MostLines))
    errs() << "  | " +
                  report::escapeForLog(toUtf8(Line.take_front(LongestLine))) +
                  "\n";
}

/// The resident bytes of each process in the group of \p Leader, and of each
/// descendant that has left the group.
static std::map<pid_t, uint64_t> familyOf(pid_t Leader) {
  enum { ParentField = 1, GroupField = 2, PagesField = 21 };
  std::multimap<pid_t, pid_t> Children;
  std::map<pid_t, uint64_t> Sizes;
  std::vector<pid_t> Pending;
  std::error_code Code;
  for (sys::fs::directory_iterator At("/proc", Code), End; At != End && !Code;
       At.increment(Code)) {
    pid_t Process = 0;
    if (!to_integer(sys::path::filename(At->path()), Process))
      continue;
    const std::string Status = contentsOf(At->path() + "/stat");
    SmallVector<StringRef> Fields;
    SplitString(StringRef(Status).rsplit(')').second, Fields);
    pid_t Parent = 0;
    pid_t Group = 0;
    if (Fields.size() <= PagesField ||
        !to_integer(Fields[ParentField], Parent) ||
        !to_integer(Fields[GroupField], Group) ||
        !to_integer(Fields[PagesField], Sizes[Process]))
      continue;
    Children.emplace(Parent, Process);
    if (Group == Leader)
      Pending.push_back(Process);
  }
  std::map<pid_t, uint64_t> Family;
  for (size_t I = 0; I < Pending.size(); ++I)
    if (const pid_t Process = Pending[I];
        Family.emplace(Process, Sizes[Process] * getpagesize()).second)
      for (const auto &Child : make_range(Children.equal_range(Process)))
        Pending.push_back(Child.second);
  return Family;
}

static std::vector<std::string> environmentOf(const Invocation &What) {
  std::map<StringRef, StringRef> Variables;
  for (char **Each = environ; *Each; ++Each)
    Variables[StringRef(*Each).split('=').first] = *Each;
  const std::string Here = "PWD=" + What.Directory;
  Variables["PWD"] = Here;
  for (const StringRef Each : What.Environment)
    Variables[Each.split('=').first] = Each;
  std::vector<std::string> All;
  All.reserve(Variables.size());
  for (const auto &Each : Variables)
    All.emplace_back(Each.second);
  return All;
}

static std::vector<char *> terminated(ArrayRef<std::string> Words) {
  std::vector<char *> List(Words.size() + 1);
  for (const auto &[I, Word] : enumerate(Words))
    List[I] = const_cast<char *>(Word.c_str());
  return List;
}

static constexpr int CannotRun = 127;

static pid_t start(const Invocation &What, const std::string &Log,
                   uint64_t FileBytes) {
  const ErrorOr<std::string> Found = sys::findProgramByName(What.Words.front());
  const std::string Program = Found ? *Found : What.Words.front();
  const std::string Complaint =
      "cannot run '" + Program + "' in '" + What.Directory + "'\n";
  const std::vector<std::string> Environment = environmentOf(What);
  const std::vector<char *> Words = terminated(What.Words);
  const std::vector<char *> Variables = terminated(Environment);
  const pid_t Process = fork();
  if (Process != 0) {
    if (Process > 0)
      setpgid(Process, Process);
    return Process;
  }
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGXFSZ, SIG_DFL);
  const rlimit NoCore{0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  if (const rlimit Size{FileBytes, FileBytes}; FileBytes != 0)
    setrlimit(RLIMIT_FSIZE, &Size);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(open(Log.empty() ? "/dev/null" : Log.c_str(),
            O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600),
       STDOUT_FILENO);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  if (chdir(What.Directory.c_str()) == 0)
    execve(Program.c_str(), Words.data(), Variables.data());
  [[maybe_unused]] const ssize_t Written =
      write(STDERR_FILENO, Complaint.data(), Complaint.size());
  _exit(CannotRun);
}

/// It stays a zombie, so that no other process can get its group's number.
static bool hasEnded(pid_t Process) {
  siginfo_t Info{};
  return waitid(P_PID, Process, &Info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         Info.si_pid != 0;
}

Ending runProcess(const Invocation &What, const std::string &Log,
                  const ProcessLimits &Limits) {
  constexpr double MemoryInterval = 0.1;
  if (SignalGuard::isInterrupted())
    return {Ending::Interrupted};
  const double Start = secondsNow();
  const pid_t Process = start(What, Log, Limits.FileBytes);
  if (Process < 0)
    return {Ending::Exited, CannotRun};

  Ending End;
  double NextLook = MemoryInterval;
  while (End.How == Ending::Exited && !hasEnded(Process)) {
    const double Elapsed = secondsNow() - Start;
    if (Limits.MemoryBytes != 0 && Elapsed > NextLook) {
      NextLook = Elapsed + MemoryInterval;
      uint64_t Bytes = 0;
      for (const auto &Member : familyOf(Process))
        Bytes += Member.second;
      End.PeakBytes = std::max(End.PeakBytes, Bytes);
    }
    if (SignalGuard::isInterrupted())
      End.How = Ending::Interrupted;
    else if (Limits.Seconds != 0 && Elapsed > Limits.Seconds)
      End.How = Ending::TooSlow;
    else if (End.PeakBytes > Limits.MemoryBytes)
      End.How = Ending::TooLarge;
    else
      std::this_thread::sleep_for(
          std::chrono::duration<double>(std::clamp(Elapsed / 8, 3e-4, 0.02)));
  }
  if (End.How != Ending::Exited)
    for (const auto &Member : familyOf(Process))
      kill(Member.first, SIGKILL);
  kill(-Process, SIGKILL);

  int Status = 0;
  rusage Usage{};
  while (wait4(Process, &Status, 0, &Usage) < 0 && errno == EINTR)
    continue;
  End.Seconds = secondsNow() - Start;
  for (const timeval &Time : {Usage.ru_utime, Usage.ru_stime})
    End.CpuSeconds += Time.tv_sec + Time.tv_usec / 1e6;
  if (End.How == Ending::Exited && WIFSIGNALED(Status))
    End.How = Ending::Signalled;
  End.Number = WIFSIGNALED(Status) ? WTERMSIG(Status) : WEXITSTATUS(Status);
  return End;
}

} // namespace vacuity::prove
