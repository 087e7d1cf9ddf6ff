#include "lib/project/git/SnapshotFileSystem.h"

#include "lib/support/Paths.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

#include <filesystem>

using namespace llvm;

namespace vacuity {
namespace {

class SnapshotFileSystem : public vfs::ProxyFileSystem {
public:
  explicit SnapshotFileSystem(const Snapshot &Files)
      : ProxyFileSystem(vfs::createPhysicalFileSystem()), Files(Files) {
    for (const auto &[Path, Stored] : Files)
      if (Stored.exists())
        for (StringRef Folder = sys::path::parent_path(Path); !Folder.empty();
             Folder = sys::path::parent_path(Folder))
          Folders.insert(Folder);
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    const std::string Real = resolve(Path);
    ErrorOr<vfs::Status> Found = holderOf(Real, Path).status(Real);
    if (Folders.contains(Real) && !(Found && Found->isDirectory()))
      Found = virtualFolder(Real);
    // Clang would drop it from the search path as a duplicate.
    if (Found && Found->isDirectory() && isUnder(Path.str(), WithUntracked))
      Found = virtualFolder(WithUntracked.str() + Real);
    if (!Found)
      return Found;
    return vfs::Status::copyWithNewName(*Found, Path);
  }

  bool exists(const Twine &Path) override { return bool(status(Path)); }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    const std::string Real = resolve(Path);
    return vfs::File::getWithPath(holderOf(Real, Path).openFileForRead(Real),
                                  Path);
  }

  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Output) override {
    const std::string Real = resolve(Path);
    Output.assign(Real.begin(), Real.end());
    return status(Path).getError();
  }

private:
  ErrorOr<vfs::Status> virtualFolder(StringRef Path) {
    VirtualFolders.addFile(Path, 0, MemoryBuffer::getMemBuffer(""), {}, {},
                           sys::fs::file_type::directory_file);
    return VirtualFolders.status(Path);
  }

  vfs::FileSystem &holderOf(StringRef Real, const Twine &Asked) {
    const auto At = Files.find(Real);
    if (At == Files.end() || (At->second.Kind == StoredFile::Untracked &&
                              isUnder(Asked.str(), WithUntracked)))
      return getUnderlyingFS();
    // The copy ends in the null byte that the lexer needs.
    if (At->second.Kind == StoredFile::File && !Memory.exists(Real))
      if (const auto Bytes = expectedToOptional(At->second.read(Real)))
        Memory.addFile(Real, 0, MemoryBuffer::getMemBufferCopy(*Bytes, Real));
    return Memory;
  }

  std::string linkTarget(const std::string &Path) const {
    if (const auto At = Files.find(Path); At != Files.end())
      return At->second.Kind == StoredFile::Link
                 ? At->second.Contents.value_or("")
                 : "";
    std::error_code NoLink;
    return std::filesystem::read_symlink(Path, NoLink).string();
  }

  /// Follows the links that the commit has, which the disk cannot do for us.
  std::string resolve(const Twine &Path) {
    const std::string Text = Path.str();
    StringRef Plain = Text;
    Plain.consume_front(WithUntracked);
    const ErrorOr<std::string> Directory = getCurrentWorkingDirectory();
    return resolveAbsolute(absolutePath(Plain, Directory ? *Directory : "/"));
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

  const Snapshot &Files;
  vfs::InMemoryFileSystem Memory;
  StringSet<> Folders;
  vfs::InMemoryFileSystem VirtualFolders;
  StringMap<std::string> Resolved;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
createSnapshotFileSystem(const Snapshot &Files) {
  if (Files.empty())
    return vfs::createPhysicalFileSystem();
  return makeIntrusiveRefCnt<SnapshotFileSystem>(Files);
}

} // namespace vacuity
