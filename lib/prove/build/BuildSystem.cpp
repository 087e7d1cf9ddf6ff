#include "lib/prove/build/BuildSystem.h"

#include "lib/project/units/Database.h"
#include "lib/prove/build/Generated.h"
#include "lib/support/Failure.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace vacuity::prove {

Expected<std::string> runStep(const Invocation &What, const Sandbox &Box,
                              StringRef Name) {
  const std::string Log = Box.Log->add(Name.split(' ').first);
  const Ending End = Box.build(What, Log);
  if (End.succeeded())
    return contentsOf(Log);
  return Box.explain(Purpose::Build, "'" + Name + "' " + End.describe(), Log);
}

std::vector<std::string> stringsOf(const json::Value *List) {
  std::vector<std::string> Strings;
  if (const json::Array *Items = List ? List->getAsArray() : nullptr)
    for (const json::Value &Item : *Items)
      Strings.emplace_back(Item.getAsString().value_or(""));
  return Strings;
}

std::vector<const json::Object *> objectsOf(const json::Value *List) {
  std::vector<const json::Object *> Objects;
  if (const json::Array *Items = List ? List->getAsArray() : nullptr)
    for (const json::Value &Item : *Items)
      if (Item.getAsObject())
        Objects.push_back(Item.getAsObject());
  return Objects;
}

static std::string realPathOf(StringRef Path) {
  return realPath(*vfs::getRealFileSystem(), Path);
}

std::string BuildSettings::inCopy(StringRef Value) const {
  // The user may have reached the project through a link.
  if (Value.starts_with("/") && !Value.contains(';')) {
    const std::string Real = realPathOf(Value);
    if (isUnder(Real, Existing) && Box.inside(Existing) != Source)
      return Folder + Real.substr(Existing.size());
    // What the copy lacks, such as a dependency's build, is read where it is.
    if (isUnder(Real, Box.Root))
      return sys::fs::exists(Real) && !sys::fs::exists(Box.inside(Real))
                 ? Real
                 : Box.inside(Real);
  }
  return join(split(Value, Box.Root + "/"), Box.Tree + "/");
}

namespace {

struct UsersCommands : BuildSystem {
  Invocation buildCommand() const override { return Build; }
  Expected<std::vector<TestCommand>>
  testCommands(TestExclusion) const override {
    return std::vector<TestCommand>{{Test.Words.back(), Test}};
  }

  Invocation Build;
  Invocation Test;
};

struct Generator {
  const char *ProjectFile;
  std::string (*SourceOf)(StringRef Folder);
  Expected<std::unique_ptr<BuildSystem>> (*Configure)(BuildSettings);
};

} // namespace

static constexpr Generator Generators[] = {
    {"CMakeLists.txt", sourceOfCMakeBuild, configureCMake},
    {"meson.build", sourceOfMesonBuild, configureMeson}};

std::unique_ptr<BuildSystem> useCommands(StringRef Build, StringRef Test,
                                         StringRef Directory) {
  auto System = std::make_unique<UsersCommands>();
  System->Build = shellCommand(Build, Directory);
  System->Test = shellCommand(Test, Directory);
  return System;
}

static std::string sourceOfBuild(StringRef Folder) {
  for (const Generator &Each : Generators)
    if (const std::string Source = Each.SourceOf(Folder); !Source.empty())
      return realPathOf(Source);
  return "";
}

std::string findBuildFolder(StringRef Given, StringRef Here, StringRef Root) {
  const auto Found = expectedToOptional(loadDatabase(Given, Here, {}));
  std::vector<std::string> Candidates;
  if (Found)
    Candidates.push_back(Found->Directory);
  if (Found && !Found->Commands.empty())
    Candidates.push_back(Found->Commands.front().Directory);
  if (!Given.empty()) {
    Candidates.push_back(absolutePath(Given, Here));
  } else {
    append_values(Candidates, Here.str(), absolutePath("build", Here),
                  absolutePath("build", Root));
    // Such as a preset's, with no database.
    if (const auto Other = findBuildTree(Root, [&](StringRef Folder) {
          return sourceOfBuild(Folder) == Root;
        }))
      Candidates.push_back(*Other);
  }
  for (const std::string &Folder : Candidates)
    if (!sourceOfBuild(Folder).empty())
      return realPathOf(Folder);
  return "";
}

static Expected<std::unique_ptr<BuildSystem>>
configure(const Generator &Tool, const Sandbox &Box, const std::string &Source,
          const std::string &Existing, unsigned Jobs) {
  if (!isUnder(Source, Box.Root))
    return failure("the build in '" + Existing + "' is of the sources in '" +
                   Source + "'; configure one for '" + Box.Root +
                   "', and name it with -p");
  std::string Folder = Existing;
  if (Box.Kind == TreeKind::Copy || Existing.empty()) {
    // Tests may find their data by a path from the build folder.
    Folder = Box.inside(isUnder(Existing, Box.Root) && Existing != Source
                            ? Existing
                            : Source + "/build");
    while (sys::fs::exists(Folder) &&
           !(Box.kept() && Folder == Box.kept()->Last.BuildFolder))
      Folder += "-vacuity";
  }
  return Tool.Configure(
      {Box, Box.inside(Source), Folder, Existing, utostr(Jobs)});
}

Expected<std::unique_ptr<BuildSystem>> configureBuild(const Sandbox &Box,
                                                      StringRef Here,
                                                      StringRef Existing,
                                                      unsigned Jobs) {
  for (const Generator &Tool : Generators)
    if (const std::string Source =
            Existing.empty() ? "" : Tool.SourceOf(Existing);
        !Source.empty())
      return configure(Tool, Box, realPathOf(Source), Existing.str(), Jobs);
  if (Box.Kind == TreeKind::Real)
    return failure("--in-place found no build of CMake or Meson to use; name "
                   "its folder with -p, or give --build and --test");
  for (const std::string &Source : {Box.Root, Here.str()})
    for (const Generator &Tool : Generators)
      if (sys::fs::exists(Source + "/" + Tool.ProjectFile))
        return configure(Tool, Box, Source, "", Jobs);
  return failure("there is no CMakeLists.txt or meson.build in '" + Box.Root +
                 "'; say how to build and test with --build and --test");
}

} // namespace vacuity::prove
