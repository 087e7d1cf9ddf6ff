// Makes paths absolute, real, short, or independent of the checkout.

#ifndef VACUITY_LIB_SUPPORT_PATHS_H
#define VACUITY_LIB_SUPPORT_PATHS_H

#include "llvm/Support/VirtualFileSystem.h"

#include <string>

namespace vacuity {

/// Keeps "..", whose meaning depends on links.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Directory);

/// Resolves the links in as much of the absolute \p Path as exists.
std::string realPath(llvm::vfs::FileSystem &FS, llvm::StringRef Path);

/// Whether \p Path is \p Directory or lies inside it.
bool isUnder(llvm::StringRef Path, llvm::StringRef Directory);

/// How a report names the real path \p Path.
std::string shownPath(llvm::StringRef Path, llvm::StringRef Root);

/// The file that a report calls \p Shown, even if its name is not UTF-8.
std::string pathOfShown(llvm::StringRef Shown, llvm::StringRef Root);

/// Replaces \p Root in \p Text with a mark that is the same in every checkout.
std::string withoutRoot(llvm::StringRef Text, llvm::StringRef Root);
std::string withRoot(llvm::StringRef Path, llvm::StringRef Root);

/// These go by the extension, and know the languages of the C family.
bool isSourceFile(llvm::StringRef Path);
bool isHeaderFile(llvm::StringRef Path);
bool isCodeFile(llvm::StringRef Path);

} // namespace vacuity

#endif
