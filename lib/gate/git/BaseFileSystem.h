// The files as they were before a change, at the paths where they are now.

#ifndef VACUITY_LIB_GATE_GIT_BASEFILESYSTEM_H
#define VACUITY_LIB_GATE_GIT_BASEFILESYSTEM_H

#include "lib/gate/git/Git.h"

#include "llvm/Support/VirtualFileSystem.h"

namespace vacuity::gate {

/// Every path that \p Diff does not list comes from the disk, generated files
/// included. Listings of folders are the disk's. \p Diff must outlive the
/// result.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
createBaseFileSystem(const Change &Diff);

} // namespace vacuity::gate

#endif
