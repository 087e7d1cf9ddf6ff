// Configures and builds with CMake.

#include "lib/catalog/BuildTools.h"
#include "lib/prove/build/Generated.h"
#include "lib/support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace vacuity::prove {
namespace {

struct CacheEntry {
  std::string Type;
  std::string Value;
};
using Cache = std::map<std::string, CacheEntry>;

class CMake : public BuildSystem, BuildSettings {
public:
  explicit CMake(BuildSettings Settings) : BuildSettings(std::move(Settings)) {}

  Error configure();
  std::string buildFolder() const override { return Folder; }
  Invocation buildCommand() const override;
  Expected<std::vector<TestCommand>>
  testCommands(TestExclusion IsExcluded) const override {
    return listCTests(ctest(), Box, IsExcluded);
  }
  std::optional<Invocation>
  wholeSuite(ArrayRef<std::string> Choices) const override {
    Invocation Suite = ctest();
    if (!Choices.empty())
      append_values(Suite.Words, "-I", "0,0,0" + join(Choices, ""));
    return Suite;
  }

private:
  Invocation ctest() const;
  Expected<Invocation> configureCommand() const;
  void addOptionsOfExisting(std::vector<std::string> &Words) const;
  std::vector<std::vector<std::string>> environmentsOfPresets() const;

  /// The user's, until the folder is configured.
  Cache Entries;
  /// A preset's, if the build needs it.
  std::vector<std::string> Environment;
};

} // namespace

static Cache readCache(StringRef Folder) {
  Cache Entries;
  const std::string Text = contentsOf(Folder.str() + "/CMakeCache.txt");
  for (const StringRef Line : split(Text, '\n'))
    if (const auto [Key, Value] = Line.rtrim('\r').split('=');
        Key.contains(':') && !Line.starts_with("//") && !Line.starts_with("#"))
      Entries[Key.rsplit(':').first.trim('"').str()] = {
          Key.rsplit(':').second.str(), Value.str()};
  return Entries;
}

static std::string valueOf(const Cache &Entries, const std::string &Name) {
  const auto Found = Entries.find(Name);
  return Found == Entries.end() ? "" : Found->second.Value;
}

std::string sourceOfCMakeBuild(StringRef Folder) {
  return valueOf(readCache(Folder), "CMAKE_HOME_DIRECTORY");
}

/// What `cmake --build` builds by default. Empty if the generator has only one.
static std::string configurationOf(const Cache &Entries) {
  if (valueOf(Entries, "CMAKE_GENERATOR") != "Ninja Multi-Config")
    return "";
  const std::string Default = valueOf(Entries, "CMAKE_DEFAULT_BUILD_TYPE");
  const std::string All = valueOf(Entries, "CMAKE_CONFIGURATION_TYPES");
  return Default.empty() ? All.substr(0, All.find(';')) : Default;
}

static bool runsLinters(const std::string &Folder) {
  std::error_code Code;
  for (sys::fs::recursive_directory_iterator At(Folder, Code, false), End;
       At != End && !Code; At.increment(Code))
    if (const StringRef Path = At->path();
        (Path.ends_with(".ninja") || Path.ends_with("/build.make")) &&
        StringRef(contentsOf(Path)).contains("__run_co_compile"))
      return true;
  return false;
}

/// For CMAKE_PROJECT_INCLUDE. It takes the linters off every target.
static constexpr StringLiteral WithoutLinters = R"cmake(
foreach(vacuity_file IN LISTS VACUITY_PROJECT_INCLUDE)
  include("${vacuity_file}")
endforeach()
if(CMAKE_VERSION VERSION_LESS 3.19 OR COMMAND vacuity_drop_linters)
  return()
endif()
function(vacuity_drop_linters folder)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(linter IN LISTS vacuity_linters)
    set_property(TARGET ${targets} PROPERTY C_${linter})
    set_property(TARGET ${targets} PROPERTY CXX_${linter})
  endforeach()
  get_property(subfolders DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    vacuity_drop_linters("${subfolder}")
  endforeach()
endfunction()
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL vacuity_drop_linters "${CMAKE_SOURCE_DIR}")
)cmake";

