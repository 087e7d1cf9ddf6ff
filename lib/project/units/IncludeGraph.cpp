#include "lib/project/units/IncludeGraph.h"

#include "lib/catalog/Library.h"
#include "lib/support/Digest.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity {

std::string Closure::digest(StringRef Root) const {
  std::string Text;
  for (const SourceFile *File : all())
    Text += shownPath(File->Path, Root) + File->Digest;
  return vacuity::digest(Text);
}

const std::string &IncludeGraph::realFolder(StringRef Folder) {
  const auto [At, IsNew] = RealFolders.try_emplace(Folder);
  if (IsNew)
    At->second = realPath(FS, Folder);
  return At->second;
}

const SourceFile *IncludeGraph::file(StringRef Path) {
  const std::string OpenedAs = absolutePath(
      sys::path::filename(Path), realFolder(sys::path::parent_path(Path)));
  const auto [At, IsNew] = Files.try_emplace(OpenedAs);
  if (!IsNew)
    return At->second.get();
  // A pipe or a device may never end, and only a worker has limits.
  if (const auto Status = FS.status(OpenedAs);
      !Status || !Status->isRegularFile())
    return nullptr;
  const auto Buffer = FS.getBufferForFile(OpenedAs);
  if (!Buffer)
    return nullptr;
  SourceFile &File = *(At->second = std::make_unique<SourceFile>());
  const StringRef Text = (*Buffer)->getBuffer();
  File.OpenedAs = OpenedAs;
  File.Path = realPath(FS, OpenedAs);
  File.Digest = digest(Text);
  File.Size = Text.size();
  scanDirectives(Text, File);
  for (const auto &[Name, Body] : File.Definitions)
    Macros[Name].push_back({&File, Body});
  return &File;
}

ArrayRef<IncludeGraph::Macro>
IncludeGraph::definitionsOf(StringRef Name) const {
  const auto At = Macros.find(Name);
  return At == Macros.end() ? ArrayRef<Macro>() : At->second;
}

/// Follows includes along one search path.
class IncludeGraph::Walk {
public:
  Walk(IncludeGraph &Graph, const SearchPath &Search, Depth Limit)
      : Graph(Graph), Search(Search), Limit(Limit),
        Known(Graph.Edges[{Search.Digest, Limit}]) {}

  ArrayRef<Edge> edges(const SourceFile &From) {
    const auto [At, IsNew] = Known.try_emplace(&From);
    if (IsNew)
      for (const Include &Directive : From.Includes)
        append_range(At->second, resolve(Directive, folderOf(From)));
    return At->second;
  }

  Closure closure(ArrayRef<const SourceFile *> Tops, const Command &Cmd) {
    Found.IsOpaque = Search.IsOpaque;
    for (const SourceFile *Top : Tops)
      add({{nullptr, Top}}, /*IsSystem=*/false);
    for (const std::string &Name : Search.ForcedIncludes)
      add(resolve({Name}, Cmd.Directory), /*IsSystem=*/false);
    // A header that a macro names may define more such macros.
    while (!Pending.empty()) {
      while (!Pending.empty()) {
        const auto [File, IsSystem] = Pending.pop_back_val();
        add(edges(*File), IsSystem);
      }
      for (const SourceFile *File : SmallVector(Computing))
        for (const std::string &Operand : File->ComputedIncludes)
          addComputed(Operand, *File, Cmd);
    }
    erase_if(Found.System, [&](const auto *File) { return !AsSystem[File]; });
    return std::move(Found);
  }

private:
  static StringRef folderOf(const SourceFile &File) {
    return sys::path::parent_path(File.OpenedAs);
  }

  bool isInProject(const SourceFile &File) const {
    return isUnder(File.Path, Graph.Root);
  }

  bool isFollowed(StringRef Name, StringRef SystemFolder) {
    return isUnder(Graph.realFolder(SystemFolder), Graph.Root) ||
           (Limit == Depth::Libraries &&
            !libraryTable().CHeaders.contains(Name.split('/').first));
  }

