#include "lib/gate/project/Project.h"

#include "lib/gate/git/Git.h"
#include "lib/gate/project/Database.h"
#include "lib/support/Failure.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::CompileCommand;

namespace vacuity::gate {

static bool isBuildTree(const Twine &Folder) {
  return sys::fs::exists(Folder + "/CMakeCache.txt") ||
         sys::fs::exists(Folder + "/meson-info");
}

static void walk(StringRef Top, std::vector<std::string> &Files) {
  std::error_code Code;
  for (sys::fs::directory_iterator At(Top, Code, /*follow_symlinks=*/false),
       End;
       At != End && !Code; At.increment(Code)) {
    if (sys::path::filename(At->path()).starts_with("."))
      continue;
    if (sys::fs::get_file_type(At->path(), /*Follow=*/false) !=
        sys::fs::file_type::directory_file)
      Files.push_back(At->path());
    else if (!isBuildTree(At->path()))
      walk(At->path(), Files);
  }
}

static std::string sourceOf(const CompileCommand &Command) {
  return realPath(*vfs::getRealFileSystem(),
                  absolutePath(Command.Filename, Command.Directory));
}

/// The repository that we stand in, unless the work lies in another.
static std::optional<std::string> repositoryOf(const Project &Found,
                                               StringRef Here) {
  std::optional<std::string> Around = findRepository(Here);
  const auto IsAround = [&](StringRef Path) {
    return Around && isUnder(Path, *Around);
  };
  if (!Found.Named.empty())
    return any_of(Found.Named, IsAround) ? Around
                                         : findRepository(Found.Named.front());
  if (Found.Commands.empty() ||
      any_of(Found.Commands,
             [&](const CompileCommand &C) { return IsAround(sourceOf(C)); }))
    return Around;
  return findRepository(sourceOf(Found.Commands.front()));
}

Expected<Project> Project::find(const Request &Req) {
  SmallString<256> Here;
  if (const std::error_code Code = sys::fs::real_path(".", Here))
    return failure("cannot find the working directory: " + Code.message());

  Project Found;
  for (const std::string &Path : Req.Paths) {
    SmallString<256> Real;
    if (const std::error_code Code = sys::fs::real_path(Path, Real))
      return failure("cannot read '" + Path + "': " + Code.message());
    Found.Named.emplace_back(Real);
  }

  Database Loaded;
  if (Req.FixedFlags) {
    Loaded.Directory = Here.str();
    Loaded.Flags = Req.FixedFlags;
  } else if (Error E = loadDatabase(Req.BuildDirectory, Here, Found.Named)
                           .moveInto(Loaded)) {
    return E;
  }
  Found.Commands = std::move(Loaded.Commands);
  const std::optional<std::string> Repository = repositoryOf(Found, Here);
  if (const std::optional<std::string> Around = findRepository(Here);
      !Req.Base.empty() && Found.Named.empty() && Around &&
      Around != Repository)
    return failure(
        "the compilation database builds no file of the repository '" +
        *Around + "'; make it again from this checkout");
  Found.IsRepository = Repository.has_value();
  Found.Root = Repository.value_or(Here.str().str());
  if (!Loaded.Flags)
    return Found;

  std::vector<std::string> Files = Found.listFiles();
  erase_if(Files, [](StringRef File) { return !isSourceFile(File); });
  copy_if(Found.Named, std::back_inserter(Files),
          [](StringRef Path) { return !sys::fs::is_directory(Path); });
  for (const std::string &File : Files) {
    std::vector<std::string> Line{StringRef(File).ends_with(".c") ? "clang"
                                                                  : "clang++"};
    append_range(Line, *Loaded.Flags);
    Found.Commands.emplace_back(Loaded.Directory, File, Line, "");
  }
  return Found;
}

bool Project::isInScope(StringRef Path) const {
  return Named.empty() ||
         any_of(Named, [&](StringRef Top) { return isUnder(Path, Top); });
}

bool Project::namesOnlyFiles() const {
  return !Named.empty() && none_of(Named, [](StringRef Path) {
    return sys::fs::is_directory(Path);
  });
}

/// Outside a repository, the folder that holds the sources. It is not the
/// working directory if that is, say, a build tree beside them.
static std::string sourceFolder(const Project &Found) {
  std::string Common;
  for (const CompileCommand &Command : Found.Commands) {
    const std::string Source = sourceOf(Command);
    if (isUnder(Source, Found.Root))
      return Found.Root;
    if (Common.empty())
      Common = Source;
    while (!isUnder(sys::path::parent_path(Source), Common))
      Common = sys::path::parent_path(Common).str();
  }
  return Common.empty() || Common == "/" ? Found.Root : Common;
}

std::vector<std::string> Project::listFiles() const {
  std::vector<std::string> Files;
  if (namesOnlyFiles())
    return Files;
  // Git may be missing, or refuse a repository that another user owns.
  if (auto Listed = IsRepository ? expectedToOptional(listRepository(Root))
                                 : std::nullopt)
    Files = std::move(*Listed);
  else if (Named.empty())
    walk(sourceFolder(*this), Files);
  // Git's list lacks a folder that it ignores, or that lies elsewhere.
  for (const std::string &Top : Named)
    if (none_of(Files, [&](StringRef File) { return isUnder(File, Top); }))
      walk(Top, Files);

  StringMap<bool> Generated;
  const auto IsGenerated = [&](StringRef File) {
    for (StringRef Folder = sys::path::parent_path(File);
         Folder.size() > Root.size() && !is_contained(Named, Folder);
         Folder = sys::path::parent_path(Folder)) {
      const auto [At, IsNew] = Generated.try_emplace(Folder);
      if (IsNew)
        At->second = isBuildTree(Folder);
      if (At->second)
        return true;
    }
    return false;
  };
  erase_if(Files, [&](StringRef File) {
    return !(isSourceFile(File) || isHeaderFile(File)) || !isInScope(File) ||
           IsGenerated(File) || !sys::fs::is_regular_file(File);
  });
  return Files;
}

} // namespace vacuity::gate
