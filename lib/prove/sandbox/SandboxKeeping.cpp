// Says when a kept build may serve again, and which files have changed since.

#include "lib/catalog/BuildTools.h"
#include "lib/project/git/Listing.h"
#include "lib/prove/sandbox/Sandbox.h"
#include "lib/support/BuildInfo.h"
#include "lib/support/Digest.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <filesystem>
#include <unistd.h>

using namespace llvm;

namespace vacuity::prove {

static std::string identityOf(const FileState &State) {
  const auto [Inode, Size, Seconds, Nanoseconds] = State.Version;
  return formatv("{0} {1} {2} {3}", Inode, Size, Seconds, Nanoseconds);
}

bool Sandbox::isInBuildFolder(StringRef Path) const {
  return !BuildFolder.empty() && BuildFolder != Root &&
         isUnder(Path, BuildFolder);
}

std::unique_ptr<KeptBuild> Sandbox::openKept(TreeKind For) const {
  // The changes to a build among the sources cannot be told from theirs.
  if (Req.KeptBuilds.empty() ||
      (!BuildFolder.empty() &&
       (isUnder(Root, BuildFolder) || !isBuildTree(BuildFolder) ||
        isUnder(Req.KeptBuilds, BuildFolder))))
    return nullptr;
  std::vector<std::string> Settings{programDigest()};
  for (const StringRef Stamp : ConfigurationStamps)
    if (const auto State = Found.find(absolutePath(Stamp, BuildFolder));
        State != Found.end())
      Settings.push_back(identityOf(State->second));
  const bool ConfiguresItself = For == TreeKind::Copy || BuildFolder.empty();
  std::vector<std::string> Inputs;
  for (const std::string &Path : make_first_range(Found)) {
    const StringRef Name = sys::path::filename(Path);
    if (isInBuildFolder(Path))
      continue;
    // Editors' files come and go.
    if (!StringRef(Path).substr(Root.size()).contains("/.") &&
        !Name.ends_with("~"))
      Inputs.push_back(digest(Path));
    std::error_code IsNoLink;
    if (const std::string Target =
            std::filesystem::read_symlink(Path, IsNoLink);
        !IsNoLink)
      Settings.push_back(digestAll({Path, Target}));
    if (any_of(BuildScripts,
               [&](StringRef End) { return StringRef(Path).ends_with(End); }))
      Settings.push_back(digestAll({Path, contentsOf(Path)}));
    // A new header may hide another, and the kept folder one that the user has
    // made in its place.
    else if (isHeaderFile(Path) ||
             (ConfiguresItself && Found.at(Path).IsFolder &&
              Name.starts_with("build")))
      Settings.push_back(Path);
  }
  if (ConfiguresItself) {
    for (char **Each = environ; *Each; ++Each)
      if (any_of(BuildVariables, [&](StringRef Name) {
            return StringRef(*Each).starts_with(Name);
          }))
        Settings.emplace_back(*Each);
    if (!sys::fs::exists(Root + "/CMakeLists.txt") && BuildFolder.empty())
      if (SmallString<256> Here; !sys::fs::current_path(Here))
        Settings.emplace_back(Here);
  }
  sort(Settings);
  constexpr size_t ShortDigest = 8;
  return KeptBuild::open(Req.KeptBuilds,
                         digestAll({Root, BuildFolder, utostr(unsigned(For))})
                             .substr(0, ShortDigest),
                         digestAll(Settings), std::move(Inputs));
}

void Sandbox::setAges(bool OfCode) {
  if (!Kept)
    return;
  for (const auto &[Path, State] : Found)
    if (const auto Own = Files.find(Path);
        !State.IsFolder && isCodeFile(Path) == OfCode &&
        !isInBuildFolder(Path) && sys::fs::exists(inside(Path)))
      Kept->setAge(inside(Path),
                   Own == Files.end() || Own->second.Now == Own->second.Original
                       ? identityOf(State)
                       : digest(Own->second.Now));
}

} // namespace vacuity::prove
