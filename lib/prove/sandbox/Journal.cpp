#include "lib/prove/sandbox/Journal.h"

#include "lib/prove/sandbox/Process.h"
#include "lib/prove/sandbox/Tree.h"
#include "lib/support/Digest.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"

#include "llvm/Support/FileSystem.h"

#include <unistd.h>

using namespace llvm;

namespace vacuity::prove {

/// It has a folder for each rewritten file, which holds the file's `original`,
/// its `path`, and an empty file for the digest of each text that was written.
static std::string folderOf(StringRef Root) {
  return absolutePath(".vacuity-in-place", Root);
}

/// An entry goes only once its file has the original text again.
static Error replayEntry(const std::string &Entry, StringRef Root) {
  const std::string Name = contentsOf(Entry + "/path");
  const std::string Path =
      realPath(*vfs::getRealFileSystem(), absolutePath(Name, Root));
  const auto Original = MemoryBuffer::getFileAsStream(Entry + "/original");
  if (!Original)
    return cannot("read", Entry + "/original", Original.getError());
  if (const std::string Now = contentsOf(Path);
      Now != (*Original)->getBuffer()) {
    if (!isUnder(Path, Root) || !sys::fs::exists(Entry + "/" + digest(Now)))
      return failure("'" + Twine(Name) +
                     "' was edited while a run with --in-place had rewritten "
                     "it, and your text from before that run is in '" +
                     Entry +
                     "/original'; merge the two, and remove that folder");
    if (Error E = writeAtomically(Path, {(*Original)->getBuffer()}))
      return E;
  }
  removeTree(Entry);
  return Error::success();
}

static Error replay(StringRef Root) {
  Error All = Error::success();
  for (const std::string &Entry : entriesOf(folderOf(Root)))
    if (sys::fs::exists(Entry + "/path"))
      All = joinErrors(std::move(All), replayEntry(Entry, Root));
  return All;
}

bool Journal::exists(StringRef Root) { return sys::fs::exists(folderOf(Root)); }

Expected<std::unique_ptr<Journal>> Journal::open(StringRef Root) {
  const std::string Folder = folderOf(Root);
  const bool IsLeftOver = exists(Root);
  if (Error E = cannot("create", Folder, sys::fs::create_directory(Folder)))
    return E;
  if (sys::fs::is_symlink_file(Folder))
    return failure("'" + Folder + "' is a link; remove it");
  const int Lock = lockFolder(Folder);
  if (Lock < 0)
    return failure("another run with --in-place is at work in '" + Root +
                   "'; wait until it ends");
  if (Error E = replay(Root)) {
    close(Lock);
    return E;
  }
  if (IsLeftOver)
    errs() << "vacuity: put back the files that a killed run had rewritten\n";
  auto Opened = std::make_unique<Journal>(Root, Lock);
  if (Error Unwritten = writeAtomically(Folder + "/.gitignore", {"*\n"}))
    return Unwritten;
  return Opened;
}

Journal::~Journal() {
  if (Error E = replay(Root))
    errs() << "vacuity: error: " + toString(std::move(E)) + "\n";
  else
    removeTree(folderOf(Root));
  close(Lock);
}

Error Journal::record(StringRef Path, StringRef Original, StringRef Text) {
  const std::string Entry = absolutePath(digest(Path), folderOf(Root));
  if (!sys::fs::exists(Entry + "/path")) {
    if (Error E = cannot("create", Entry, sys::fs::create_directories(Entry)))
      return E;
    if (Error E = writeAtomically(Entry + "/original", {Original}))
      return E;
    if (Error E =
            writeAtomically(Entry + "/path", {Path.substr(Root.size() + 1)}))
      return E;
  }
  return writeAtomically(Entry + "/" + digest(Text), {""});
}

} // namespace vacuity::prove
