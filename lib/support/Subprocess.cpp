#include "lib/support/Subprocess.h"

#include "lib/support/Failure.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/StringSaver.h"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <linux/memfd.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace vacuity {

static std::vector<char *> terminated(ArrayRef<StringRef> Words,
                                      StringSaver Saver) {
  std::vector<char *> List(Words.size() + 1);
  for (const auto &[I, Word] : enumerate(Words))
    List[I] = const_cast<char *>(Saver.save(Word).data());
  return List;
}

Expected<ProgramOutput> runProgram(ArrayRef<StringRef> Command,
                                   ArrayRef<StringRef> Environment,
                                   StringRef Input) {
  const auto Fail = [&] {
    const std::string Why = sys::StrError();
    return failure("cannot run '" + Command.front() + "': " + Why);
  };
  // Files with no name, which go when the last process closes them. An old
  // glibc has no function for this.
  std::array<int, 3> Streams{};
  for (int &Stream : Streams)
    Stream = int(syscall(SYS_memfd_create, "vacuity", MFD_CLOEXEC));
  const scope_exit Close([&] { for_each(Streams, ::close); });
  if (is_contained(Streams, -1) ||
      pwrite(Streams[0], Input.data(), Input.size(), 0) !=
          ssize_t(Input.size()))
    return Fail();

  BumpPtrAllocator Strings;
  const std::vector<char *> Words = terminated(Command, Strings);
  const std::vector<char *> Variables = terminated(Environment, Strings);
  const pid_t Process = fork();
  if (Process == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    // If a standard stream was closed, one of ours has its number.
    for (int &Stream : Streams)
      Stream = fcntl(Stream, F_DUPFD_CLOEXEC, Streams.size());
    for (const auto &[Number, Stream] : enumerate(Streams))
      dup2(Stream, Number);
    execve(Words.front(), Words.data(), Variables.data());
    errs() << toString(Fail());
    _exit(1);
  }
  int Status = 0;
  if (Process < 0 ||
      sys::RetryAfterSignal(-1, waitpid, Process, &Status, 0) < 0)
    return Fail();
  auto Text = MemoryBuffer::getOpenFile(Streams[Status == 0 ? 1 : 2], "", -1);
  if (!Text)
    return errorCodeToError(Text.getError());
  return ProgramOutput{Status == 0, std::move(*Text)};
}

} // namespace vacuity
