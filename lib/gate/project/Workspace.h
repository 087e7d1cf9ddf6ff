// The project's sources, in the working tree and in the base, and the units
// that compile them.

#ifndef VACUITY_LIB_GATE_PROJECT_WORKSPACE_H
#define VACUITY_LIB_GATE_PROJECT_WORKSPACE_H

#include "lib/gate/git/Git.h"
#include "lib/gate/project/Project.h"
#include "lib/gate/project/Unit.h"

namespace vacuity::gate {

/// A file and a command that builds it.
struct Source {
  /// The real path.
  std::string Path;
  std::string Input;
  /// For a part of a unity build, this builds the whole.
  const clang::tooling::CompileCommand *Build = nullptr;
  bool IsUnityPart = false;
};

class Workspace {
public:
  static llvm::Expected<std::unique_ptr<Workspace>> open(const Request &Req);

  std::string shown(llvm::StringRef Path) const;
  bool isChanged(llvm::StringRef Path) const;
  /// Where the file at \p Path was in the base.
  std::string originOf(const std::string &Path) const;

  /// The base's configuration if there is a base, so that a change cannot
  /// loosen it.
  const Configuration &configFor(const std::string &Path);
  bool isExcluded(const std::string &Path);

  llvm::Expected<Unit> unitFor(const Source &From, SourceTree &Tree,
                               const Configuration &Config);

  /// The sources that are not excluded and may include \p Path.
  std::vector<const Source *> includersOf(llvm::StringRef Path);

  const Request &Req;
  const Project Proj;
  SourceTree Head;
  /// All three are empty without `--base`.
  Change Diff;
  std::optional<SourceTree> Base;
  std::map<std::string, std::string> Origins;
  /// Sorted by path.
  std::vector<Source> Sources;

private:
  Workspace(const Request &Req, Project Found);
  void listSources();
  std::vector<Source> unityParts(const Source &Whole);
  std::vector<std::string> vanishedFolders() const;

  std::optional<llvm::StringMap<std::vector<const Source *>>> Includers;
  std::vector<std::string> Vanished;
};

} // namespace vacuity::gate

#endif
