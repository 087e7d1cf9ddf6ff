// A command that runs tests, judged as the project's own runner would judge it.

#ifndef VACUITY_LIB_PROVE_BUILD_TESTCOMMAND_H
#define VACUITY_LIB_PROVE_BUILD_TESTCOMMAND_H

#include "lib/prove/sandbox/Sandbox.h"

namespace vacuity::prove {

struct TestCommand {
  /// Hands it to the runner from now on, if there is one.
  void useRunner(const Sandbox &Box);
  /// Whether the runner would take a run for skipped, and so for no failure.
  bool isSkipped(const Ending &End, llvm::StringRef Log) const;
  bool passes(const Ending &End, llvm::StringRef Log) const;

  std::string Name;
  Invocation Run;
  /// The same through ctest or Meson, which is slower.
  std::optional<Invocation> ByRunner = std::nullopt;
  /// What the runner would run: the test's program, or a wrapper and that.
  std::vector<std::string> Words = {};
  std::optional<int> SkipStatus = std::nullopt;
  /// How the runner is told to run it.
  std::string Choice = {};
  /// Regular expressions for the output of a run that is skipped.
  std::vector<std::string> SkipPatterns = {};
  /// The time after which the runner fails it, or zero.
  double Seconds = 0;
  bool MustRunAlone = false;
  /// Whether the runner passes it only if its program fails.
  bool IsExpectedToFail = false;
  /// If Run is such a program: the status that fails it besides zero.
  std::optional<int> HardErrorStatus = std::nullopt;
  /// Whether the runner leaves it out.
  bool IsDisabled = false;
  /// Whether its files are in the tree that all trials start from.
  bool HasLeftItsFiles = false;
};

/// Runs \p Commands[Index] with nothing broken through \p Run, which writes to
/// \p Log. If it fails, it gets what else it has when the user runs the suite:
/// the runner, and the files that the commands before it leave.
Ending runUntilPassing(const Sandbox &Box,
                       llvm::MutableArrayRef<TestCommand> Commands,
                       size_t Index, llvm::StringRef Log,
                       const ProcessLimits &Limits,
                       llvm::function_ref<Ending()> Run);

} // namespace vacuity::prove

#endif
