#include "lib/support/Files.h"

#include "lib/support/Failure.h"
#include "lib/support/Lines.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

#include <csignal>
#include <filesystem>
#include <unistd.h>

using namespace llvm;

namespace vacuity {

std::string decodeText(StringRef Bytes) {
  const ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  std::string Text;
  if (hasUTF16ByteOrderMark(Raw) && convertUTF16ToUTF8String(Raw, Text))
    Bytes = Text;
  Bytes.consume_front("\xEF\xBB\xBF");
  std::string Lines = withLineFeeds(Bytes);
  erase(Lines, '\r');
  return Lines;
}

Expected<std::string> readText(vfs::FileSystem &FS, StringRef Path) {
  const auto Buffer = FS.getBufferForFile(Path);
  if (!Buffer)
    return failure("cannot read '" + Path +
                   "': " + Buffer.getError().message());
  return decodeText((*Buffer)->getBuffer());
}

std::string fileBytes(vfs::FileSystem &FS, StringRef Path) {
  const auto Buffer = FS.getBufferForFile(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

static std::error_code writeAndClose(int Descriptor,
                                     ArrayRef<StringRef> Parts) {
  raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
  for (const StringRef Part : Parts)
    Out << Part;
  Out.close();
  const std::error_code Code = Out.error();
  Out.clear_error();
  return Code;
}

static std::error_code writeInPlace(StringRef Path, ArrayRef<StringRef> Parts) {
  int Descriptor = 0;
  const std::error_code Code = sys::fs::openFileForWrite(Path, Descriptor);
  return Code ? Code : writeAndClose(Descriptor, Parts);
}

/// The descriptor that \p Path names, itself or through links that end.
static std::optional<int> descriptorOf(std::filesystem::path Path) {
  for (std::error_code NoLink; !NoLink;) {
    if (int Number = 0;
        to_integer(Path.filename().string(), Number, 10) &&
        sys::fs::equivalent(Path.parent_path().c_str(), "/dev/fd"))
      return Number;
    Path = Path.parent_path() / std::filesystem::read_symlink(Path, NoLink);
  }
  return std::nullopt;
}

static std::error_code replaceFile(StringRef Path, ArrayRef<StringRef> Parts) {
  sys::fs::file_status Old;
  const std::error_code Missing = sys::fs::status(Path, Old);
  if (Missing == std::errc::too_many_symbolic_link_levels)
    return Missing;
  int Descriptor = 0;
  if (const std::optional<int> Open = descriptorOf(Path.str()))
    return (Descriptor = dup(*Open)) < 0 ? errnoAsErrorCode()
                                         : writeAndClose(Descriptor, Parts);
  const bool Exists = !Missing;
  // A device or a pipe cannot be replaced.
  if (Exists && !sys::fs::is_regular_file(Old))
    return writeInPlace(Path, Parts);

  const std::string Target = realPath(*vfs::getRealFileSystem(), Path);
  // Not createUniqueFile, which would replace each '%' in the path.
  SmallString<16> Suffix;
  sys::fs::createUniquePath(".%%%%%%%%%%%%", Suffix, /*MakeAbsolute=*/false);
  const std::string Temporary = Target + Suffix.str().str();
  // A signal waits until the temporary file is gone.
  sigset_t All;
  sigset_t Before;
  sigfillset(&All);
  sigprocmask(SIG_BLOCK, &All, &Before);
  const scope_exit CleanUp([&] {
    unlink(Temporary.c_str());
    sigprocmask(SIG_SETMASK, &Before, nullptr);
  });
  std::error_code Code =
      sys::fs::openFileForWrite(Temporary, Descriptor, sys::fs::CD_CreateNew);
  if (Code)
    return Code;
  if (Exists &&
      sys::fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup())) {
    close(Descriptor);
    return writeInPlace(Path, Parts);
  }
  Code = writeAndClose(Descriptor, Parts);
  if (!Code && Exists)
    Code = sys::fs::setPermissions(Temporary, Old.permissions());
  return Code ? Code : sys::fs::rename(Temporary, Target);
}

Error writeAtomically(StringRef Path, ArrayRef<StringRef> Parts) {
  if (const std::error_code Code = replaceFile(Path, Parts))
    return failure(
        "cannot write '" + Path + "': " + Code.message() +
        "; see that its folder exists, has room, and may be written to");
  return Error::success();
}

} // namespace vacuity
