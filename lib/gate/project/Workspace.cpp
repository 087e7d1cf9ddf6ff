#include "lib/gate/project/Workspace.h"

#include "lib/gate/git/BaseFileSystem.h"
#include "lib/gate/git/Moves.h"
#include "lib/support/Failure.h"
#include "lib/support/Paths.h"
#include "lib/support/Sorting.h"

#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;
using clang::tooling::CompileCommand;

namespace vacuity::gate {

Workspace::Workspace(const Request &Req, Project Found)
    : Req(Req), Proj(std::move(Found)),
      Head(vfs::createPhysicalFileSystem(), Proj.Root, Req.Checks) {}

Expected<std::unique_ptr<Workspace>> Workspace::open(const Request &Req) {
  Expected<Project> Found = Project::find(Req);
  if (!Found)
    return Found.takeError();
  std::unique_ptr<Workspace> WS(new Workspace(Req, std::move(*Found)));
  const std::string &Root = WS->Proj.Root;
  if (!Req.Base.empty()) {
    if (!WS->Proj.IsRepository)
      return failure("--base needs a git repository, and '" + Root +
                     "' is in none");
    if (Error E = changeSince(Req.Base, Root).moveInto(WS->Diff))
      return E;
    WS->Base.emplace(createBaseFileSystem(WS->Diff), Root, Req.Checks);
    WS->Base->IsBase = true;
    WS->Origins = findMoves(WS->Diff, *WS->Head.FS);
    WS->Vanished = WS->vanishedFolders();
  }
  WS->listSources();
  return WS;
}

std::string Workspace::shown(StringRef Path) const {
  return shownPath(Path, Proj.Root);
}

bool Workspace::isChanged(StringRef Path) const {
  return Diff.Paths.find(Path) != Diff.Paths.end();
}

std::string Workspace::originOf(const std::string &Path) const {
  const auto At = Origins.find(Path);
  return At == Origins.end() ? Path : At->second;
}

const Configuration &Workspace::configFor(const std::string &Path) {
  if (Base) {
    const Configuration &Old = Base->Configs.forFile(originOf(Path));
    // Otherwise no change could ever mend it.
    if (Old.Errors.empty())
      return Old;
  }
  return Head.Configs.forFile(Path);
}

bool Workspace::isExcluded(const std::string &Path) {
  return configFor(Path).excludes(shown(Path));
}

/// The folders from which the change moved or deleted headers.
std::vector<std::string> Workspace::vanishedFolders() const {
  std::set<StringRef> Folders;
  for (const auto &[Path, Old] : Diff.Paths)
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
  const auto Cmd =
      expectedToOptional(makeCommand(*Whole.Build, Whole.Input, {}));
  if (!Cmd)
    return {};
  std::vector<Source> Parts;
  for (const Edge &E : Head.Graph.edges(*File, Cmd->Search)) {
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
  for (const CompileCommand &Build : Proj.Commands) {
    // CMake's command for a precompiled header names an empty source.
    if (sys::path::filename(Build.Filename).starts_with("cmake_pch."))
      continue;
    Listed.push_back(
        {realPath(*Head.FS, absolutePath(Build.Filename, Build.Directory)),
         Build.Filename, &Build});
    HasOwnCommand.insert(Listed.back().Path);
  }

  const bool NeedsNoPart =
      Proj.namesOnlyFiles() && all_of(Proj.Named, [&](StringRef Path) {
        return HasOwnCommand.contains(Path);
      });
  for (const Source &Whole : Listed) {
    const std::vector<Source> Parts =
        NeedsNoPart || is_contained(Proj.Named, Whole.Path)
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

Expected<Unit> Workspace::unitFor(const Source &From, SourceTree &Tree,
                                  const Configuration &Config) {
  const SourceFile *File =
      Tree.Graph.file(absolutePath(From.Input, From.Build->Directory));
  if (!File)
    return failure("the compilation database names it, but it cannot be read; "
                   "make the database again, or generate the file first");
  using List = std::vector<std::string>;
  FlagEdits Edits{Config.Options.ExtraArgsBefore.value_or(List()),
                  Config.Options.ExtraArgs.value_or(List()),
                  Config.Options.RemovedArgs.value_or(List())};
  append_range(Edits.After, Req.ExtraArgs);

  Unit Built;
  if (Error E = makeCommand(*From.Build, From.Input, Edits).moveInto(Built.Cmd))
    return E;
  Built.Tree = &Tree;
  Built.Config = &Config;
  Built.Files = Tree.Graph.closure(File, Built.Cmd);

  // The tests that count are those that the build compiles.
  if (any_of(Built.Files.User,
             [](const SourceFile *F) { return F->MentionsAnalyzer; })) {
    Built.Fallbacks.push_back(Built.Cmd);
    Built.Cmd.AsAnalyzer = false;
  }
  // The database is the working tree's, and so are its include folders.
  if (Tree.IsBase && !Vanished.empty()) {
    Command &WithOldFolders = Built.Fallbacks.emplace_back(Built.Cmd);
    for (const std::string &Folder : Vanished)
      WithOldFolders.Flags.push_back("-I" + Folder);
  }
  // A part may lean on those before it.
  if (From.IsUnityPart)
    Built.Fallbacks.emplace_back(Built.Cmd).Input = From.Build->Filename;
  return Built;
}

std::vector<const Source *> Workspace::includersOf(StringRef Path) {
  if (!Includers) {
    Includers.emplace();
    for (const Source &Each : Sources)
      if (!isExcluded(Each.Path))
        if (const auto Built =
                expectedToOptional(unitFor(Each, Head, configFor(Each.Path))))
          for (const SourceFile *File : drop_begin(Built->Files.User))
            (*Includers)[File->Path].push_back(&Each);
  }
  return Includers->lookup(Path);
}

} // namespace vacuity::gate