void CMake::addOptionsOfExisting(std::vector<std::string> &Words) const {
  for (const auto &[Name, Entry] : Entries) {
    if (!is_contained<StringRef>(
            {"BOOL", "STRING", "PATH", "FILEPATH", "UNINITIALIZED"},
            Entry.Type) ||
        (Entry.Type == "PATH" && Entry.Value.empty()))
      continue;
    // Of what lies in the old build, the new one may only read some things.
    const std::string Value = inCopy(Entry.Value);
    if (!StringRef(Value).contains(Folder))
      Words.push_back(formatv("-D{0}:{1}={2}", Name, Entry.Type, Value));
    else if (Name == "CMAKE_TOOLCHAIN_FILE" || Name == "CMAKE_PREFIX_PATH")
      Words.push_back(formatv("-D{0}:{1}={2}", Name, Entry.Type, Entry.Value));
  }
  // What was fetched once is not fetched again.
  for (const std::string &Path : entriesOf(Existing + "/_deps"))
    if (StringRef Name = sys::path::filename(Path); Name.consume_back("-src"))
      Words.push_back("-DFETCHCONTENT_SOURCE_DIR_" + Name.upper() + "=" + Path);
}

Expected<Invocation> CMake::configureCommand() const {
  const std::string Generator = valueOf(Entries, "CMAKE_GENERATOR");
  Invocation Step{{"cmake", "-S", Source, "-B", Folder}, Source};
  if (Folder == Existing) {
    // Other spellings of its paths would make all of the build out of date.
    Step.Words = {"cmake",
                  "-S",
                  valueOf(Entries, "CMAKE_HOME_DIRECTORY"),
                  "-B",
                  valueOf(Entries, "CMAKE_CACHEFILE_DIR"),
                  "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"};
    // The build itself knows whether it has to be generated again.
    if (sys::fs::exists(Folder + "/compile_commands.json") &&
        (Box.Kind == TreeKind::Real || !runsLinters(Folder))) {
      const std::string Configuration = configurationOf(Entries);
      Step.Words = {"cmake", "--build", Folder, "--target",
                    Generator == "Ninja" ? "build.ninja"
                    : Configuration.empty()
                        ? "cmake_check_build_system"
                        : "build-" + Configuration + ".ninja"};
      return Step;
    }
    // The user's cache keeps what it is given.
    if (Box.Kind == TreeKind::Real)
      return Step;
    Step.Words.emplace_back("-DFETCHCONTENT_UPDATES_DISCONNECTED=ON");
  } else if (!Existing.empty()) {
    Step.Words.push_back("-G" + Generator);
    addOptionsOfExisting(Step.Words);
  } else if (!sys::Process::GetEnv("CMAKE_GENERATOR") &&
             sys::findProgramByName("ninja")) {
    Step.Words.emplace_back("-GNinja");
  }
  // The build depends on it, so it has to keep its place and its age.
  const std::string Script = Box.lastingFolder() + "/without-linters.cmake";
  if (!sys::fs::exists(Script))
    if (Error E = writeAtomically(Script, {"set(vacuity_linters ", CMakeLinters,
                                           ")", WithoutLinters}))
      return E;
  const std::string Included = valueOf(Entries, "CMAKE_PROJECT_INCLUDE");
  append_values(Step.Words, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                "-DCMAKE_PROJECT_INCLUDE=" + Script,
                "-DVACUITY_PROJECT_INCLUDE=" +
                    (Included == Script
                         ? valueOf(Entries, "VACUITY_PROJECT_INCLUDE")
                         : Included));
  return Step;
}

