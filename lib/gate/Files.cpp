#include "lib/gate/Files.h"

#include "lib/report/Escape.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace vacuity::gate {

static constexpr char RootMark = '\1';

std::string digest(StringRef Bytes) {
  const XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Bytes));
  return utohexstr(Hash.high64, /*LowerCase=*/true, DigestLength / 2) +
         utohexstr(Hash.low64, /*LowerCase=*/true, DigestLength / 2);
}

std::string digestAll(ArrayRef<std::string> Parts) {
  return digest(join(Parts, StringRef("\0", 1)));
}

std::string absolutePath(StringRef Path, StringRef Directory) {
  SmallString<256> Absolute(sys::path::is_absolute(Path) ? "" : Directory);
  sys::path::append(Absolute, Path);
  sys::path::remove_dots(Absolute);
  return Absolute.str().str();
}

std::string realPath(vfs::FileSystem &FS, StringRef Path) {
  SmallString<256> Real;
  if (FS.getRealPath(Path, Real)) {
    const StringRef Parent = sys::path::parent_path(Path);
    if (Parent.empty())
      return Path.str();
    Real = absolutePath(sys::path::filename(Path), realPath(FS, Parent));
    sys::path::remove_dots(Real, /*remove_dot_dot=*/true);
  }
  return Real.str().str();
}

bool isUnder(StringRef Path, StringRef Directory) {
  return Path.consume_front(Directory.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

std::string shownPath(StringRef Path, StringRef Root) {
  // Farther away than this, the absolute path is easier to read.
  constexpr int MostStepsUp = 3;
  std::string Up;
  for (; Root.size() > 1 && count(Up, '/') <= MostStepsUp;
       Root = sys::path::parent_path(Root), Up += "../")
    if (isUnder(Path, Root)) {
      const std::string Shown = Up + Path.substr(Root.size() + 1).str();
      return Shown.empty() ? "." : report::toUtf8(Shown);
    }
  return report::toUtf8(Path);
}

std::string withoutRoot(StringRef Text, StringRef Root) {
  std::string Marked;
  for (size_t At = Text.find(Root); At != StringRef::npos;
       At = Text.find(Root)) {
    Marked += Text.take_front(At);
    Text = Text.drop_front(At + Root.size());
    if (Text.empty() || Text.front() == '/' || Text.front() == '"')
      Marked += RootMark;
    else
      Marked += Root;
  }
  return Marked + Text.str();
}

std::string withRoot(StringRef Path, StringRef Root) {
  std::string Restored;
  for (const char C : Path)
    Restored += C == RootMark ? Root : StringRef(&C, 1);
  return Restored;
}

bool isSourceFile(StringRef Path) {
  return is_contained<StringRef>({".c", ".cc", ".cpp", ".cxx", ".c++", ".cp",
                                  ".cppm", ".ixx", ".m", ".mm", ".cu", ".hip"},
                                 sys::path::extension(Path).lower());
}

bool isHeaderFile(StringRef Path) {
  return is_contained<StringRef>({".h", ".hh", ".hpp", ".hxx", ".h++", ".inc",
                                  ".inl", ".ipp", ".tpp", ".tcc", ".def"},
                                 sys::path::extension(Path).lower());
}

Expected<std::string> readText(vfs::FileSystem &FS, StringRef Path) {
  const auto Buffer = FS.getBufferForFile(Path);
  if (!Buffer)
    return failure("cannot read '" + Path +
                   "': " + Buffer.getError().message());
  StringRef Bytes = (*Buffer)->getBuffer();
  const ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  std::string Text;
  if (hasUTF16ByteOrderMark(Raw) && convertUTF16ToUTF8String(Raw, Text))
    return Text;
  Bytes.consume_front("\xEF\xBB\xBF");
  return Bytes.str();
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

static std::error_code replaceFile(StringRef Path, ArrayRef<StringRef> Parts) {
  int Descriptor = 0;
  sys::fs::file_status Old;
  const bool Exists = !sys::fs::status(Path, Old);
  if (Exists && !sys::fs::is_regular_file(Old)) {
    // A device or a pipe cannot be replaced.
    const std::error_code Code = sys::fs::openFileForWrite(Path, Descriptor);
    return Code ? Code : writeAndClose(Descriptor, Parts);
  }

  const std::string Target = realPath(*vfs::getRealFileSystem(), Path);
  // Not createUniqueFile, which would replace each '%' in the path.
  SmallString<16> Suffix;
  sys::fs::createUniquePath(".%%%%%%%%%%%%", Suffix, /*MakeAbsolute=*/false);
  const std::string Temporary = Target + Suffix.str().str();
  std::error_code Code =
      sys::fs::openFileForWrite(Temporary, Descriptor, sys::fs::CD_CreateNew);
  if (Code)
    return Code;
  Code = writeAndClose(Descriptor, Parts);
  if (!Code && Exists)
    Code = sys::fs::setPermissions(Temporary, Old.permissions());
  if (!Code)
    Code = sys::fs::rename(Temporary, Target);
  if (Code)
    consumeError(errorCodeToError(sys::fs::remove(Temporary)));
  return Code;
}

Error writeAtomically(StringRef Path, ArrayRef<StringRef> Parts) {
  if (const std::error_code Code = replaceFile(Path, Parts))
    return failure("cannot write '" + Path + "': " + Code.message());
  return Error::success();
}

} // namespace vacuity::gate
