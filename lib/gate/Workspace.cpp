#include "lib/gate/Workspace.h"

#include "lib/gate/BaseFileSystem.h"
#include "lib/gate/Failure.h"
#include "lib/gate/Moves.h"
#include "lib/gate/Paths.h"
#include "lib/gate/Sorting.h"

#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;
using clang::tooling::CompileCommand;

namespace vacuity::gate {

Workspace::Workspace(const Request &Asked, Project Found)
    : Asked(Asked), Layout(std::move(Found)),
      Head(vfs::createPhysicalFileSystem(), Layout.Root, Asked.Checks) {}

Expected<std::unique_ptr<Workspace>> Workspace::open(const Request &Asked) {
  Expected<Project> Found = Project::find(Asked);
  if (!Found)
    return Found.takeError();
  std::unique_ptr<Workspace> Space(new Workspace(Asked, std::move(*Found)));
  const std::string &Root = Space->Layout.Root;
  if (!Asked.Base.empty()) {
    if (!Space->Layout.IsRepository)
      return failure("--base needs a git repository, and '" + Root +
                     "' is in none");
    if (Error E = changeSince(Asked.Base, Root).moveInto(Space->Made))
      return E;
    Space->Base.emplace(createBaseFileSystem(Space->Made), Root, Asked.Checks);
    Space->Base->IsBase = true;
    Space->Origins = findMoves(Space->Made, *Space->Head.FS);
    Space->Vanished = Space->vanishedFolders();
  }
  Space->listSources();
  return Space;
}

std::string Workspace::shown(StringRef Path) const {
  return shownPath(Path, Layout.Root);
}

bool Workspace::isChanged(StringRef Path) const {
  return Made.Paths.find(Path) != Made.Paths.end();
}

std::string Workspace::originOf(const std::string &Path) const {
  const auto At = Origins.find(Path);
  return At == Origins.end() ? Path : At->second;
}

const Configuration &Workspace::settingsFor(const std::string &Path) {
  if (Base) {
    const Configuration &Old = Base->Settings.forFile(originOf(Path));
    // Otherwise no change could ever mend it.
    if (Old.Errors.empty())
      return Old;
  }
  return Head.Settings.forFile(Path);
}

bool Workspace::isExcluded(const std::string &Path) {
  return settingsFor(Path).excludes(shown(Path));
}

/// The folders from which the change moved or deleted headers.
std::vector<std::string> Workspace::vanishedFolders() const {
  std::set<StringRef> Folders;
  for (const auto &[Path, Old] : Made.Paths)
    if (isHeaderFile(Path) && !Head.FS->exists(Path)) {
      StringRef Folder = sys::path::parent_path(Path);
      Folders.insert(Folder);
      for (; !Head.FS->exists(Folder); Folder = sys::path::parent_path(Folder))
        Folders.insert(sys::path::parent_path(Folder));
    }
  return {Folders.begin(), Folders.end()};
}

/// A file that does nothing but include other sources stands for them.
std::vector<Source> Workspace::unityParts(const Source &Whole) {
  const SourceFile *File = Head.Graph.file(Whole.Path);
  if (!File || !File->OnlyIncludes ||
      !all_of(File->Includes,
              [](const Include &I) { return isSourceFile(I.Name); }))
    return {};
  const auto Compile =
      expectedToOptional(makeCommand(*Whole.Build, Whole.Input, {}));
  if (!Compile)
    return {};
  std::vector<Source> Parts;
  for (const Edge &E : Head.Graph.edges(*File, Compile->Search)) {
    const std::string Input =
        E.Target ? E.Target->OpenedAs
                 : absolutePath(E.Directive->Name,
                                sys::path::parent_path(Whole.Path));
    Parts.push_back({realPath(*Head.FS, Input), Input, Whole.Build, true});
  }
  return Parts;
}

void Workspace::listSources() {
  std::vector<Source> Listed;
  StringSet<> HasOwnCommand;
  for (const CompileCommand &Build : Layout.Commands) {
    // CMake's command for a precompiled header names an empty source.
    if (sys::path::filename(Build.Filename).starts_with("cmake_pch."))
      continue;
    Listed.push_back(
        {realPath(*Head.FS, absolutePath(Build.Filename, Build.Directory)),
         Build.Filename, &Build});
    HasOwnCommand.insert(Listed.back().Path);
  }

  const bool NeedsNoPart =
      Layout.namesOnlyFiles() && all_of(Layout.Named, [&](StringRef Path) {
        return HasOwnCommand.contains(Path);
      });
  for (const Source &Whole : Listed) {
    const std::vector<Source> Parts =
        NeedsNoPart || is_contained(Layout.Named, Whole.Path)
            ? std::vector<Source>()
            : unityParts(Whole);
    if (Parts.empty())
      Sources.push_back(Whole);
    copy_if(Parts, std::back_inserter(Sources), [&](const Source &Part) {
      return !HasOwnCommand.contains(Part.Path);
    });
  }
  sortBy(Sources, [](const Source &S) { return StringRef(S.Path); });
}

Expected<Unit> Workspace::unitFor(const Source &From, Tree &In,
                                  const Configuration &Settings) {
  const SourceFile *File =
      In.Graph.file(absolutePath(From.Input, From.Build->Directory));
  if (!File)
    return failure("the compilation database names it, but it cannot be read; "
                   "make the database again, or generate the file first");
  using List = std::vector<std::string>;
  FlagEdits Edits{Settings.Options.ExtraArgsBefore.value_or(List()),
                  Settings.Options.ExtraArgs.value_or(List()),
                  Settings.Options.RemovedArgs.value_or(List())};
  append_range(Edits.After, Asked.ExtraArgs);

  Unit Built;
  if (Error E =
          makeCommand(*From.Build, From.Input, Edits).moveInto(Built.Compile))
    return E;
  Built.In = &In;
  Built.Settings = &Settings;
  Built.Files = In.Graph.closure(File, Built.Compile);

  // The tests that count are those that the build compiles.
  if (any_of(Built.Files.User,
             [](const SourceFile *F) { return F->MentionsAnalyzer; })) {
    Built.Fallbacks.push_back(Built.Compile);
    Built.Compile.AsAnalyzer = false;
  }
  // The database is the working tree's, and so are its include folders.
  if (In.IsBase && !Vanished.empty()) {
    Command &WithOldFolders = Built.Fallbacks.emplace_back(Built.Compile);
    for (const std::string &Folder : Vanished)
      WithOldFolders.Flags.push_back("-I" + Folder);
  }
  // A part may lean on those before it.
  if (From.IsUnityPart)
    Built.Fallbacks.emplace_back(Built.Compile).Input = From.Build->Filename;
  return Built;
}

std::vector<const Source *> Workspace::includersOf(StringRef Path) {
  if (!Includers) {
    Includers.emplace();
    for (const Source &Each : Sources)
      if (!isExcluded(Each.Path))
        if (const auto Built =
                expectedToOptional(unitFor(Each, Head, settingsFor(Each.Path))))
          for (const SourceFile *File : drop_begin(Built->Files.User))
            (*Includers)[File->Path].push_back(&Each);
  }
  return Includers->lookup(Path);
}

} // namespace vacuity::gate
