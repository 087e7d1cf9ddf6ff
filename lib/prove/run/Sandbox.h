// The tree in which sources are rewritten: a scratch copy, or the project
// itself with a journal from which it is put back.

#ifndef VACUITY_LIB_PROVE_RUN_SANDBOX_H
#define VACUITY_LIB_PROVE_RUN_SANDBOX_H

#include "llvm/Support/Error.h"

#include <map>
#include <memory>
#include <string>

namespace vacuity::prove {

class Sandbox {
public:
  static llvm::Expected<std::unique_ptr<Sandbox>> open(llvm::StringRef Root,
                                                       bool InPlace);
  Sandbox(const Sandbox &) = delete;
  /// Puts every file back, and removes the scratch folder.
  ~Sandbox();

  /// Where the project's \p Path is in this tree.
  std::string inside(llvm::StringRef Path) const;
  /// Gives the file that the project has at \p Path other contents here.
  llvm::Error write(const std::string &Path, llvm::StringRef Text);
  llvm::Error restore();
  /// Gives a copy another real path. The old one goes on working.
  llvm::Error move();
  llvm::Error moveBack();
  /// Makes \p Name in the scratch folder an empty folder, and gives its path.
  std::string emptyFolder(const llvm::Twine &Name) const;

  const std::string Root;
  const bool InPlace;
  /// A folder of the run's own.
  std::string Scratch;
  /// The copy, or else Root.
  std::string Tree;

private:
  Sandbox(llvm::StringRef Root, bool InPlace) : Root(Root), InPlace(InPlace) {}
  llvm::Error copy(const std::string &From, const std::string &To);
  llvm::Error takeJournal();

  struct Rewritten {
    std::string Original;
    std::string Now;
    /// Its folder in the journal.
    std::string Entry;
  };
  std::map<std::string, Rewritten> Files;
  /// The journal's descriptor, which holds its lock.
  int Lock = -1;
};

} // namespace vacuity::prove

#endif