/// The cache does not say which preset made it. So these are the environments
/// of all whose variables it has, with the likeliest first.
std::vector<std::vector<std::string>> CMake::environmentsOfPresets() const {
  const std::string Home = valueOf(Entries, "CMAKE_HOME_DIRECTORY");
  const auto Ask = [&](std::vector<std::string> Words) {
    const std::string Log = Box.Log->add("presets");
    return Box.build({std::move(Words), Home}, Log).succeeded()
               ? contentsOf(Log)
               : "";
  };
  if (!sys::fs::exists(Home + "/CMakePresets.json") &&
      !sys::fs::exists(Home + "/CMakeUserPresets.json"))
    return {};
  std::vector<std::pair<int, std::vector<std::string>>> Fitting;
  const std::string List = Ask({"cmake", "--list-presets"});
  for (StringRef Listed : split(List, '\n')) {
    if (!Listed.consume_front("  \""))
      continue;
    const StringRef Preset = Listed.split('"').first;
    const std::string Shown = Ask({"cmake", "--preset", Preset.str(), "-N"});
    int Likeness = Preset == sys::path::filename(Existing) ? 1000 : 0;
    std::vector<std::string> Variables;
    bool IsEnvironment = false;
    for (StringRef Line : split(Shown, '\n')) {
      IsEnvironment |= Line.starts_with("Preset environment");
      if (!Line.consume_front("  ") || !Line.consume_back("\""))
        continue;
      const auto [Name, Value] = Line.split("=\"");
      if (IsEnvironment)
        Variables.push_back((Name + "=" + Value).str());
      else
        Likeness +=
            valueOf(Entries, Name.split(':').first.str()) == Value ? 1 : -1;
    }
    if (!Variables.empty() && Likeness >= 0)
      Fitting.emplace_back(-Likeness, std::move(Variables));
  }
  stable_sort(Fitting, less_first());
  const auto Environments = make_second_range(Fitting);
  return {Environments.begin(), Environments.end()};
}

Error CMake::configure() {
  Entries = Existing.empty() ? Cache() : readCache(Existing);
  Expected<Invocation> Step = configureCommand();
  if (!Step)
    return Step.takeError();
  const std::string Log = Box.Log->add("cmake");
  const Ending End = Box.build(*Step, Log);
  const auto WorksWith = [&](const std::vector<std::string> &Variables) {
    if (Folder != Existing)
      removeTree(Folder);
    Step->Environment = Environment = Variables;
    return Box.build(*Step, Box.Log->add("cmake")).succeeded();
  };
  if (!End.succeeded() && none_of(environmentsOfPresets(), WorksWith))
    return Box.explain(
        Purpose::Build,
        "'cmake' " + End.describe() +
            (Existing.empty()
                 ? " as it configures the project; configure a build "
                   "folder as the project needs, and name it with -p"
                 : " as it configures the project"),
        Log);
  Entries = readCache(Folder);
  return Error::success();
}

Invocation CMake::buildCommand() const {
  Invocation Build{
      {"cmake", "--build", Folder, "-j", Jobs}, Folder, Environment};
  if (const std::string Configuration = configurationOf(Entries);
      !Configuration.empty())
    append_values(Build.Words, "--config", Configuration);
  // One build is to show all that does not compile.
  const bool IsNinja =
      StringRef(valueOf(Entries, "CMAKE_GENERATOR")).contains("Ninja");
  append_values(Build.Words, "--", IsNinja ? "-k0" : "-k");
  return Build;
}

Invocation CMake::ctest() const {
  Invocation CTest{{"ctest"}, Folder, Environment};
  if (const std::string Configuration = configurationOf(Entries);
      !Configuration.empty())
    append_values(CTest.Words, "-C", Configuration);
  return CTest;
}

Expected<std::unique_ptr<BuildSystem>> configureCMake(BuildSettings Settings) {
  auto Made = std::make_unique<CMake>(std::move(Settings));
  if (Error E = Made->configure())
    return E;
  return Made;
}

} // namespace vacuity::prove