  /// Never empty.
  SmallVector<Edge, 1> resolve(const Include &Directive, StringRef Beside) {
    SmallVector<Edge, 1> Targets;
    const auto Try = [&](StringRef Folder, bool IsSystem, bool IsBeside) {
      if ((Targets.empty() || Directive.IsNext) &&
          (!IsSystem || isFollowed(Directive.Name, Folder)))
        if (const auto *File = Graph.file(absolutePath(Directive.Name, Folder)))
          Targets.push_back({&Directive, File, IsSystem, IsBeside});
    };
    if (!Directive.IsAngled)
      Try(Beside, /*IsSystem=*/false, /*IsBeside=*/true);
    if (!Directive.IsAngled || Directive.IsNext)
      for (const std::string &Folder : Search.Quoted)
        Try(Folder, /*IsSystem=*/false, /*IsBeside=*/false);
    for (const auto *Folders : {&Search.User, &Search.System})
      for (const std::string &Folder : *Folders)
        Try(Folder, Folders == &Search.System, /*IsBeside=*/false);
    if (Targets.empty())
      Targets.push_back({&Directive});
    return Targets;
  }

  /// A file that can be reached both ways counts as the user's.
  void add(ArrayRef<Edge> Targets, bool IsSystem) {
    for (const Edge &E : Targets) {
      if (!E.Target)
        continue;
      const bool Is = IsSystem || E.IsSystem;
      const auto [At, IsNew] = AsSystem.try_emplace(E.Target, Is);
      if (!IsNew && (Is || !At->second))
        continue;
      At->second = Is;
      (Is ? Found.System : Found.User).push_back(E.Target);
      Pending.emplace_back(E.Target, Is);
      Found.IsOpaque |= E.Target->IsOpaque;
      if (IsNew && !E.Target->ComputedIncludes.empty())
        Computing.push_back(E.Target);
    }
  }

  /// Follows each definition that makes \p Operand a header's name. What an
  /// outside library computes in other ways is taken for a file of its own,
  /// unless the project has a say in it.
  void addComputed(StringRef Operand, const SourceFile &From,
                   const Command &Cmd) {
    const auto Follow = [&](StringRef Name, StringRef Body, bool IsOurs) {
      const std::optional<Include> Named = readHeaderName(Body);
      if (Named && Name == Operand)
        add(resolve(*Named, folderOf(From)), AsSystem[&From]);
      else
        Found.IsOpaque |= IsOurs;
    };
    const SmallVector<StringRef> Names = wordsOf(Operand);
    Found.IsOpaque |= Names.size() != 1 && isInProject(From);
    for (const StringRef Name : Names) {
      for (StringRef Flag :
           concat<const std::string>(Cmd.Macros, Search.Macros))
        if (Flag.consume_front("-D") &&
            Flag.take_front(Flag.find_first_of("=(")) == Name)
          Follow(Name, Flag.substr(Name.size() + 1), /*IsOurs=*/true);
      // To follow one may read files, and so add to the list.
      for (const Macro &Each : to_vector(Graph.definitionsOf(Name)))
        if (AsSystem.contains(Each.File))
          Follow(Name, Each.Body, isInProject(*Each.File) || isInProject(From));
    }
  }

  IncludeGraph &Graph;
  const SearchPath &Search;
  const Depth Limit;
  EdgeMap &Known;
  Closure Found;
  /// Holds each file that was reached.
  DenseMap<const SourceFile *, bool> AsSystem;
  SmallVector<std::pair<const SourceFile *, bool>> Pending;
  /// The files that have computed includes.
  SmallVector<const SourceFile *> Computing;
};

ArrayRef<Edge> IncludeGraph::edges(const SourceFile &From,
                                   const SearchPath &Search) {
  return Walk(*this, Search, Depth::Project).edges(From);
}

Closure IncludeGraph::closure(ArrayRef<const SourceFile *> Tops,
                              const Command &Cmd, Depth Limit) {
  return Walk(*this, Cmd.Search, Limit).closure(Tops, Cmd);
}

const TextEvidence &IncludeGraph::evidence(const SourceFile &File,
                                           const ModelOptions &Options) {
  const auto [At, IsNew] = Evidence.try_emplace({&File, &Options});
  if (IsNew)
    At->second = scanText(fileBytes(FS, File.Path), Options);
  return At->second;
}

bool IncludeGraph::mentions(const SourceFile &File, StringRef Word) {
  const auto [At, IsNew] = Mentions[Word].try_emplace(&File);
  if (IsNew)
    At->second = StringRef(fileBytes(FS, File.Path)).contains(Word);
  return At->second;
}

} // namespace vacuity
