// Paths, digests, and reading and writing whole files.

#ifndef VACUITY_LIB_GATE_FILES_H
#define VACUITY_LIB_GATE_FILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <string>

namespace vacuity::gate {

inline llvm::Error failure(const llvm::Twine &Message) {
  return llvm::createStringError(Message);
}

constexpr size_t DigestLength = 32;
std::string digest(llvm::StringRef Bytes);
std::string digestAll(llvm::ArrayRef<std::string> Parts);

/// Keeps "..", whose meaning depends on links.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Directory);

/// Resolves the links in as much of the absolute \p Path as exists.
std::string realPath(llvm::vfs::FileSystem &FS, llvm::StringRef Path);

/// Whether \p Path is \p Directory or lies inside it.
bool isUnder(llvm::StringRef Path, llvm::StringRef Directory);

/// How a report names the real path \p Path.
std::string shownPath(llvm::StringRef Path, llvm::StringRef Root);

/// Replaces \p Root in \p Text with a mark that is the same in every checkout.
std::string withoutRoot(llvm::StringRef Text, llvm::StringRef Root);
std::string withRoot(llvm::StringRef Path, llvm::StringRef Root);

/// Both go by the extension, and know the languages of the C family.
bool isSourceFile(llvm::StringRef Path);
bool isHeaderFile(llvm::StringRef Path);

/// Reads a file that an editor may have saved with a BOM, or as UTF-16.
llvm::Expected<std::string> readText(llvm::vfs::FileSystem &FS,
                                     llvm::StringRef Path);

/// Readers see the old contents or the new. Links and permissions are kept.
llvm::Error writeAtomically(llvm::StringRef Path,
                            llvm::ArrayRef<llvm::StringRef> Parts);

} // namespace vacuity::gate

#endif
