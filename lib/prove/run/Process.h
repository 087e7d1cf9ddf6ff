// Runs the project's commands within limits, and ends all that they started.

#ifndef VACUITY_LIB_PROVE_RUN_PROCESS_H
#define VACUITY_LIB_PROVE_RUN_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace vacuity::prove {

struct Invocation {
  /// The first is looked up in PATH.
  std::vector<std::string> Words;
  std::string Directory;
  /// As NAME=VALUE, on top of this process's. Of two, the later counts.
  std::vector<std::string> Environment = {};
};

/// Zero is no limit.
struct ProcessLimits {
  double Seconds = 0;
  uint64_t MemoryBytes = 0;
  uint64_t FileBytes = 0;
};

struct Ending {
  enum { Exited, Signalled, TooSlow, TooLarge, Interrupted } How = Exited;
  /// The exit status, or the signal.
  int Number = 0;
  double Seconds = 0;
  double CpuSeconds = 0;
  uint64_t PeakBytes = 0;

  bool succeeded() const { return How == Exited && Number == 0; }
  /// Completes "the command ...".
  std::string describe() const;
};

/// Runs \p What in a process group of its own. Its output goes to the file
/// \p Log, or nowhere if that is empty. Several threads may call this at once.
Ending runProcess(const Invocation &What, const std::string &Log,
                  const ProcessLimits &Limits = {});

Invocation shellCommand(llvm::StringRef Line, llvm::StringRef Directory);

Invocation withTemporaryFolder(Invocation What, const std::string &Folder);

/// The bytes of a file, or none if it cannot be read.
std::string contentsOf(llvm::StringRef Path);

/// Shows the end of \p Log on standard error.
void showEndOfLog(llvm::StringRef Log);

/// While it lives, a signal that would end the program only ends its commands,
/// so that files can be put back. Its destructor then raises the signal again.
class SignalGuard {
public:
  SignalGuard();
  SignalGuard(const SignalGuard &) = delete;
  ~SignalGuard();

  static bool isInterrupted();
  /// An error if there was a signal.
  static llvm::Error check();

private:
  std::vector<int> Caught;
};

double secondsNow();

} // namespace vacuity::prove

#endif
