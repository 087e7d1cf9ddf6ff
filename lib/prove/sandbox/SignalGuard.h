// Lets a run put its files back, and report, when a signal ends it.

#ifndef VACUITY_LIB_PROVE_SANDBOX_SIGNALGUARD_H
#define VACUITY_LIB_PROVE_SANDBOX_SIGNALGUARD_H

#include "llvm/Support/Error.h"

#include <vector>

namespace vacuity::prove {

/// While it lives, a signal that would end the program only ends its commands.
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

} // namespace vacuity::prove

#endif
