#include "lib/gate/selection/Impact.h"

#include "lib/project/git/Git.h"
#include "lib/support/Paths.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity::gate {

/// The scan does not enter the standard library, which finds a header of the
/// project first if that has the name of one of its own. The project may also
/// hold the library.
bool Impact::changesStandardHeader(StringRef Folder, const SearchPath &Search) {
  const auto [Known, IsNew] = Shadowing.try_emplace(Folder, false);
  if (!IsNew)
    return Known->second;
  std::vector<StringRef> Outside;
  copy_if(concat<const std::string>(Search.Standard, Search.System),
          std::back_inserter(Outside),
          [&](StringRef Each) { return !isUnder(Each, WS.Proj.Root); });
  const std::string Top = realPath(*WS.Head.FS, Folder) + "/";
  const auto &Paths = WS.Proj.Diff.Paths;
  for (auto At = Paths.lower_bound(Top);
       At != Paths.end() && StringRef(*At).starts_with(Top); ++At)
    if (is_contained(Search.Standard, Folder) ||
        (!isSourceFile(*At) && any_of(Outside, [&](StringRef Other) {
          return sys::fs::is_regular_file(Other + "/" + At->substr(Top.size()));
        })))
      return Known->second = true;
  return false;
}

void Impact::findUncompared(const Unit &Head) {
  for (const SourceFile *File : Head.Files.User) {
    if (!Seen.insert(File).second)
      continue;
    const bool IsSource = File == &Head.source();
    if (WS.Proj.Known.count(File->Path) != 0 || WS.isChanged(File->Path) ||
        WS.Proj.Diff.Head.count(File->Path) != 0 ||
        !(IsSource || isUnder(File->Path, WS.Proj.Root)))
      continue;
    if (!Tests.looksLikeTestCode(*File) &&
        !(IsSource && !File->OnlyDirectives && !Tests.isFramework(*File) &&
          Tests.mayHaveFindings(Head)))
      continue;
    const std::string Repository =
        findRepository(File->Path).value_or(WS.Proj.Root);
    Uncompared[WS.shown(Repository == WS.Proj.Root
                            ? sys::path::parent_path(File->Path)
                            : Repository)]
        .insert(WS.shown(File->Path));
  }
}

static bool areSame(ArrayRef<const SourceFile *> Now,
                    ArrayRef<const SourceFile *> Before) {
  return std::equal(Now.begin(), Now.end(), Before.begin(), Before.end(),
                    [](const SourceFile *A, const SourceFile *B) {
                      return std::tie(A->Digest, A->Path, A->OpenedAs) ==
                             std::tie(B->Digest, B->Path, B->OpenedAs);
                    });
}

bool Impact::affects(const Unit &Head, const Unit *Base) {
  findUncompared(Head);
  if (!Base)
    return true;
  if (WS.Proj.Diff.Paths.empty())
    return false;
  const SearchPath &Search = Head.Cmd.Search;
  if (any_of(concat<const std::string>(Search.User, Search.Standard,
                                       Search.System),
             [&](StringRef Folder) {
               return changesStandardHeader(Folder, Search);
             }))
    return true;

  if (!areSame(Head.Files.User, Base->Files.User))
    return true;
  const Closure Now = Head.scanDeeply();
  const Closure Before = Base->scanDeeply();
  return Now.IsOpaque || !areSame(Now.User, Before.User) ||
         !areSame(Now.System, Before.System);
}

std::vector<report::Notice> Impact::notices() const {
  std::vector<report::Notice> Notices;
  Notices.reserve(Uncompared.size());
  for (const auto &[Folder, Files] : Uncompared)
    Notices.push_back(
        {"not-compared", Folder,
         "git cannot compare these with the base, so a change to them goes "
         "unseen; check them without --base: " +
             report::listSome(std::vector(Files.begin(), Files.end()))});
  for (const std::string &Path : WS.Proj.Diff.UnreadSubmodules)
    if (const auto Next = WS.Proj.Named.lower_bound(Path + "/");
        (WS.Proj.isInScope(Path) ||
         (Next != WS.Proj.Named.end() && isUnder(*Next, Path))) &&
        !WS.isExcluded(Path + "/."))
      Notices.push_back(
          {"not-compared", WS.shown(Path),
           "the change touches this submodule, but one side of it is not "
           "checked out or not fetched, so what happens to its tests goes "
           "unseen"});
  for (const std::string &Path : WS.Proj.Diff.Paths)
    if (const auto At = WS.Proj.Known.find(Path);
        At != WS.Proj.Known.end() && At->second.IsAbsent && isCodeFile(Path) &&
        !WS.Head.FS->exists(Path))
      Notices.push_back({"not-compared", WS.shown(Path),
                         "the change touches it, but this sparse checkout "
                         "leaves it out"});
  return Notices;
}

} // namespace vacuity::gate
