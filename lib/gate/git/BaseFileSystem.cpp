#include "lib/gate/git/BaseFileSystem.h"

#include "lib/support/Paths.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

#include <filesystem>

using namespace llvm;

namespace vacuity::gate {
namespace {

class BaseFileSystem : public vfs::ProxyFileSystem {
public:
  explicit BaseFileSystem(const Change &Diff)
      : ProxyFileSystem(vfs::createPhysicalFileSystem()), Diff(Diff) {
    for (const auto &[Path, Old] : Diff.Paths)
      if (Old.Kind != Change::Before::Nothing)
        for (StringRef Folder = sys::path::parent_path(Path); !Folder.empty();
             Folder = sys::path::parent_path(Folder))
          Folders.insert(Folder);
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    const std::string Real = resolve(Path);
    ErrorOr<vfs::Status> Found = holderOf(Real).status(Real);
    if (Folders.contains(Real) && !(Found && Found->isDirectory()))
      Found = vanishedFolder(Real);
    if (!Found)
      return Found;
    return vfs::Status::copyWithNewName(*Found, Path);
  }

  bool exists(const Twine &Path) override { return bool(status(Path)); }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    const std::string Real = resolve(Path);
    return vfs::File::getWithPath(holderOf(Real).openFileForRead(Real), Path);
  }

  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Output) override {
    const std::string Real = resolve(Path);
    Output.assign(Real.begin(), Real.end());
    return status(Path).getError();
  }

private:
  vfs::Status vanishedFolder(StringRef Path) {
    const auto [At, IsNew] = FolderIds.try_emplace(Path);
    if (IsNew)
      At->second = vfs::getNextVirtualUniqueID();
    return {Path,
            At->second,
            {},
            0,
            0,
            0,
            sys::fs::file_type::directory_file,
            sys::fs::all_all};
  }

  vfs::FileSystem &holderOf(StringRef Real) {
    const auto At = Diff.Paths.find(Real);
    if (At == Diff.Paths.end())
      return getUnderlyingFS();
    // The copy ends in the null byte that the lexer needs.
    if (At->second.Kind == Change::Before::File && !Memory.exists(Real))
      Memory.addFile(Real, 0,
                     MemoryBuffer::getMemBufferCopy(At->second.Contents, Real));
    return Memory;
  }

  std::string linkTarget(const std::string &Path) const {
    if (const auto At = Diff.Paths.find(Path); At != Diff.Paths.end())
      return At->second.Kind == Change::Before::Link ? At->second.Contents.str()
                                                     : "";
    std::error_code NoLink;
    return std::filesystem::read_symlink(Path, NoLink).string();
  }

  /// Follows the links that the base had, which the disk cannot do for us.
  std::string resolve(const Twine &Path) {
    const ErrorOr<std::string> Directory = getCurrentWorkingDirectory();
    return resolveAbsolute(
        absolutePath(Path.str(), Directory ? *Directory : "/"));
  }

  std::string resolveAbsolute(StringRef Path) {
    const StringRef Parent = sys::path::parent_path(Path);
    // The first entry ends a cycle of links.
    const auto [At, IsNew] = Resolved.try_emplace(Path, Path);
    if (!IsNew || Parent.empty())
      return At->second;
    const std::string Folder = resolveAbsolute(Parent);
    SmallString<256> Joined(absolutePath(sys::path::filename(Path), Folder));
    sys::path::remove_dots(Joined, /*remove_dot_dot=*/true);
    std::string Real(Joined);
    if (const std::string Target = linkTarget(Real); !Target.empty())
      Real = resolveAbsolute(absolutePath(Target, Folder));
    return Resolved[Path] = Real;
  }

  const Change &Diff;
  vfs::InMemoryFileSystem Memory;
  StringSet<> Folders;
  StringMap<sys::fs::UniqueID> FolderIds;
  StringMap<std::string> Resolved;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem> createBaseFileSystem(const Change &Diff) {
  return makeIntrusiveRefCnt<BaseFileSystem>(Diff);
}

} // namespace vacuity::gate
