#include "lib/prove/build/ProjectBuild.h"

#include "lib/project/git/Git.h"
#include "lib/project/units/Database.h"
#include "lib/prove/build/CompilerCalls.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"
#include "lib/support/Utf8.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::CompileCommand;

namespace vacuity::prove {

/// A file that the build wrote may include sources by their paths in the copy,
/// as those of unity builds and precompiled headers do. It gets a twin that
/// includes the project's.
static std::string twinOf(StringRef Path, const Sandbox &Box,
                          StringRef BuildFolder) {
  if (!isCodeFile(Path))
    return Path.str();
  const std::string Text = contentsOf(Path);
  SmallVector<StringRef> Parts;
  StringRef(Text).split(Parts, "\"" + Box.Tree + "/");
  std::string Twin = Parts.front().str();
  for (const StringRef Part : drop_begin(Parts))
    Twin += "\"" +
            (isUnder(Box.Tree + "/" + Part.str(), BuildFolder) ? Box.Tree
                                                               : Box.Root) +
            "/" + Part.str();
  const std::string Name = (Path + ".twin" + sys::path::extension(Path)).str();
  return Twin == Text || errorToBool(writeAtomically(Name, {Twin})) ? Path.str()
                                                                    : Name;
}

/// \p Word with the paths of the copy turned into the project's, but for those
/// that only the copy has, which its build made.
static std::string inProject(StringRef Word, const Sandbox &Box,
                             StringRef BuildFolder) {
  const size_t At = Word.find(Box.Tree);
  if (At == StringRef::npos)
    return Word.str();
  if (!BuildFolder.empty() && isUnder(Word.substr(At), BuildFolder))
    return Word.take_front(At).str() +
           twinOf(Word.substr(At), Box, BuildFolder);
  const std::string Path = Box.Root + Word.substr(At + Box.Tree.size()).str();
  return sys::fs::exists(Path) ? Word.take_front(At).str() + Path : Word.str();
}

/// The sources are parsed where git and the configuration know them.
Error ProjectBuild::useCommandsOfCopy(ArrayRef<CompileCommand> Commands) {
  json::Array Entries;
  for (const CompileCommand &Command : Commands) {
    const auto Mapped = [&](StringRef Word) {
      return toUtf8(inProject(Word, *Box, System->buildFolder()));
    };
    // Meson names sources and headers by their path from the build folder.
    const auto Resolved = [&](StringRef Word) {
      const StringRef Flag = Word.starts_with("-I") ? "-I" : "";
      Word = Word.substr(Flag.size());
      if (Word.starts_with("-") || Word.empty() ||
          (Flag.empty() && !Word.starts_with("..")))
        return Mapped((Flag + Word).str());
      SmallString<256> Path(absolutePath(Word, Command.Directory));
      sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
      return Flag.str() + Mapped(Path);
    };
    json::Array Words;
    for (const std::string &Word : Command.CommandLine)
      Words.push_back(Resolved(Word));
    Entries.push_back(json::Object{{"directory", Mapped(Command.Directory)},
                                   {"file", Resolved(Command.Filename)},
                                   {"arguments", std::move(Words)}});
  }
  Req.Gate.BuildDirectory = Box->emptyFolder("database");
  return writeAtomically(
      Req.Gate.BuildDirectory + "/compile_commands.json",
      {formatv("{0}", json::Value(std::move(Entries))).str()});
}

Error ProjectBuild::findCommands(StringRef Here, StringRef Existing) {
  const std::string Given = Req.Gate.BuildDirectory;
  if (Req.Build.empty()) {
    if (Existing.empty() && !Given.empty())
      return failure("'" + Given +
                     "' is not a build folder of CMake or Meson; say how to "
                     "build and test with --build and --test");
    announce(Box->Kind == TreeKind::Copy ? "configuring a copy of the project"
             : Existing.empty() ? "configuring the project"
                                : "using the build in '" +
                                      shownPath(Existing, Box->Root) + "'");
    if (Error E = configureBuild(*Box, Here, Existing, Req.Gate.Jobs)
                      .moveInto(System))
      return E;
    if (KeptBuild *Kept = Box->kept())
      Kept->Last.BuildFolder = System->buildFolder();
    Req.Gate.BuildDirectory = Req.Gate.FixedFlags ? "" : System->buildFolder();
    if (Box->Kind != TreeKind::Copy || Req.Gate.FixedFlags)
      return Error::success();
    Expected<Database> Made = loadDatabase(System->buildFolder(), Here, {});
    return Made ? useCommandsOfCopy(Made->Commands) : Made.takeError();
  }

  const bool HasDatabase =
      expectedToOptional(loadDatabase(Given, Here, {})).has_value();
  // CMake calls its compiler by its full path, but can write a database.
  const bool MakesDatabase = !Req.Gate.FixedFlags && !HasDatabase &&
                             !Existing.empty() && Box->Kind != TreeKind::Copy;
  if (MakesDatabase) {
    if (Error E =
            configureBuild(*Box, Here, Existing, Req.Gate.Jobs).takeError())
      return E;
    Req.Gate.BuildDirectory = Existing;
  }
  const bool KnowsFlags =
      Req.Gate.FixedFlags || !Given.empty() || HasDatabase || MakesDatabase;
  // The user's command may not know that an object depends on a header.
  if (!KnowsFlags || !Req.Walls.InPlace)
    Box->touchSources();
  const std::string Directory = Box->inside(Here);
  if (const std::error_code Code = sys::fs::create_directories(Directory))
    return failure("cannot create '" + Directory + "': " + Code.message());
  System = useCommands(Req.Build, Req.Test, Directory);
  if (KnowsFlags)
    return Error::success();
  announce("building once, to learn the compiler's flags");
  auto Seen =
      watchCompilers(System->buildCommand(), shellCommand(Req.Test, Directory),
                     *Box, {double(Req.Seconds)});
  WasBuilt = true;
  if (!Seen)
    return Seen.takeError();
  if (Seen->Commands.empty())
    return failure("there is no compilation database, and the build called no "
                   "compiler through PATH; name the database's folder with -p, "
                   "or give the compiler's flags after '--'");
  // Otherwise each trial would compile the tests again.
  if (Seen->IncludeTestCommand)
    System = useCommands("(" + Req.Build + "\n) && (" + Req.Test + "\n)",
                         Req.Test, Directory);
  return useCommandsOfCopy(Seen->Commands);
}

Expected<std::unique_ptr<ProjectBuild>> ProjectBuild::open(RunRequest Req) {
  if (Req.Build.empty() != Req.Test.empty())
    return failure("--build and --test go together; give both, or neither for "
                   "CMake or Meson");
  if (!Req.Test.empty() && !Req.ExcludedTests.empty())
    return failure("--exclude-tests leaves out entries of ctest's or Meson's "
                   "list, so it cannot go with --test");
  // Nothing says where the user's command puts what it builds.
  if (!Req.Build.empty())
    Req.Walls.KeptBuilds.clear();
  Req.Walls.Parses = Req.Gate.CacheDirectory;
  Req.Gate.Verbose = Req.Walls.IsVerbose;
  SmallString<256> Here;
  if (const std::error_code Code = sys::fs::real_path(".", Here))
    return failure("cannot find the working directory: " + Code.message());
  for (const std::string &Path : Req.Gate.Paths)
    if (!sys::fs::exists(Path))
      return failure("cannot read '" + Path + "': there is no such file");
  const std::string Root = findRepository(Here).value_or(Here.c_str());

  auto Work = std::make_unique<ProjectBuild>();
  Work->Req = std::move(Req);
  const std::string Existing =
      findBuildFolder(Work->Req.Gate.BuildDirectory, Here, Root);
  if (Error E =
          Sandbox::open(Root, Existing, Work->Req.Walls).moveInto(Work->Box))
    return E;
  if (Error E = Work->findCommands(Here, Existing))
    return E;
  if (Error E = Workspace::open(Work->Req.Gate).moveInto(Work->WS)) {
    // The database of a copy is ours, so it is the copy that is at fault.
    const std::string Why = toString(std::move(E));
    return failure(Why + (StringRef(Why).contains("compilation database")
                              ? Work->Box->adviceOnCopy()
                              : ""));
  }
  if (Work->WS->Proj.Root != Root)
    return failure("the sources are in '" + Work->WS->Proj.Root +
                   "'; run the command there");
  return Work;
}

std::string ProjectBuild::pathOf(StringRef File) const {
  return pathOfShown(File, Box->Root);
}

const SourceText &ProjectBuild::source(const std::string &File) {
  auto Known = Sources.find(File);
  if (Known == Sources.end())
    Known = Sources.try_emplace(File, contentsOf(pathOf(File))).first;
  return Known->second;
}

Error ProjectBuild::write(const std::string &File, StringRef Text) {
  // Outside a copy, this is the last chance to read it.
  source(File);
  return Box->write(pathOf(File), Text);
}

Ending ProjectBuild::build() {
  Invocation Build = System->buildCommand();
  // The compiler's errors are read.
  Build.Environment.emplace_back("LANGUAGE=C");
  WasBuilt = true;
  BuildLog = Box->Log->add("build");
  Box->beforeCompiling();
  return Box->build(Build, BuildLog);
}

Error ProjectBuild::buildOrFail() {
  const Ending End = build();
  return End.succeeded()
             ? SignalGuard::check()
             : Box->explain(Purpose::Build,
                            "the project does not build as it is: the build " +
                                End.describe(),
                            BuildLog);
}

Expected<std::vector<TestCommand>> ProjectBuild::testCommands() {
  const std::vector<Regex> Patterns(Req.ExcludedTests.begin(),
                                    Req.ExcludedTests.end());
  Expected<std::vector<TestCommand>> Commands =
      System->testCommands([&](StringRef Name) {
        const bool Matches = any_of(
            Patterns, [&](const Regex &Each) { return Each.match(Name); });
        if (Matches)
          ExcludedTests.push_back("'" + Name.str() + "'");
        return Matches;
      });
  if (!Commands)
    return Commands;
  if (!Patterns.empty() && ExcludedTests.empty())
    announce("note: --exclude-tests leaves nothing out: it matches no entry of "
             "the runner's list, or only fixtures that other tests require");
  if (all_of(*Commands, [](const TestCommand &C) { return C.IsDisabled; }))
    return failure(
        ExcludedTests.empty()
            ? "the build lists no tests to run; turn them on in a build folder "
              "and name it with -p, or, if it makes test programs without "
              "listing them, give --build and --test"
            : "--exclude-tests leaves no test to run");
  return Commands;
}

Error ProjectBuild::explainFailure(const TestCommand &Command,
                                   const std::string &Message, StringRef Log) {
  announce("building and testing without probes, to find the cause");
  if (Error E = Box->restore())
    return E;
  const std::string Plain = Box->Log->add("test");
  if (!build().succeeded() ||
      !Command.passes(Box->run(Purpose::Trial, Command.Run,
                               Box->emptyFolder("plain"), Plain,
                               {double(Req.Seconds)}),
                      Plain))
    return failure(
        toString(Box->explain(Purpose::Trial, Message, Log)) +
        (Req.Test.empty() ? "; --exclude-tests REGEX leaves a test out" : ""));
  return failure(
      Message + Box->Log->showCause(Log) +
      "; it passes without the probes, so it is flaky, or depends on "
      "timing or on undefined behaviour; --exclude REGEX keeps probes out of a "
      "file");
}

Error ProjectBuild::close() {
  if (Error E = Box->restore())
    return preferred(Box->close(), std::move(E));
  if (!Box->exposesBuild() || !WasBuilt)
    return Box->close();
  announce(
      SignalGuard::isInterrupted()
          ? "note: your programs may hold probes until you build them again"
          : "building the project as it was");
  Error Unbuilt =
      SignalGuard::isInterrupted() ? Error::success() : buildOrFail();
  return preferred(std::move(Unbuilt), Box->close());
}

/// Gives the last of two errors, and shows the first if it says something else.
Error ProjectBuild::preferred(Error First, Error Last) {
  if (!Last)
    return First;
  const std::string Shown = toString(std::move(First));
  const std::string Given = toString(std::move(Last));
  if (!Shown.empty() && Shown != Given)
    announce("error: " + Shown);
  return failure(Given);
}

Expected<std::string> ProjectBuild::diff(StringRef Old, StringRef New,
                                         unsigned ContextLines) const {
  const std::string Folder = Box->emptyFolder("diff");
  if (Error E = joinErrors(writeAtomically(Folder + "/old", {Old}),
                           writeAtomically(Folder + "/new", {New})))
    return E;
  // Its status is 1 if they differ.
  const std::string Unified = "-U" + utostr(ContextLines);
  Error Status =
      git(Folder, {"diff", "--no-index", "--no-color", "--no-ext-diff",
                   "--text", "--no-textconv", "--inter-hunk-context=0", Unified,
                   "--output=hunks", "old", "new"})
          .takeError();
  const std::string Text = contentsOf(Folder + "/hunks");
  if (Status && Text.empty())
    return Status;
  consumeError(std::move(Status));
  return StringRef(Text).substr(Text.find("\n@@ ")).substr(1).str();
}

report::Progress beginStep(const Twine &Step, size_t Total) {
  if (Total != 0 && !SignalGuard::isInterrupted())
    announce(Step);
  return {Total, report::Progress::InLog::NowAndThen};
}

} // namespace vacuity::prove
