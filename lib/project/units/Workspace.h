// The project's sources, in the working tree and in the base, and the units
// that compile them.

#ifndef VACUITY_LIB_PROJECT_UNITS_WORKSPACE_H
#define VACUITY_LIB_PROJECT_UNITS_WORKSPACE_H

#include "lib/project/units/Project.h"
#include "lib/project/units/SearchPaths.h"
#include "lib/project/units/Unit.h"
#include "lib/project/units/toolchain/Toolchains.h"

namespace vacuity {

/// A file and a command that builds it.
struct Source {
  /// The real path.
  std::string Path;
  std::string Input;
  /// For a part of a unity build, this builds the whole.
  const clang::tooling::CompileCommand *Build = nullptr;
  bool IsUnityPart = false;
};

/// As opposed to assembly or Fortran. A command may compile any name as C++.
bool isCompiledAsC(const Source &S);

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
  /// The same with the file's own configuration, where a failure is no news.
  std::optional<Unit> tryUnitFor(const Source &From, SourceTree &Tree) {
    return llvm::expectedToOptional(unitFor(From, Tree, configFor(From.Path)));
  }

  /// The sources that are not excluded and may include \p Path.
  std::vector<const Source *> includersOf(llvm::StringRef Path);

  const Request &Req;
  const Project Proj;
  SourceTree Head;
  /// Both are empty without `--base`.
  std::optional<SourceTree> Base;
  std::map<std::string, std::string> Origins;
  /// Sorted by path.
  std::vector<Source> Sources;

private:
  Workspace(const Request &Req, Project Found);
  void listSources();
  std::vector<Source> unityParts(const Source &Whole);
  void findMissingFolders();
  /// Gives the base's unit \p U a second try at headers that the working tree's
  /// flags do not find there.
  void addFallbackFolders(Unit &U) const;
  llvm::Expected<Command> commandFor(const Source &From,
                                     const Configuration &Config);
  /// Adds to \p U the interfaces of what the file at \p Path imports.
  void addModules(llvm::StringRef Path, Unit &U, llvm::StringSet<> &Seen);

  std::optional<llvm::StringMap<std::vector<const Source *>>> Includers;
  /// The sources that may include anything.
  std::vector<const Source *> Opaque;
  SearchPaths Searches;
  Toolchains Compilers;
  /// The headers that the build precompiles, by the paths of the results.
  llvm::StringMap<std::string> Precompiled;
  /// The sources that provide modules, by the modules' names.
  std::optional<llvm::StringMap<const Source *>> Interfaces;
  /// The folders from which the change moved or deleted headers.
  std::set<llvm::StringRef> Vanished;
  /// The folders that hold untracked headers, at any depth.
  llvm::StringSet<> HoldUntracked;
};

} // namespace vacuity

#endif
