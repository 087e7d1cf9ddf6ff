// The options of the commands that build and run the project's tests.

#ifndef VACUITY_TOOLS_VACUITY_PROVEOPTIONS_H
#define VACUITY_TOOLS_VACUITY_PROVEOPTIONS_H

#include "lib/prove/build/ProjectBuild.h"
#include "tools/vacuity/CommandLine.h"

namespace vacuity::gate {

struct RunOptions {
  explicit RunOptions(Subcommand &Owner) : Owner(Owner) {}

  /// \p Others are the command's own options, which may not be empty either.
  llvm::Expected<prove::RunRequest>
  request(std::vector<const Text *> Others = {});
  /// Those that say how to build and test, as words for a shell.
  std::string asTyped() const;

  Subcommand &Owner;
  List Paths{Owner, llvm::cl::Positional,
             llvm::cl::desc("[PATH...] [-- COMPILER_FLAG...]")};
  Text BuildDirectory{
      Owner, "p", llvm::cl::value_desc("BUILD_DIR"),
      llvm::cl::desc("The build whose options and flags to use")};
  Text Build{Owner, "build", llvm::cl::value_desc("COMMAND"),
             llvm::cl::desc("Build with COMMAND, and not by CMake or Meson")};
  Text Test{Owner, "test", llvm::cl::value_desc("COMMAND"),
            llvm::cl::desc("With --build: run the tests with COMMAND")};
  Switch InPlace{
      Owner, "in-place",
      llvm::cl::desc("Without namespaces: work in the project, not in a copy")};
  List AllowWrite{
      Owner, "allow-write", llvm::cl::value_desc("PATH"),
      llvm::cl::desc("Let builds and tests, broken ones too, write to PATH")};
  Switch AllowNetwork{
      Owner, "allow-network",
      llvm::cl::desc("Let tests, broken ones too, reach the network")};
  Switch NoSandbox{Owner, "no-sandbox",
                   llvm::cl::desc("Let a broken test do all that you can do")};
  Switch Verbose{Owner, "verbose",
                 llvm::cl::desc("Show each build and each run of tests")};
  List Excludes{
      Owner, "exclude", llvm::cl::value_desc("REGEX"),
      llvm::cl::desc("Leave the paths that REGEX matches as they are")};
  List ExcludedTests{Owner, "exclude-tests", llvm::cl::value_desc("REGEX"),
                     llvm::cl::desc("Leave out the entries of ctest's or "
                                    "Meson's list that REGEX matches")};
  Text CacheDirectory{
      Owner, "cache-dir", llvm::cl::value_desc("DIR"),
      llvm::cl::desc("Keep the parsed sources and the build in DIR")};
  Switch NoCache{Owner, "no-cache",
                 llvm::cl::desc("Keep nothing but the logs between runs")};
  List ExtraArgs{
      Owner, "extra-arg", llvm::cl::value_desc("FLAG"),
      llvm::cl::desc(
          "Add FLAG when the sources are read, not when they are built")};
  List QueryDriver{
      Owner, "query-driver", llvm::cl::value_desc("GLOBS"),
      llvm::cl::CommaSeparated,
      llvm::cl::desc("More compilers that may be asked for their headers")};
  Number Jobs{Owner, "j", llvm::cl::Prefix, llvm::cl::value_desc("N"),
              llvm::cl::desc("Run N jobs at a time (default: one per core)")};
  Number Timeout{Owner, "timeout", llvm::cl::value_desc("SECONDS"),
                 llvm::cl::init(1500),
                 llvm::cl::desc("The time for a test command with nothing "
                                "broken (default: 1500; 0: no limit)")};
};

} // namespace vacuity::gate

#endif
