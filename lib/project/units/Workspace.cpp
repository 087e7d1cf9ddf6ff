#include "lib/project/units/Workspace.h"

#include "lib/project/git/Moves.h"
#include "lib/project/git/SnapshotFileSystem.h"
#include "lib/project/units/toolchain/ModuleDeclarations.h"
#include "lib/support/Failure.h"
#include "lib/support/Paths.h"
#include "lib/support/Sorting.h"

#include "clang/Driver/Types.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::CompileCommand;

namespace vacuity {

bool isCompiledAsC(const Source &S) {
  namespace types = clang::driver::types;
  const types::ID Type =
      types::lookupTypeForExtension(sys::path::extension(S.Input).substr(1));
  if (isCodeFile(S.Input) ||
      (Type != types::TY_INVALID && types::isDerivedFromC(Type)))
    return true;
  const std::string Line = " " + join(S.Build->CommandLine, " ");
  return any_of(ArrayRef<StringRef>{" -x c", " -xc", " /TP", " /TC"},
                [&](StringRef Flag) { return StringRef(Line).contains(Flag); });
}

Workspace::Workspace(const Request &Req, Project Found)
    : Req(Req), Proj(std::move(Found)),
      Head(createSnapshotFileSystem(Proj.Diff.Head), Proj, Req),
      Compilers(Req, Proj.Root) {}

Expected<std::unique_ptr<Workspace>> Workspace::open(const Request &Req) {
  Expected<Project> Found = Project::find(Req);
  if (!Found)
    return Found.takeError();
  std::unique_ptr<Workspace> WS(new Workspace(Req, std::move(*Found)));
  const Project &Proj = WS->Proj;
  if (!Req.Base.empty()) {
    WS->Base.emplace(createSnapshotFileSystem(Proj.Diff.Base), Proj, Req);
    WS->Base->IsBase = true;
    WS->Origins = findMoves(Proj.Diff, *WS->Base->FS, *WS->Head.FS);
    WS->findMissingFolders();
  }
  WS->listSources();
  return WS;
}

std::string Workspace::shown(StringRef Path) const {
  return shownPath(Path, Proj.Root);
}

bool Workspace::isChanged(StringRef Path) const {
  return Proj.Diff.Paths.count(Path) != 0;
}

std::string Workspace::originOf(const std::string &Path) const {
  const auto At = Origins.find(Path);
  return At == Origins.end() ? Path : At->second;
}

static bool checksMore(const Configuration &One, const Configuration &Other,
                       StringRef Path) {
  return !One.excludes(Path) &&
         (Other.excludes(Path) || any_of(One.Enabled, [&](StringRef Check) {
            return !is_contained(Other.Enabled, Check);
          }));
}

const Configuration &Workspace::configFor(const std::string &Path) {
  if (!Base)
    return Head.Configs.forFile(Path);
  const Configuration *Old = &Base->Configs.forFile(originOf(Path));
  // A file that moves takes on the rules of its new place, unless it would lose
  // by that, or its own rules moved with it.
  if (const Configuration &Here = Base->Configs.forFile(Path); &Here != Old)
    if (const Configuration &Now = Head.Configs.forFile(Path);
        checksMore(Now, *Old, shown(Path)) ||
        (Now.Digest == Here.Digest && !checksMore(*Old, Here, shown(Path))))
      Old = &Here;
  // Otherwise no change could ever mend it.
  return Old->Errors.empty() ? *Old : Head.Configs.forFile(Path);
}

bool Workspace::isExcluded(const std::string &Path) {
  return configFor(Path).excludes(shown(Path));
}

void Workspace::findMissingFolders() {
  for (const std::string &Path : Proj.Diff.Paths) {
    if (!isHeaderFile(Path) || Head.FS->exists(Path))
      continue;
    StringRef Folder = sys::path::parent_path(Path);
    Vanished.insert(Folder);
    for (; !Head.FS->exists(Folder); Folder = sys::path::parent_path(Folder))
      Vanished.insert(sys::path::parent_path(Folder));
  }
  for (const auto &[Path, Stored] : Proj.Diff.Base)
    if (Stored.Kind == StoredFile::Untracked && isHeaderFile(Path))
      for (StringRef Folder = Path; Folder.size() > Proj.Root.size();)
        HoldUntracked.insert(Folder = sys::path::parent_path(Folder));
}

void Workspace::addFallbackFolders(Unit &U) const {
  Command Cmd = U.Cmd;
  // The database is the working tree's, and so are its include folders.
  for (const StringRef Folder : Vanished)
    Cmd.Flags.push_back("-I" + Folder.str());
  // An untracked header that the base needs as well was generated.
  std::set<std::string> Folders;
  for (const std::string &Folder : concat<const std::string>(
           U.Cmd.Search.Quoted, U.Cmd.Search.User, U.Cmd.Search.System))
    Folders.insert(realPath(*Head.FS, Folder));
  for (const SourceFile *File : U.Files.User)
    Folders.emplace(sys::path::parent_path(File->OpenedAs));
  for (const std::string &Folder : Folders)
    if (HoldUntracked.contains(Folder))
      Cmd.Flags.push_back("-I" + WithUntracked.str() + Folder);
  if (Cmd.Flags != U.Cmd.Flags)
    U.Fallbacks.push_back(std::move(Cmd));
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
  for (const Edge &E : Head.Graph.edges(*File, Searches.of(*Cmd))) {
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
    if (const StringRef Made = sys::path::extension(Build.Output);
        Made == ".gch" || Made == ".pch") {
      Precompiled[absolutePath(Build.Output, Build.Directory)] =
          absolutePath(Build.Filename, Build.Directory);
      continue;
    }
    Listed.push_back(
        {realPath(*Head.FS, absolutePath(Build.Filename, Build.Directory)),
         Build.Filename, &Build});
    HasOwnCommand.insert(Listed.back().Path);
  }

  const bool NeedsNoPart =
      Proj.NamesOnlyFiles && all_of(Proj.Named, [&](StringRef Path) {
        return HasOwnCommand.contains(Path);
      });
  for (const Source &Whole : Listed) {
    const std::vector<Source> Parts =
        NeedsNoPart || Proj.Named.count(Whole.Path) != 0 ? std::vector<Source>()
                                                         : unityParts(Whole);
    if (Parts.empty())
      Sources.push_back(Whole);
    copy_if(Parts, std::back_inserter(Sources), [&](const Source &Part) {
      return !HasOwnCommand.contains(Part.Path);
    });
  }
  erase_if(Sources,
           [&](const Source &S) { return Proj.isLeftOutOfHead(S.Path); });
  sortBy(Sources, [](const Source &S) { return StringRef(S.Path); });
}

Expected<Command> Workspace::commandFor(const Source &From,
                                        const Configuration &Config) {
  using List = std::vector<std::string>;
  FlagEdits Edits{Config.Options.ExtraArgsBefore.value_or(List()),
                  Config.Options.ExtraArgs.value_or(List()),
                  Config.Options.RemovedArgs.value_or(List()), &Precompiled};
  append_range(Edits.After, Req.ExtraArgs);
  Expected<Command> Cmd = makeCommand(*From.Build, From.Input, Edits);
  // Flags that come without a database name no compiler.
  if (Cmd && From.Build->Heuristic.empty())
    if (Error E = Compilers.adapt(*Cmd))
      return E;
  return Cmd;
}

void Workspace::addModules(StringRef Path, Unit &U, StringSet<> &Seen) {
  for (const std::string &Name :
       readModuleDeclarations(*U.Tree->FS, Path).Imports) {
    if (!Interfaces) {
      Interfaces.emplace();
      for (const Source &Each : Sources)
        Interfaces->try_emplace(
            readModuleDeclarations(*Head.FS, Each.Path).Provides, &Each);
    }
    const Source *Interface = Interfaces->lookup(Name);
    if (!Interface || !Seen.insert(Name).second)
      continue;
    addModules(Interface->Path, U, Seen);
    if (auto Cmd = expectedToOptional(commandFor(*Interface, *U.Config)))
      U.Cmd.Modules.emplace_back(std::move(*Cmd)).ModuleName = Name;
  }
}

Expected<Unit> Workspace::unitFor(const Source &From, SourceTree &Tree,
                                  const Configuration &Config) {
  const SourceFile *File =
      Tree.Graph.file(absolutePath(From.Input, From.Build->Directory));
  if (!File)
    return failure("the compilation database names it, but it cannot be read; "
                   "make the database again, or generate the file first");
  Unit Built;
  if (Error E = commandFor(From, Config).moveInto(Built.Cmd))
    return E;
  Built.Cmd.Search = Searches.of(Built.Cmd);
  Built.Tree = &Tree;
  Built.Config = &Config;
  Built.Files = Tree.Graph.closure(File, Built.Cmd);

  StringSet<> Imported;
  for (const SourceFile *Each : Built.Files.User)
    if (Each->IsOpaque)
      addModules(Each->Path, Built, Imported);

  // The tests that count are those that the build compiles.
  if (any_of(Built.Files.User,
             [](const SourceFile *F) { return F->MentionsAnalyzer; })) {
    Built.Fallbacks.push_back(Built.Cmd);
    Built.Cmd.AsAnalyzer = false;
  }
  // Clang may not know the processor that the build's compiler is told of.
  Command Generic = Built.Cmd;
  erase_if(Generic.Flags, [](StringRef Flag) {
    return Flag.starts_with("-m") && Flag.contains('=');
  });
  if (Generic.Flags != Built.Cmd.Flags)
    Built.Fallbacks.push_back(std::move(Generic));
  // A part may lean on those before it.
  if (From.IsUnityPart) {
    Built.Fallbacks.emplace_back(Built.Cmd).Input = From.Build->Filename;
    Built.Cmd.Flags.emplace_back("-Werror=implicit-function-declaration");
  }
  // In its mode for analysers, a library may refuse what the build takes.
  if (Built.Cmd.AsAnalyzer)
    Built.Fallbacks.emplace_back(Built.Cmd).AsAnalyzer = false;
  if (Tree.IsBase && !(Vanished.empty() && HoldUntracked.empty()))
    addFallbackFolders(Built);
  return Built;
}

std::vector<const Source *> Workspace::includersOf(StringRef Path) {
  if (!Includers) {
    Includers.emplace();
    for (const Source &Each : Sources) {
      if (isExcluded(Each.Path) || !isCompiledAsC(Each))
        continue;
      const std::optional<Unit> Built = tryUnitFor(Each, Head);
      const Closure Files = Built ? Built->scanDeeply() : Closure();
      if (Files.IsOpaque)
        Opaque.push_back(&Each);
      for (const SourceFile *File : Files.all())
        if (File->Path != Each.Path)
          (*Includers)[File->Path].push_back(&Each);
    }
  }
  const auto At = Includers->find(Path);
  return At == Includers->end() ? Opaque : At->second;
}

} // namespace vacuity
