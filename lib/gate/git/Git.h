// Asks git about a repository, and changes nothing in it.

#ifndef VACUITY_LIB_GATE_GIT_GIT_H
#define VACUITY_LIB_GATE_GIT_GIT_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace vacuity::gate {

/// The nearest folder at or above the absolute \p Path that holds a `.git`.
std::optional<std::string> findRepository(llvm::StringRef Path);

/// The absolute paths of the files that git tracks or does not ignore.
llvm::Expected<std::vector<std::string>> listRepository(llvm::StringRef Root);

/// How the working tree differs from an earlier commit.
struct Change {
  /// What was at a path in that commit.
  struct Before {
    enum { Nothing, File, Link } Kind = Nothing;
    /// A file's bytes, or a link's target.
    llvm::StringRef Contents;
  };

  std::string Commit;
  /// Each path that differs, as an absolute path.
  std::map<std::string, Before, std::less<>> Paths;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Storage;
};

/// The change since the merge base of \p Revision and HEAD.
llvm::Expected<Change> changeSince(llvm::StringRef Revision,
                                   llvm::StringRef Root);

} // namespace vacuity::gate

#endif
