#include "lib/prove/sandbox/Process.h"

#include "lib/prove/sandbox/SupervisorProcess.h"
#include "lib/prove/sandbox/Tree.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <map>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace vacuity::prove {

double secondsNow() {
  return std::chrono::duration<double>(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

Invocation shellCommand(StringRef Line, StringRef Directory) {
  return {{"/bin/sh", "-c", Line.str()}, Directory.str()};
}

std::string contentsOf(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFileAsStream(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

/// The resident bytes of all the descendants of \p Ancestor.
static uint64_t memoryBelow(pid_t Ancestor) {
  enum { ParentField = 1, PagesField = 21 };
  std::multimap<pid_t, std::pair<pid_t, uint64_t>> Children;
  for (const std::string &Folder : entriesOf("/proc")) {
    pid_t Process = 0;
    if (!to_integer(sys::path::filename(Folder), Process))
      continue;
    const std::string Status = contentsOf(Folder + "/stat");
    SmallVector<StringRef> Fields;
    SplitString(StringRef(Status).rsplit(')').second, Fields);
    pid_t Parent = 0;
    uint64_t Pages = 0;
    if (Fields.size() > PagesField && to_integer(Fields[ParentField], Parent) &&
        to_integer(Fields[PagesField], Pages))
      Children.insert({Parent, {Process, Pages}});
  }
  uint64_t Pages = 0;
  for (SmallVector<pid_t> Pending{Ancestor}; !Pending.empty();) {
    const pid_t Parent = Pending.pop_back_val();
    for (const auto &Child : make_range(Children.equal_range(Parent))) {
      Pending.push_back(Child.second.first);
      Pages += Child.second.second;
    }
    Children.erase(Parent);
  }
  return Pages * getpagesize();
}

static std::vector<std::string> environmentOf(const Invocation &What) {
  std::map<StringRef, StringRef> Variables;
  for (char **Each = environ; *Each; ++Each)
    Variables[StringRef(*Each).split('=').first] = *Each;
  const std::string Here = "PWD=" + What.Directory;
  Variables["PWD"] = Here;
  for (const StringRef Each : What.Environment)
    Variables[Each.split('=').first] = Each;
  const auto All = make_second_range(Variables);
  return {All.begin(), All.end()};
}

/// More than Linux lets a command have. Only what is used takes memory.
static constexpr size_t OrderBytes = 8 << 20;

/// Puts the texts behind \p Next. False if they do not fit.
static bool writeOrder(const Invocation &What, Order &Next) {
  const ErrorOr<std::string> Found = sys::findProgramByName(What.Words.front());
  const std::string Program = Found ? *Found : What.Words.front();
  std::vector<std::string> Texts{Program, What.Directory,
                                 "cannot run '" + Program + "' in '" +
                                     What.Directory + "'\n"};
  const size_t FirstWord = Texts.size();
  append_range(Texts, What.Words);
  const size_t FirstVariable = Texts.size();
  append_range(Texts, environmentOf(What));

  // A null pointer ends the words, and another the variables.
  auto **Pointers = reinterpret_cast<char **>(&Next + 1);
  size_t Used = sizeof Next + (Texts.size() + 2) * sizeof(char *);
  for (const auto &[I, Text] : enumerate(Texts)) {
    if (Used + Text.size() >= OrderBytes)
      return false;
    char *Place = reinterpret_cast<char *>(&Next) + Used;
    std::memcpy(Place, Text.c_str(), Text.size() + 1);
    Pointers[I + (I >= FirstVariable)] = Place;
    Used += Text.size() + 1;
  }
  Pointers[FirstVariable] = Pointers[Texts.size() + 1] = nullptr;
  Next = {Pointers[0], Pointers + FirstWord, Pointers + FirstVariable + 1,
          Pointers[1], Pointers[2]};
  return true;
}

Supervisor::Supervisor(Confinement &&Walls) : Start(secondsNow()) {
  void *Shared = mmap(nullptr, OrderBytes, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  int Ends[2] = {-1, -1};
  if (Shared != MAP_FAILED) {
    Next = new (Shared) Order;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, Ends) == 0)
      Process = startSupervisor(Walls, *Next, Ends[1]);
  }
  if (Process < 0)
    Failure = notStarted("make a process");
  Socket = Ends[0];
  close(Ends[1]);
}

Supervisor::~Supervisor() {
  if (Process > 0) {
    shutdown(Socket, SHUT_RDWR);
    kill(Process, SIGCONT);
    sys::RetryAfterSignal(-1, waitpid, Process, nullptr, 0);
  }
  close(Socket);
  if (Next)
    munmap(Next, OrderBytes);
}

Ending Supervisor::watch(const ProcessLimits &Limits) {
  constexpr double MemoryInterval = 0.1;
  constexpr int PollMilliseconds = 20;
  const double Sent = secondsNow();
  Ending End;
  uint64_t PeakBytes = 0;
  double NextLook = MemoryInterval;
  pollfd Reply{Socket, POLLIN, 0};
  while (End.How == Ending::Exited && poll(&Reply, 1, PollMilliseconds) <= 0) {
    const double Elapsed = secondsNow() - Sent;
    if (Limits.MemoryBytes != 0 && Elapsed > NextLook) {
      NextLook = Elapsed + MemoryInterval;
      PeakBytes = std::max(PeakBytes, memoryBelow(Process));
    }
    if (SignalGuard::isInterrupted())
      End.How = Ending::Interrupted;
    else if (Limits.Seconds != 0 && Elapsed > Limits.Seconds)
      End.How = Ending::TooSlow;
    else if (PeakBytes > Limits.MemoryBytes)
      End.How = Ending::TooLarge;
  }
  if (End.How != Ending::Exited) {
    shutdown(Socket, SHUT_WR);
    kill(Process, SIGCONT);
  }
  // There is no answer if the command has killed its parent.
  Ending Given{Ending::Signalled, SIGKILL};
  Given.LeftChanges = true;
  sys::RetryAfterSignal(-1, recv, Socket, &Given, sizeof Given, 0);
  if (End.How == Ending::Exited) {
    End = Given;
    IsReusable = !End.LeftChanges;
  }
  End.Seconds = secondsNow() - Sent;
  End.PeakBytes = PeakBytes;
  return End;
}

Ending Supervisor::run(const Invocation &What, const std::string &Log,
                       const ProcessLimits &Limits) {
  IsReusable = false;
  if (SignalGuard::isInterrupted())
    return {Ending::Interrupted};
  if (Process < 0)
    return Failure;
  if (!writeOrder(What, *Next))
    return {Ending::NotStarted, E2BIG, "pass on its arguments"};
  Next->FileBytes = Limits.FileBytes;
  const int Output =
      open(Log.empty() ? "/dev/null" : Log.c_str(),
           O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600);
  if (Output < 0)
    return notStarted("open its log");
  const bool IsSent = sendOutput(Socket, Output);
  close(Output);
  return IsSent ? watch(Limits) : notStarted("reach its supervisor");
}

} // namespace vacuity::prove
