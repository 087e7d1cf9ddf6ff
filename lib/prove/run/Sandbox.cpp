#include "lib/prove/run/Sandbox.h"

#include "lib/gate/git/Listing.h"
#include "lib/prove/run/Process.h"
#include "lib/support/Digest.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>
#include <unistd.h>

using namespace llvm;
namespace fs = std::filesystem;

namespace vacuity::prove {

/// It has a folder for each rewritten file, which holds the file's `original`,
/// its `path`, and an empty file for the digest of each text that was written.
static std::string journalOf(StringRef Root) {
  return absolutePath(".vacuity-in-place", Root);
}

static Error cannot(const Twine &Verb, StringRef Path, std::error_code Code) {
  return Code ? failure("cannot " + Verb + " '" + Path + "': " + Code.message())
              : Error::success();
}

/// Puts back the files of the journal, but none that somebody has edited since.
static Error replayJournal(StringRef Root) {
  std::vector<std::string> Entries;
  std::error_code Code;
  for (sys::fs::directory_iterator At(journalOf(Root), Code), End;
       At != End && !Code; At.increment(Code))
    if (sys::fs::exists(At->path() + "/path"))
      Entries.push_back(At->path());

  Error All = Error::success();
  for (const std::string &Entry : Entries) {
    const std::string Name = contentsOf(Entry + "/path");
    const std::string Path =
        realPath(*vfs::getRealFileSystem(), absolutePath(Name, Root));
    const std::string Now = contentsOf(Path);
    const bool IsOurs =
        isUnder(Path, Root) && sys::fs::exists(Entry + "/" + digest(Now));
    Error E = IsOurs ? writeAtomically(Path, {contentsOf(Entry + "/original")})
                     : Error::success();
    if (!E && !IsOurs && StringRef(Now).contains("#define VACUITY_PROBES"))
      E = failure("'" + Twine(Name) +
                  "' was edited while it held the probes of a run with "
                  "--in-place; carry the edit over to '" +
                  Entry + "/original', and copy that file back");
    if (E)
      All = joinErrors(std::move(All), std::move(E));
    else
      fs::remove_all(Entry, Code);
  }
  return All;
}

Error Sandbox::takeJournal() {
  const std::string Journal = journalOf(Root);
  const bool IsLeftOver = sys::fs::exists(Journal);
  if (!IsLeftOver && !InPlace)
    return Error::success();
  if (Error E = cannot("create", Journal, sys::fs::create_directory(Journal)))
    return E;
  const int Descriptor = ::open(Journal.c_str(), O_RDONLY | O_CLOEXEC);
  if (flock(Descriptor, LOCK_EX | LOCK_NB) != 0) {
    close(Descriptor);
    return failure("another run with --in-place is at work in '" + Root +
                   "'; wait until it ends");
  }
  if (Error E = replayJournal(Root)) {
    close(Descriptor);
    return E;
  }
  if (IsLeftOver)
    errs() << "vacuity: put back the files that a killed run had rewritten\n";
  if (InPlace) {
    Lock = Descriptor;
    return writeAtomically(Journal + "/.gitignore", {"*\n"});
  }
  std::error_code Code;
  fs::remove_all(Journal, Code);
  close(Descriptor);
  return Error::success();
}

Error Sandbox::copy(const std::string &From, const std::string &To) {
  std::error_code Code;
  const fs::file_status Status = fs::symlink_status(From, Code);
  if (fs::is_symlink(Status)) {
    // A link that led back into the project would let the run change it.
    const std::string Target = realPath(*vfs::getRealFileSystem(), From);
    const fs::path Written = fs::read_symlink(From, Code);
    fs::create_symlink(Written.is_relative() && isUnder(Target, Root)
                           ? Written
                           : fs::path(inside(Target)),
                       To, Code);
  } else if (fs::is_regular_file(Status)) {
    // Sources are new, so that no object that was copied is up to date. Other
    // files keep their age, so that nothing is generated again.
    if (fs::copy_file(From, To, Code) && !isSourceFile(From))
      fs::last_write_time(To, fs::last_write_time(From, Code), Code);
  } else if (fs::is_directory(Status)) {
    fs::create_directory(To, Code);
    for (sys::fs::directory_iterator At(From, Code, false), End;
         At != End && !Code; At.increment(Code)) {
      const StringRef Name = sys::path::filename(At->path());
      // A build tree knows its sources by their absolute paths.
      if (Name == ".git" || Name == "CMakeCache.txt" || At->path() == Scratch ||
          gate::isBuildTree(At->path()))
        continue;
      if (Error E = copy(At->path(), absolutePath(Name, To)))
        return E;
    }
  }
  // What this user cannot read, the build cannot need.
  if (Code && Code != std::errc::permission_denied)
    return cannot("copy", From, Code);
  return SignalGuard::check();
}

Expected<std::unique_ptr<Sandbox>> Sandbox::open(StringRef Root, bool InPlace) {
  std::unique_ptr<Sandbox> Box(new Sandbox(Root, InPlace));
  if (Error E = Box->takeJournal())
    return E;
  SmallString<128> Folder;
  SmallString<128> Real;
  if (Error E = cannot("create a scratch folder in", "$TMPDIR",
                       sys::fs::createUniqueDirectory("vacuity", Folder)))
    return E;
  if (Error E = cannot("read", Folder, sys::fs::real_path(Folder, Real)))
    return E;
  Box->Scratch = Real.str();
  Box->Tree = InPlace ? Root.str()
                      : absolutePath(sys::path::filename(Root),
                                     Box->emptyFolder("copy"));
  if (!InPlace)
    if (Error E = Box->copy(Root.str(), Box->Tree))
      return E;
  return Box;
}

Sandbox::~Sandbox() {
  std::error_code Code;
  if (Lock >= 0) {
    if (Error E = replayJournal(Root))
      errs() << "vacuity: error: " + toString(std::move(E)) + "\n";
    else
      fs::remove_all(journalOf(Root), Code);
    close(Lock);
  }
  if (!Scratch.empty())
    fs::remove_all(Scratch, Code);
}

std::string Sandbox::inside(StringRef Path) const {
  return isUnder(Path, Root) ? Tree + Path.substr(Root.size()).str()
                             : Path.str();
}

std::string Sandbox::emptyFolder(const Twine &Name) const {
  const std::string Path = absolutePath(Name.str(), Scratch);
  std::error_code Code;
  fs::remove_all(Path, Code);
  fs::create_directories(Path, Code);
  return Path;
}

Error Sandbox::write(const std::string &Path, StringRef Text) {
  const std::string Here = inside(Path);
  const auto [At, IsNew] = Files.try_emplace(Path);
  Rewritten &File = At->second;
  if (IsNew)
    File.Original = File.Now = contentsOf(Here);
  if (File.Now == Text)
    return Error::success();
  if (InPlace && File.Entry.empty()) {
    File.Entry = absolutePath(digest(Path), journalOf(Root));
    if (Error E =
            cannot("create", File.Entry, sys::fs::create_directory(File.Entry)))
      return E;
    if (Error E = writeAtomically(File.Entry + "/original", {File.Original}))
      return E;
    if (Error E = writeAtomically(File.Entry + "/path",
                                  {StringRef(Path).substr(Root.size() + 1)}))
      return E;
  }
  if (InPlace) {
    if (contentsOf(Here) != File.Now)
      return failure("'" + Path + "' was edited during the run");
    if (Error E = writeAtomically(File.Entry + "/" + digest(Text), {""}))
      return E;
  } else {
    std::error_code Code;
    fs::permissions(Here, fs::perms::owner_write, fs::perm_options::add, Code);
  }
  File.Now = Text;
  return writeAtomically(Here, {Text});
}

Error Sandbox::restore() {
  for (const auto &[Path, File] : Files)
    if (Error E = write(Path, File.Original))
      return E;
  return Error::success();
}

Error Sandbox::move() {
  if (InPlace)
    return Error::success();
  const std::string Other = emptyFolder("elsewhere") + "/moved";
  if (Error E = cannot("move", Tree, sys::fs::rename(Tree, Other)))
    return E;
  return cannot("create", Tree, sys::fs::create_link(Other, Tree));
}

Error Sandbox::moveBack() {
  if (InPlace)
    return Error::success();
  if (Error E = cannot("remove", Tree, sys::fs::remove(Tree)))
    return E;
  return cannot("move", Tree,
                sys::fs::rename(Scratch + "/elsewhere/moved", Tree));
}

} // namespace vacuity::prove
