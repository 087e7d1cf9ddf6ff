#include "lib/prove/run/BuildSystem.h"

#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Nesting.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

#include <set>

using namespace llvm;
using clang::tooling::CompileCommand;

namespace vacuity::prove {

Expected<std::string> runStep(const Invocation &What, const Sandbox &Box,
                              const Twine &Name) {
  const std::string Log = Box.Scratch + "/step.log";
  const Ending End =
      runProcess(withTemporaryFolder(What, Box.emptyFolder("tmp")), Log);
  if (End.succeeded())
    return contentsOf(Log);
  if (End.How != Ending::Interrupted)
    showEndOfLog(Log);
  return failure(Name + " " + End.describe());
}

static std::vector<std::string> stringsOf(const json::Value *List) {
  std::vector<std::string> Strings;
  if (const json::Array *Items = List ? List->getAsArray() : nullptr)
    for (const json::Value &Item : *Items)
      Strings.emplace_back(Item.getAsString().value_or(""));
  return Strings;
}

static std::vector<const json::Object *> objectsOf(const json::Value *List) {
  std::vector<const json::Object *> Objects;
  if (const json::Array *Items = List ? List->getAsArray() : nullptr)
    for (const json::Value &Item : *Items)
      if (Item.getAsObject())
        Objects.push_back(Item.getAsObject());
  return Objects;
}

/// \p Value with each path in the project turned into one in the copy.
static std::string inCopy(StringRef Value, const Sandbox &Box) {
  SmallVector<StringRef> Parts;
  Value.split(Parts, Box.Root + "/");
  return Value == Box.Root ? Box.Tree : join(Parts, Box.Tree + "/");
}

namespace {

struct UsersCommands : BuildSystem {
  Invocation buildCommand() const override { return Build; }
  Expected<std::vector<TestCommand>> testCommands() const override {
    return std::vector<TestCommand>{{Test.Words.back(), Test}};
  }

  Invocation Build;
  Invocation Test;
};

struct Generated : BuildSystem {
  Generated(const Sandbox &Box, StringRef Folder, unsigned Jobs)
      : Box(Box), Folder(Folder), Jobs(utostr(Jobs)) {}
  std::string buildFolder() const override { return Folder; }

