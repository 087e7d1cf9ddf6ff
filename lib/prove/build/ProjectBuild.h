// What `prove` and `pin` work with: the project, a tree in which to rewrite it,
// and its build.

#ifndef VACUITY_LIB_PROVE_BUILD_PROJECTBUILD_H
#define VACUITY_LIB_PROVE_BUILD_PROJECTBUILD_H

#include "lib/project/units/Workspace.h"
#include "lib/prove/build/BuildSystem.h"
#include "lib/prove/evidence/SourceText.h"
#include "lib/report/Progress.h"

namespace vacuity::prove {

struct RunRequest {
  /// The paths, the base, the database, the baseline, the shard and the jobs.
  Request Gate;
  /// Both are empty for CMake or Meson.
  std::string Build;
  std::string Test;
  SandboxRequest Walls;
  /// For a test command with nothing broken. Zero is no limit.
  unsigned Seconds = 0;
  unsigned Mebibytes = 0;
  /// Regular expressions for the entries of the runner's list to leave out.
  std::vector<std::string> ExcludedTests = {};
};

/// Files go by the names that a report gives them.
class ProjectBuild {
public:
  static llvm::Expected<std::unique_ptr<ProjectBuild>> open(RunRequest Req);

  std::string pathOf(llvm::StringRef File) const;
  const SourceText &source(const std::string &File);
  llvm::Error write(const std::string &File, llvm::StringRef Text);

  /// The output is in BuildLog.
  Ending build();
  /// Builds, and makes an error of a failure.
  llvm::Error buildOrFail();
  /// Lists the commands that test the build, and fails if none is to run.
  llvm::Expected<std::vector<TestCommand>> testCommands();
  /// For a command that fails with nothing broken: tries it without the probes,
  /// and adds what may help to \p Message. The run cannot go on after it.
  llvm::Error explainFailure(const TestCommand &Command,
                             const std::string &Message, llvm::StringRef Log);
  /// Leaves the sandbox. If a build could write among the user's files, it
  /// first builds the project as it was.
  llvm::Error close();
  /// Closes, and gives \p Result unless that fails.
  template <class T> llvm::Expected<T> closeWith(llvm::Expected<T> Result) {
    llvm::Error Closed = close();
    if (!Closed)
      return Result;
    return preferred(Result.takeError(), std::move(Closed));
  }

  /// The hunks of `git diff` from one text to another.
  llvm::Expected<std::string> diff(llvm::StringRef Old, llvm::StringRef New,
                                   unsigned ContextLines) const;

  RunRequest Req;
  std::unique_ptr<Sandbox> Box;
  std::unique_ptr<BuildSystem> System;
  std::unique_ptr<Workspace> WS;
  bool WasBuilt = false;
  std::string BuildLog;
  /// Of the first build that failed with probes.
  std::string RefusalLog;
  /// The entries of the runner's list that are left out.
  std::vector<std::string> ExcludedTests;

private:
  static llvm::Error preferred(llvm::Error First, llvm::Error Last);
  llvm::Error findCommands(llvm::StringRef Here, llvm::StringRef Existing);
  llvm::Error
  useCommandsOfCopy(llvm::ArrayRef<clang::tooling::CompileCommand> Commands);

  std::map<std::string, SourceText> Sources;
};

/// Says what the run does next, if there is anything, and then how far it is.
report::Progress beginStep(const llvm::Twine &Step, size_t Total);

} // namespace vacuity::prove

#endif
