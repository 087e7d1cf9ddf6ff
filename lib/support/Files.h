// Reads and writes whole files.

#ifndef VACUITY_LIB_SUPPORT_FILES_H
#define VACUITY_LIB_SUPPORT_FILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <string>

namespace vacuity {

/// The text of a file that an editor may have saved with a BOM, or as UTF-16.
/// Its lines come to end in line feeds.
std::string decodeText(llvm::StringRef Bytes);

/// Reads a file, and decodes it as above.
llvm::Expected<std::string> readText(llvm::vfs::FileSystem &FS,
                                     llvm::StringRef Path);

/// The bytes of a file as they are. None if it cannot be read.
std::string fileBytes(llvm::vfs::FileSystem &FS, llvm::StringRef Path);

/// Readers see the old contents or the new. Links, permissions and the owner
/// are kept: a file that cannot be given to its owner is written in place. A
/// name of an open descriptor, such as /dev/stdout, writes to that descriptor.
llvm::Error writeAtomically(llvm::StringRef Path,
                            llvm::ArrayRef<llvm::StringRef> Parts);

} // namespace vacuity

#endif
