#include "lib/project/units/Project.h"

#include "lib/project/git/Git.h"
#include "lib/project/git/SnapshotFileSystem.h"
#include "lib/project/units/Database.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::CompileCommand;

namespace vacuity {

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

static bool buildsFileOf(StringRef Folder, const Project &Found) {
  return any_of(Found.Commands, [&](const CompileCommand &C) {
    return isUnder(sourceOf(C), Folder);
  });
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
                                         : findRepository(*Found.Named.begin());
  if (Found.Commands.empty() || (Around && buildsFileOf(*Around, Found)))
    return Around;
  // Where a generated source lies, as that of a unity build, says nothing.
  const std::string First = sourceOf(Found.Commands.front());
  for (StringRef Folder = First; Around && !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (isBuildTree(Folder) &&
        all_of(Found.Commands, [&](const CompileCommand &C) {
          return isUnder(sourceOf(C), Folder);
        }))
      return Around;
  return findRepository(First);
}

/// Whether \p Folder has a file of its own for most of the sources, which lie
/// elsewhere: the database was then made for another copy of it.
static bool hasTwinsOfSources(StringRef Folder, const Project &Found) {
  const size_t Twins = count_if(Found.Commands, [&](const CompileCommand &C) {
    const std::string Source = sourceOf(C);
    for (StringRef Tail = Source; !(Tail = Tail.split('/').second).empty();)
      if (sys::fs::is_regular_file(Folder + "/" + Tail))
        return true;
    return false;
  });
  return 2 * Twins > Found.Commands.size();
}

static Error refuseOtherCheckout(const Project &Found, StringRef Here,
                                 bool HasBase) {
  const std::optional<std::string> Around = findRepository(Here);
  const std::string Top = Around.value_or(Here.str());
  if (Found.Commands.empty() || buildsFileOf(Top, Found) ||
      !((HasBase && Around) || hasTwinsOfSources(Top, Found)))
    return Error::success();
  return failure("the compilation database builds no file of the " +
                 Twine(Around ? "repository" : "folder") + " '" + Top +
                 "'; make it again from this checkout");
}

static void addCommands(const Database &Loaded, Project &Found) {
  std::vector<std::string> Files;
  copy_if(Found.Files, std::back_inserter(Files), [&](StringRef File) {
    return isSourceFile(File) && Found.isInScope(File) &&
           (Found.Diff.Head.count(File) != 0 || sys::fs::is_regular_file(File));
  });
  copy_if(Found.Named, std::back_inserter(Files),
          [](StringRef Path) { return !sys::fs::is_directory(Path); });
  for (const std::string &File : Files) {
    std::vector<std::string> Line{StringRef(File).ends_with(".c") ? "clang"
                                                                  : "clang++"};
    append_range(Line, *Loaded.Flags);
    Found.Commands.emplace_back(Loaded.Directory, File, Line, "").Heuristic =
        "flags";
  }
}

Expected<Project> Project::find(const Request &Req) {
  SmallString<256> Here;
  if (const std::error_code Code = sys::fs::real_path(".", Here))
    return failure("cannot find the working directory: " + Code.message());

  Project Found;
  std::vector<std::string> Paths;
  for (const std::string &Path : Req.Paths) {
    SmallString<256> Real;
    if (const std::error_code Code = sys::fs::real_path(Path, Real))
      return failure("cannot read '" + Path + "': " + Code.message() +
                     "; name a file or folder that exists");
    Found.Named.insert(Paths.emplace_back(Real));
  }
  Found.NamesOnlyFiles = !Paths.empty() && none_of(Paths, [](StringRef Path) {
    return sys::fs::is_directory(Path);
  });

  Database Loaded;
  std::string NoDatabase;
  if (Req.FixedFlags) {
    Loaded.Directory = Here.str();
    Loaded.Flags = Req.FixedFlags;
  } else if (Error E = loadDatabase(Req.BuildDirectory, Here, Paths)
                           .moveInto(Loaded)) {
    if (Req.Base.empty())
      return E;
    NoDatabase = toString(std::move(E));
  }
  Found.Commands = std::move(Loaded.Commands);
  const std::optional<std::string> Repository = repositoryOf(Found, Here);
  if (Paths.empty())
    if (Error E = refuseOtherCheckout(Found, Here, !Req.Base.empty()))
      return E;
  Found.Root = Repository.value_or(Here.str().str());

  if (Error E = Found.askGit(Req, Repository.has_value()))
    return E;
  Found.listFiles();
  if (!NoDatabase.empty() && !Found.changesNoCode())
    return failure(NoDatabase);
  if (Loaded.Flags)
    addCommands(Loaded, Found);
  return Found;
}

Error Project::askGit(const Request &Req, bool IsRepository) {
  HasHead = !Req.Head.empty();
  if (Req.Base.empty() && !HasHead) {
    // Git may be missing, or refuse a repository that another user owns.
    if (IsRepository && !NamesOnlyFiles)
      consumeError(listRepository(Root).moveInto(Known));
    return Error::success();
  }
  if (!IsRepository)
    return failure(Twine(Req.Base.empty() ? "--head" : "--base") +
                   " needs a git repository, and '" + Root +
                   "' is in none; without one, compare with a --baseline");
  if (Error E = listRepository(Root).moveInto(Known))
    return E;
  return findChange(Req.Base, Req.Head, Root, Known).moveInto(Diff);
}

bool Project::isInScope(StringRef Path) const {
  while (!Named.empty() && !Path.empty() && Named.count(Path) == 0)
    Path = sys::path::parent_path(Path);
  return !Path.empty();
}

bool Project::isLeftOutOfHead(StringRef Path) const {
  if (!HasHead)
    return false;
  if (const auto At = Diff.Head.find(Path); At != Diff.Head.end())
    return !At->second.exists();
  const auto At = Known.find(Path);
  return At != Known.end() && !At->second.isTracked() &&
         Diff.Paths.count(Path) == 0;
}

bool Project::changesNoCode() const {
  if (Diff.BaseCommit.empty() || (Diff.Paths.empty() && !HasHead))
    return false;
  StringSet<> Names;
  for (const std::string &Path : Diff.Paths) {
    if (isCodeFile(Path) || sys::fs::is_directory(Path))
      return false;
    Names.insert(sys::path::filename(Path));
  }
  const auto FS = createSnapshotFileSystem(Diff.Head);
  return none_of(Files, [&](const std::string &File) {
    const std::string Text = fileBytes(*FS, File);
    SmallVector<StringRef> Parts;
    SplitString(Text, Parts, "\"<>");
    return any_of(Parts, [&](StringRef Part) {
      return Names.contains(Part.substr(Part.rfind('/') + 1));
    });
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

std::vector<std::string> Project::everyFile() const {
  std::vector<std::string> All;
  if (any_of(make_second_range(Known),
             [](const ListedFile &File) { return File.IsAbsent; }))
    return All;
  append_range(All, make_first_range(Known));
  append_range(All, Diff.Paths);
  if (Known.empty() && isInScope(Root))
    walk(sourceFolder(*this), All);
  sort(All);
  All.erase(llvm::unique(All), All.end());
  return All;
}

void Project::listFiles() {
  append_range(Files, make_first_range(Known));
  append_range(Files, make_first_range(Diff.Head));
  if (Known.empty() && Named.empty())
    walk(sourceFolder(*this), Files);
  // Git's list lacks a folder that it ignores, or that lies elsewhere.
  for (const std::string &Top : Named)
    if (const auto Next = Known.lower_bound(Top + "/");
        Next == Known.end() || !isUnder(Next->first, Top))
      walk(Top, Files);
  erase_if(Files, [&](StringRef File) {
    return !isCodeFile(File) || isLeftOutOfHead(File);
  });
  sort(Files);
  Files.erase(llvm::unique(Files), Files.end());
}

} // namespace vacuity
