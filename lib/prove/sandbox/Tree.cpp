#include "lib/prove/sandbox/Tree.h"

#include "lib/project/git/Listing.h"
#include "lib/prove/sandbox/SignalGuard.h"
#include "lib/support/Failure.h"
#include "lib/support/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;
namespace fs = std::filesystem;

namespace vacuity::prove {

Error cannot(const Twine &Verb, StringRef Path, std::error_code Code) {
  return Code ? failure("cannot " + Verb + " '" + Path + "': " + Code.message())
              : Error::success();
}

std::vector<std::string> entriesOf(const std::string &Folder) {
  std::vector<std::string> Entries;
  std::error_code Code;
  for (sys::fs::directory_iterator At(Folder, Code, false), End;
       At != End && !Code; At.increment(Code))
    Entries.push_back(At->path());
  return Entries;
}

void listTree(const std::string &Top, StringRef Skipped, TreeListing &Found) {
  struct stat Status{};
  if (Top == Skipped || sys::path::filename(Top) == ".git" ||
      lstat(Top.c_str(), &Status) != 0)
    return;
  Found[Top] = {S_ISDIR(Status.st_mode),
                Status.st_uid == geteuid() && Status.st_gid == getegid(),
                {Status.st_ino, Status.st_size, Status.st_mtim.tv_sec,
                 Status.st_mtim.tv_nsec}};
  if (S_ISDIR(Status.st_mode))
    for (const std::string &Entry : entriesOf(Top))
      listTree(Entry, Skipped, Found);
}

void removeTree(const std::string &Path) {
  std::error_code Code;
  fs::remove_all(Path, Code);
  if (Code != std::errc::permission_denied ||
      !fs::is_directory(fs::symlink_status(Path, Code)) ||
      chmod(Path.c_str(), 0700) != 0)
    return;
  for_each(entriesOf(Path), removeTree);
  fs::remove_all(Path, Code);
}

int lockFolder(const std::string &Folder) {
  const int Lock =
      open(Folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (flock(Lock, LOCK_EX | LOCK_NB) == 0)
    return Lock;
  close(Lock);
  return -1;
}

Expected<std::string> ScratchFolder::make() {
  // It is made once the lock is held, so it marks a folder whose lock counts.
  constexpr const char *Mark = "/made-by-vacuity";
  SmallString<128> Made;
  if (Error E = cannot("create a scratch folder in", "$TMPDIR",
                       sys::fs::createUniqueDirectory("vacuity", Made)))
    return E;
  Path = fs::absolute(Made.c_str());
  Path = realPath(*vfs::getRealFileSystem(), Path);
  chmod(Path.c_str(), 0700);
  Lock = lockFolder(Path);
  if (Lock >= 0)
    mkdir((Path + Mark).c_str(), 0700);

  for (const std::string &Other : entriesOf(sys::path::parent_path(Path).str()))
    if (struct stat Status{};
        sys::path::filename(Other).starts_with("vacuity-") &&
        lstat((Other + Mark).c_str(), &Status) == 0 &&
        Status.st_uid == geteuid())
      if (const int Abandoned = lockFolder(Other); Abandoned >= 0) {
        removeTree(Other);
        close(Abandoned);
      }
  return Path;
}

ScratchFolder::~ScratchFolder() {
  if (!Path.empty())
    removeTree(Path);
  close(Lock);
}

static Error copyTree(const std::string &From, const std::string &Root,
                      const std::string &Copy, StringRef Skipped) {
  const auto InCopy = [&](const std::string &Path) {
    return isUnder(Path, Root) ? Copy + Path.substr(Root.size()) : Path;
  };
  const std::string To = InCopy(From);
  std::error_code Code;
  const fs::file_status Status = fs::symlink_status(From, Code);
  if (fs::is_symlink(Status)) {
    // A link that led back into the project would let the run change it.
    const std::string Target = realPath(*vfs::getRealFileSystem(), From);
    const fs::path Written = fs::read_symlink(From, Code);
    fs::create_symlink(Written.is_relative() && isUnder(Target, Root)
                           ? Written
                           : fs::path(InCopy(Target)),
                       To, Code);
  } else if (fs::is_regular_file(Status)) {
    // Sources are new, so that no object that was copied is up to date. Other
    // files keep their age, so that nothing is generated again.
    if (fs::copy_file(From, To, Code) && !isSourceFile(From))
      fs::last_write_time(To, fs::last_write_time(From, Code), Code);
  } else if (fs::is_directory(Status)) {
    fs::create_directory(To, Code);
    for (const std::string &Entry : entriesOf(From)) {
      const StringRef Name = sys::path::filename(Entry);
      // A build tree knows its sources by their absolute paths.
      if (Name == ".git" || Name == "CMakeCache.txt" || Entry == Skipped ||
          isBuildTree(Entry))
        continue;
      if (Error E = copyTree(Entry, Root, Copy, Skipped))
        return E;
    }
  }
  // What this user cannot read, the build cannot need.
  if (Code && Code != std::errc::permission_denied)
    return cannot("copy", From, Code);
  return SignalGuard::check();
}

Error copyProject(const std::string &Root, const std::string &Copy,
                  StringRef Skipped) {
  return copyTree(Root, Root, Copy, Skipped);
}

} // namespace vacuity::prove
