// How a project is configured, built and tested: by CMake, by Meson, or by the
// user's commands.

#ifndef VACUITY_LIB_PROVE_RUN_BUILDSYSTEM_H
#define VACUITY_LIB_PROVE_RUN_BUILDSYSTEM_H

#include "lib/prove/run/Process.h"
#include "lib/prove/run/Sandbox.h"

#include "clang/Tooling/CompilationDatabase.h"

#include <optional>

namespace vacuity::prove {

/// A command that runs some of the tests, and fails if one of them does.
struct TestCommand {
  std::string Name;
  Invocation Run;
  /// The same through the build system's runner, which may judge it otherwise.
  std::optional<Invocation> ByRunner = std::nullopt;
  bool MustRunAlone = false;
};

class BuildSystem {
public:
  virtual ~BuildSystem() = default;

  /// The folder of the build's compilation database, if that is known.
  virtual std::string buildFolder() const { return ""; }
  virtual Invocation buildCommand() const = 0;
  /// Call it after a build.
  virtual llvm::Expected<std::vector<TestCommand>> testCommands() const = 0;
};

std::unique_ptr<BuildSystem> useCommands(llvm::StringRef Build,
                                         llvm::StringRef Test,
                                         llvm::StringRef Directory);

/// CMake or Meson. A copy is configured with the options of the project's build
/// folder \p Existing, if there is one. In place, that folder is used.
llvm::Expected<std::unique_ptr<BuildSystem>>
configureBuild(const Sandbox &Box, llvm::StringRef Here,
               llvm::StringRef Existing, unsigned Jobs);

/// Runs \p Build, and gives the commands with which it called the compilers.
llvm::Expected<std::vector<clang::tooling::CompileCommand>>
watchCompilers(Invocation Build, const Sandbox &Box);

/// Runs \p What, and shows the end of its output if it fails. \p Name is for
/// the message.
llvm::Expected<std::string> runStep(const Invocation &What, const Sandbox &Box,
                                    const llvm::Twine &Name);

} // namespace vacuity::prove

#endif
