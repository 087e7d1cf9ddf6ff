#include "lib/gate/project/IncludeGraph.h"

#include "lib/support/Digest.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity::gate {

bool Closure::contains(StringRef Path) const {
  const auto IsIt = [&](const SourceFile *F) { return F->Path == Path; };
  return any_of(User, IsIt) || any_of(System, IsIt);
}

std::string Closure::digest(StringRef Root) const {
  std::string Text;
  for (const auto *Files : {&User, &System})
    for (const SourceFile *File : *Files)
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
  return &File;
}

Edge IncludeGraph::resolve(const Include &Directive, StringRef Folder,
                           const SearchPath &Search) {
  Edge Found{&Directive};
  const auto IsIn = [&](StringRef Candidate) {
    Found.Target = file(absolutePath(Directive.Name, Candidate));
    return Found.Target != nullptr;
  };
  if (!Directive.IsAngled) {
    Found.IsBesideIncluder = IsIn(Folder);
    if (Found.Target || any_of(Search.Quoted, IsIn))
      return Found;
  }
  if (any_of(Search.User, IsIn))
    return Found;
  Found.IsSystem = any_of(Search.System, [&](StringRef Candidate) {
    return isUnder(realFolder(Candidate), Root) && IsIn(Candidate);
  });
  return Found;
}

IncludeGraph::EdgeMap &IncludeGraph::edgesFor(const SearchPath &Search) {
  return Edges[digestAll(Search.Quoted) + digestAll(Search.User) +
               digestAll(Search.System)];
}

ArrayRef<Edge> IncludeGraph::edges(const SourceFile &From,
                                   const SearchPath &Search, EdgeMap &Known) {
  const auto [At, IsNew] = Known.try_emplace(&From);
  if (IsNew)
    for (const Include &Directive : From.Includes)
      At->second.push_back(
          resolve(Directive, sys::path::parent_path(From.OpenedAs), Search));
  return At->second;
}

ArrayRef<Edge> IncludeGraph::edges(const SourceFile &From,
                                   const SearchPath &Search) {
  return edges(From, Search, edgesFor(Search));
}

Closure IncludeGraph::closure(ArrayRef<const SourceFile *> Tops,
                              const Command &Cmd) {
  Closure Found;
  DenseSet<const SourceFile *> Seen;
  std::vector<const SourceFile *> SystemTops;
  const auto Add = [&](const SourceFile *File, auto &List) {
    if (File && Seen.insert(File).second)
      List.push_back(File);
  };
  for (const SourceFile *Top : Tops)
    Add(Top, Found.User);
  for (const std::string &Name : Cmd.ForcedIncludes)
    Add(resolve({Name}, Cmd.Directory, Cmd.Search).Target, Found.User);

  EdgeMap &Known = edgesFor(Cmd.Search);
  for (size_t I = 0; I < Found.User.size(); ++I)
    for (const Edge &E : edges(*Found.User[I], Cmd.Search, Known))
      if (E.IsSystem)
        SystemTops.push_back(E.Target);
      else
        Add(E.Target, Found.User);
  for (const SourceFile *Top : SystemTops)
    Add(Top, Found.System);
  for (size_t I = 0; I < Found.System.size(); ++I)
    for (const Edge &E : edges(*Found.System[I], Cmd.Search, Known))
      Add(E.Target, Found.System);
  return Found;
}

const TextEvidence &IncludeGraph::evidence(const SourceFile &File,
                                           const ModelOptions &Options) {
  const auto [At, IsNew] = Evidence.try_emplace({&File, &Options});
  if (IsNew)
    if (const auto Buffer = FS.getBufferForFile(File.Path))
      At->second = scanText((*Buffer)->getBuffer(), Options);
  return At->second;
}

bool IncludeGraph::mentions(const SourceFile &File, StringRef Word) {
  const auto [At, IsNew] = Mentions[Word].try_emplace(&File, false);
  if (IsNew)
    if (const auto Buffer = FS.getBufferForFile(File.Path))
      At->second = (*Buffer)->getBuffer().contains(Word);
  return At->second;
}

} // namespace vacuity::gate
