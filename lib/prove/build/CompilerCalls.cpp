#include "lib/prove/build/CompilerCalls.h"

#include "lib/project/units/Command.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <set>
#include <sys/stat.h>

using namespace llvm;
using clang::tooling::CompileCommand;

namespace vacuity::prove {

static std::vector<CompileCommand> readCalls(const std::string &Folder) {
  std::set<std::string> Seen;
  for (const std::string &Path : entriesOf(Folder))
    Seen.insert(contentsOf(Path));
  std::vector<CompileCommand> Commands;
  for (const StringRef Call : Seen) {
    const auto [Directory, Rest] = Call.drop_back().split('\0');
    std::vector<std::string> Words;
    for (const StringRef Word : split(Rest, '\0'))
      Words.emplace_back(Word);
    for (const std::string &Word : Words)
      if (isSourceFile(Word) && sys::fs::exists(absolutePath(Word, Directory)))
        Commands.emplace_back(Directory, Word, Words, "");
  }
  return Commands;
}

Expected<CompilerCalls> watchCompilers(Invocation Build, Invocation Test,
                                       const Sandbox &Box,
                                       const ProcessLimits &TestLimits) {
  // It stands in for a compiler, notes the call, and goes on to the real one.
  constexpr StringLiteral StandIn = R"sh(#!/bin/sh
printf '%s\0' "$(pwd -P)" "${0##*/}" "$@" >"$(mktemp "${0%/*}/../calls/XXXXXX")"
PATH=${PATH#*"${0%/*}":} exec "${0##*/}" "$@"
)sh";
  const std::string Calls = Box.emptyFolder("build/calls");
  const std::string Programs = Box.emptyFolder("build/compilers");
  const std::string Path = sys::Process::GetEnv("PATH").value_or("");
  for (const StringRef Folder : split(Path, ':'))
    for (const std::string &Real : entriesOf(Folder.str()))
      if (const StringRef Name = sys::path::filename(Real);
          isCompiler(Name) && sys::fs::can_execute(Real)) {
        const std::string Program = absolutePath(Name, Programs);
        if (Error E = writeAtomically(Program, {StandIn}))
          return E;
        chmod(Program.c_str(), 0700);
      }
  Build.Environment.push_back("PATH=" + Programs + ":" + Path);
  const std::string Log = Box.Log->add("build");
  if (const Ending End = Box.build(Build, Log); !End.succeeded())
    return Box.explain(Purpose::Build,
                       "the project does not build as it is: the build " +
                           End.describe(),
                       Log);

  const size_t OfBuild = readCalls(Calls).size();
  // Whether the tests pass is for a later run to say. In the user's own tree,
  // only a build may write objects.
  Test.Environment.push_back(Build.Environment.back());
  Box.run(Box.Kind == TreeKind::Real ? Purpose::Build : Purpose::Trial, Test,
          Box.folderOfBuilds(), Box.Log->add("test"), TestLimits);
  std::vector<CompileCommand> All = readCalls(Calls);
  const bool HasMore = All.size() > OfBuild;
  return CompilerCalls{std::move(All), HasMore};
}

} // namespace vacuity::prove
