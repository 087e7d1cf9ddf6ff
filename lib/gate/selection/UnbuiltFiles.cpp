#include "lib/gate/selection/UnbuiltFiles.h"

#include "lib/project/git/Git.h"
#include "lib/support/Paths.h"

using namespace llvm;

namespace vacuity::gate {

UnbuiltFiles::UnbuiltFiles(Workspace &WS, TestFiles &Tests)
    : WS(WS), Tests(Tests) {
  for (const Source &Each : WS.Sources)
    Built.insert(Each.Path);
}

bool UnbuiltFiles::isDue(const std::string &Path) {
  return !Built.contains(Path) && (!WS.Base || WS.isChanged(Path)) &&
         !WS.isExcluded(Path);
}

std::set<std::string> UnbuiltFiles::find(const NearestSource &Nearest,
                                         std::vector<report::Notice> &Notices) {
  std::vector<const SourceFile *> Files;
  for (const std::string &Path : WS.Proj.Files)
    if (!Built.contains(Path) && WS.Proj.isInScope(Path) &&
        (!WS.Base || WS.isChanged(Path)))
      if (const SourceFile *File = WS.Head.Graph.file(Path);
          File && !Built.contains(File->Path))
        Files.push_back(File);

  // Their tests may come from the macros of any header of the project, or of
  // a library that they include.
  if (!Files.empty())
    for (const std::string &Path : WS.Proj.Files)
      if (isHeaderFile(Path) && !WS.isExcluded(Path))
        WS.Head.Graph.file(Path);
  DenseSet<const SourceFile *> Suspects;
  for (const SourceFile *File : Files)
    if (const Source *Example = Nearest.of(File->Path);
        Example && isSourceFile(File->Path) && isDue(File->Path))
      if (const auto Guess =
              WS.tryUnitFor({File->Path, File->Path, Example->Build}, WS.Head))
        if (Tests.hasFramework(Guess->scanDeeply()))
          Suspects.insert(File);

  std::set<std::string> Found;
  for (const std::string &Path : WS.Proj.Named)
    if (!Built.contains(Path) && WS.Head.Graph.file(Path))
      Found.insert(Path);
  for (const SourceFile *File : Files)
    if (Tests.hasTests(*File))
      Found.insert(File->Path);
    else if (WS.Base && isSourceFile(File->Path) &&
             (Suspects.contains(File) || Tests.looksLikeTestCode(*File)) &&
             WS.includersOf(File->Path).empty())
      Notices.push_back(
          {"no-tests", WS.shown(File->Path),
           "no command builds it, and no test is recognised in it; if it has "
           "some, add it to the build"});
  return Found;
}

std::optional<std::string>
UnbuiltFiles::otherProjectOf(const std::string &Path) {
  std::optional<std::string> Top = findRepository(Path);
  if (!Top || *Top == WS.Proj.Root || !isUnder(*Top, WS.Proj.Root))
    return std::nullopt;
  const auto [At, IsNew] = IsOurs.try_emplace(*Top);
  if (IsNew)
    At->second =
        WS.configFor(Path).Model.isTestPath(WS.shown(*Top) + "/") ||
        any_of(WS.Proj.Named,
               [&](StringRef Named) { return isUnder(Named, *Top); }) ||
        any_of(WS.Sources, [&](const Source &Each) {
          const SourceFile *File = isUnder(Each.Path, *Top)
                                       ? WS.Head.Graph.file(Each.Path)
                                       : nullptr;
          return File && Tests.hasTests(*File);
        });
  return At->second ? std::nullopt : Top;
}

} // namespace vacuity::gate