  const Sandbox &Box;
  std::string Folder;
  std::string Jobs;
};

struct CMake : Generated {
  using Generated::Generated;
  Error configure(StringRef Source, StringRef Existing);
  Invocation buildCommand() const override;
  Expected<std::vector<TestCommand>> testCommands() const override;
};

struct Meson : Generated {
  using Generated::Generated;
  Error configure(StringRef Source, StringRef Existing);
  Invocation buildCommand() const override {
    return {{"ninja", "-k0", "-j" + Jobs, "all", "meson-test-prereq"}, Folder};
  }
  Expected<std::vector<TestCommand>> testCommands() const override;
};

} // namespace

static std::string cacheEntry(StringRef Folder, StringRef Name) {
  const std::string Cache = contentsOf(Folder.str() + "/CMakeCache.txt");
  for (const StringRef Line : split(Cache, '\n'))
    if (Line.split(':').first == Name)
      return Line.split('=').second.rtrim('\r').str();
  return "";
}

Error CMake::configure(StringRef Source, StringRef Existing) {
  Invocation Step{{"cmake", "-S", Source.str(), "-B", Folder}, Box.Tree};
  if (sys::findProgramByName("ninja"))
    Step.Words.emplace_back("-GNinja");
  const std::string Cache =
      Existing.empty() ? "" : contentsOf(Existing.str() + "/CMakeCache.txt");
  for (const StringRef Line : split(Cache, '\n')) {
    const auto [Key, Value] = Line.rtrim('\r').split('=');
    const auto [Name, Type] = Key.split(':');
    if (!is_contained<StringRef>(
            {"BOOL", "STRING", "PATH", "FILEPATH", "UNINITIALIZED"}, Type) ||
        Line.starts_with("//") || Line.starts_with("#") ||
        Name == "CMAKE_MAKE_PROGRAM" || (Type == "PATH" && Value.empty()))
      continue;
    // Of what lies in the old build, the new one may only read some things.
    if (!Value.contains(Existing))
      Step.Words.push_back(("-D" + Key + "=" + inCopy(Value, Box)).str());
    else if (Name == "CMAKE_TOOLCHAIN_FILE" || Name == "CMAKE_PREFIX_PATH")
      Step.Words.push_back("-D" + Line.str());
  }
  // What was fetched once is not fetched again.
  std::error_code Code;
  if (!Existing.empty())
    for (sys::fs::directory_iterator At(Existing + "/_deps", Code), End;
         At != End && !Code; At.increment(Code))
      if (StringRef Name = sys::path::filename(At->path());
          Name.consume_back("-src"))
        Step.Words.push_back("-DFETCHCONTENT_SOURCE_DIR_" + Name.upper() + "=" +
                             At->path());
  Step.Words.emplace_back("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  return runStep(Step, Box, "'cmake', which configures the copy,").takeError();
}

Invocation CMake::buildCommand() const {
  // One build is to show all that does not compile.
  Invocation Build{{"cmake", "--build", Folder, "-j", Jobs}, Folder};
  const std::string Generator = cacheEntry(Folder, "CMAKE_GENERATOR");
  if (Generator == "Ninja" || Generator == "Unix Makefiles")
    Build.Words.insert(Build.Words.end(),
                       {"--", Generator == "Ninja" ? "-k0" : "-k"});
  return Build;
}

Expected<std::vector<TestCommand>> CMake::testCommands() const {
  Expected<std::string> Text =
      runStep({{"ctest", "--show-only=json-v1"}, Folder}, Box, "'ctest'");
  if (!Text)
    return Text.takeError();
  Expected<json::Value> List =
      parseJson(StringRef(*Text).drop_until([](char C) { return C == '{'; }));
  if (!List)
    return failure("cannot read ctest's list of tests: " +
                   toString(List.takeError()));

  std::vector<TestCommand> Commands;
  const json::Object *Top = List->getAsObject();
  for (const auto &[I, Test] :
       enumerate(objectsOf(Top ? Top->get("tests") : nullptr))) {
    const std::string Number = utostr(I + 1);
    TestCommand Command{Test->getString("name").value_or("").str(),
                        {stringsOf(Test->get("command")), Folder},
                        Invocation{{"ctest", "--output-on-failure", "-I",
                                    join_items(",", Number, Number)},
                                   Folder}};
    bool IsPlain = !Command.Run.Words.empty();
    bool IsDisabled = false;
    for (const json::Object *Property : objectsOf(Test->get("properties"))) {
      const StringRef Name = Property->getString("name").value_or("");
      if (Name == "WORKING_DIRECTORY")
        Command.Run.Directory = Property->getString("value").value_or(Folder);
      else if (Name == "ENVIRONMENT")
        Command.Run.Environment = stringsOf(Property->get("value"));
      else if (Name == "DISABLED")
        IsDisabled = Property->getBoolean("value").value_or(false);
      else if (Name == "RUN_SERIAL" || Name == "RESOURCE_LOCK")
        Command.MustRunAlone = true;
      else
        IsPlain &= is_contained<StringRef>(
            {"TIMEOUT", "LABELS", "COST", "PROCESSORS", "DEPENDS",
             "DEF_SOURCE_LINE", "SKIP_REGULAR_EXPRESSION", "SKIP_RETURN_CODE"},
            Name);
    }
    if (!IsPlain) {
      Command.Run = *std::exchange(Command.ByRunner, std::nullopt);
      Command.MustRunAlone = true;
    }
    if (!IsDisabled)
      Commands.push_back(std::move(Command));
  }
  return Commands;
}

static json::Value mesonInfo(StringRef Folder, StringRef Name) {
  return expectedToOptional(
             parseJson(contentsOf((Folder + "/meson-info/" + Name).str())))
      .value_or(nullptr);
}

/// What \p Value has under \p Keys, each within the one before.
static const json::Value *lookUp(const json::Value &Value,
                                 ArrayRef<StringRef> Keys) {
  const json::Value *At = &Value;
  for (const StringRef Key : Keys)
    At = At && At->getAsObject() ? At->getAsObject()->get(Key) : nullptr;
  return At;
}

Error Meson::configure(StringRef Source, StringRef Existing) {
  Invocation Step{{"meson", "setup", Folder, Source.str()}, Box.Tree};
  if (!Existing.empty()) {
    const std::string Given =
        contentsOf(Existing.str() + "/meson-private/cmd_line.txt");
    for (const StringRef Line :
         split(StringRef(Given).split("[properties]").first, '\n'))
      if (const auto [Name, Value] = Line.split(" = "); Name != Line)
        Step.Words.push_back("-D" + Name.str() + "=" + inCopy(Value, Box));
    const json::Value Compilers = mesonInfo(Existing, "intro-compilers.json");
    for (const auto &[Language, Variable] :
         {std::pair("c", "CC="), {"cpp", "CXX="}})
      if (const auto *Words = lookUp(Compilers, {"host", Language, "exelist"}))
        Step.Environment.push_back(Variable + join(stringsOf(Words), " "));
  }
  return runStep(Step, Box, "'meson setup', which configures the copy,")
      .takeError();
}

Expected<std::vector<TestCommand>> Meson::testCommands() const {
  const json::Value List = mesonInfo(Folder, "intro-tests.json");
  std::vector<TestCommand> Commands;
  for (const json::Object *Test : objectsOf(&List)) {
    const std::string Name = Test->getString("name").value_or("").str();
    TestCommand Command{
        Name,
        {stringsOf(Test->get("cmd")),
         Test->getString("workdir").value_or(Folder).str()},
        Invocation{{"meson", "test", "--no-rebuild", "--print-errorlogs", Name},
                   Folder},
        !Test->getBoolean("is_parallel").value_or(true)};
    if (const json::Object *Variables = Test->getObject("env"))
      for (const auto &[Variable, Value] : *Variables)
        Command.Run.Environment.push_back(
            Variable.str() + "=" + Value.getAsString().value_or("").str());
    if (Command.Run.Words.empty() || Test->getString("protocol") == "tap") {
      Command.Run = *std::exchange(Command.ByRunner, std::nullopt);
      Command.MustRunAlone = true;
    }
    Commands.push_back(std::move(Command));
  }
  return Commands;
}

std::unique_ptr<BuildSystem> useCommands(StringRef Build, StringRef Test,
                                         StringRef Directory) {
  auto System = std::make_unique<UsersCommands>();
  System->Build = shellCommand(Build, Directory);
  System->Test = shellCommand(Test, Directory);
  return System;
}

template <class System>
static Expected<std::unique_ptr<BuildSystem>>
setUp(const Sandbox &Box, StringRef Source, StringRef Existing, unsigned Jobs) {
  if (Box.InPlace)
    return std::make_unique<System>(Box, Existing, Jobs);
  Source = Source.rtrim('/');
  const std::string Real = realPath(*vfs::getRealFileSystem(), Source);
  if (!isUnder(Real, Box.Root))
    return failure("the build in '" + Existing + "' is of the sources in '" +
                   Source + "'; configure one for '" + Box.Root +
                   "', and name it with -p");
  // Tests may find their data by a path from the build folder.
  std::string Folder = Box.inside(
      isUnder(Existing, Box.Root) && Existing != Real ? Existing.str()
                                                      : Real + "/build");
  while (sys::fs::exists(Folder))
    Folder += "-vacuity";
  auto Made = std::make_unique<System>(Box, Folder, Jobs);
  if (Error E = Made->configure(Box.inside(Real), Existing))
    return E;
  return Made;
}

Expected<std::unique_ptr<BuildSystem>> configureBuild(const Sandbox &Box,
                                                      StringRef Here,
                                                      StringRef Existing,
                                                      unsigned Jobs) {
  if (!Existing.empty()) {
    if (const std::string Source = cacheEntry(Existing, "CMAKE_HOME_DIRECTORY");
        !Source.empty())
      return setUp<CMake>(Box, Source, Existing, Jobs);
    const json::Value Info = mesonInfo(Existing, "meson-info.json");
    if (const json::Value *Source = lookUp(Info, {"directories", "source"}))
      return setUp<Meson>(Box, Source->getAsString().value_or(""), Existing,
                          Jobs);
  }
  if (Box.InPlace)
    return failure("--in-place found no build of CMake or Meson to use; name "
                   "its folder with -p, or give --build and --test");
  for (const StringRef Source : {StringRef(Box.Root), Here}) {
    if (sys::fs::exists(Source + "/CMakeLists.txt"))
      return setUp<CMake>(Box, Source, "", Jobs);
    if (sys::fs::exists(Source + "/meson.build"))
      return setUp<Meson>(Box, Source, "", Jobs);
  }
  return failure("there is no CMakeLists.txt or meson.build in '" + Box.Root +
                 "'; say how to build and test with --build and --test");
}

Expected<std::vector<CompileCommand>> watchCompilers(Invocation Build,
                                                     const Sandbox &Box) {
  // It stands in for a compiler, notes the call, and goes on to the real one.
  constexpr StringLiteral StandIn = R"sh(#!/bin/sh
printf '%s\0' "$(pwd -P)" "${0##*/}" "$@" >"$(mktemp "${0%/*}/../calls/XXXXXX")"
PATH=${PATH#*"${0%/*}":} exec "${0##*/}" "$@"
)sh";
  const std::string Calls = Box.emptyFolder("calls");
  const std::string Programs = Box.emptyFolder("compilers");
  const std::string Path = sys::Process::GetEnv("PATH").value_or("");
  const Regex Compiler(
      "^(cc|c\\+\\+|gcc|g\\+\\+|clang|clang\\+\\+)(-[0-9]+)?$");
  std::error_code Code;
  for (const StringRef Folder : split(Path, ':'))
    for (sys::fs::directory_iterator At(Folder, Code), End; At != End && !Code;
         At.increment(Code))
      if (const StringRef Name = sys::path::filename(At->path());
          Compiler.match(Name)) {
        const std::string Program = absolutePath(Name, Programs);
        if (Error E = writeAtomically(Program, {StandIn}))
          return E;
        Code = sys::fs::setPermissions(Program, sys::fs::owner_all);
      }
  Build.Environment.push_back("PATH=" + Programs + ":" + Path);
  if (Error E = runStep(Build, Box, "the build").takeError())
    return E;

  std::set<std::string> Seen;
  for (sys::fs::directory_iterator At(Calls, Code), End; At != End && !Code;
       At.increment(Code))
    Seen.insert(contentsOf(At->path()));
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

} // namespace vacuity::prove
