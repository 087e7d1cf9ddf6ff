// Guesses which files a change renamed. Git cannot, for untracked files.

#ifndef VACUITY_LIB_GATE_GIT_MOVES_H
#define VACUITY_LIB_GATE_GIT_MOVES_H

#include "lib/gate/git/Change.h"

#include "llvm/Support/VirtualFileSystem.h"

namespace vacuity::gate {

/// Maps the path of each renamed C or C++ file to its path in the base.
std::map<std::string, std::string> findMoves(const Change &Diff,
                                             llvm::vfs::FileSystem &Before,
                                             llvm::vfs::FileSystem &Now);

} // namespace vacuity::gate

#endif
