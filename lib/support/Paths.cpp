#include "lib/support/Paths.h"

#include "lib/support/Utf8.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity {

static constexpr char RootMark = '\1';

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
      return Shown.empty() ? "." : toUtf8(Shown);
    }
  return toUtf8(Path);
}

std::string pathOfShown(StringRef Shown, StringRef Root) {
  std::string Path = absolutePath(Shown, Root);
  if (isASCII(Shown) || sys::fs::exists(Path))
    return Path;
  std::error_code Code;
  for (sys::fs::directory_iterator
           At(pathOfShown(sys::path::parent_path(Shown), Root), Code),
       End;
       At != End && !Code; At.increment(Code))
    if (toUtf8(sys::path::filename(At->path())) == sys::path::filename(Shown))
      return At->path();
  return Path;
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
  return join(split(Path, RootMark), Root);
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

bool isCodeFile(StringRef Path) {
  return isSourceFile(Path) || isHeaderFile(Path);
}

} // namespace vacuity
