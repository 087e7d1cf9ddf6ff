// Which of the project's files a source may include, judged from text alone.

#ifndef VACUITY_LIB_GATE_PROJECT_INCLUDEGRAPH_H
#define VACUITY_LIB_GATE_PROJECT_INCLUDEGRAPH_H

#include "lib/gate/project/Command.h"
#include "lib/gate/project/Directives.h"
#include "lib/model/source/TextScan.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <map>

namespace vacuity::gate {

struct Edge {
  const Include *Directive;
  /// Null for a header that is not the project's, or does not exist.
  const SourceFile *Target = nullptr;
  bool IsSystem = false;
  bool IsBesideIncluder = false;
};

/// Files that may be read together.
struct Closure {
  /// The file that the rest are reached from comes first.
  std::vector<const SourceFile *> User;
  std::vector<const SourceFile *> System;

  bool contains(llvm::StringRef Path) const;
  /// Of every name and byte, the same in another checkout than \p Root.
  std::string digest(llvm::StringRef Root) const;
};

class IncludeGraph {
public:
  IncludeGraph(llvm::vfs::FileSystem &FS, llvm::StringRef Root)
      : FS(FS), Root(Root) {}

  /// Null if the absolute \p Path cannot be read.
  const SourceFile *file(llvm::StringRef Path);

  llvm::ArrayRef<Edge> edges(const SourceFile &From, const SearchPath &Search);

  /// All that \p Tops and the forced includes of \p Cmd may include.
  Closure closure(llvm::ArrayRef<const SourceFile *> Tops, const Command &Cmd);

  const TextEvidence &evidence(const SourceFile &File,
                               const ModelOptions &Options);
  bool mentions(const SourceFile &File, llvm::StringRef Word);

private:
  using EdgeMap = std::map<const SourceFile *, std::vector<Edge>>;

  EdgeMap &edgesFor(const SearchPath &Search);
  llvm::ArrayRef<Edge> edges(const SourceFile &From, const SearchPath &Search,
                             EdgeMap &Known);
  Edge resolve(const Include &Directive, llvm::StringRef Folder,
               const SearchPath &Search);
  const std::string &realFolder(llvm::StringRef Folder);

  llvm::vfs::FileSystem &FS;
  std::string Root;
  llvm::StringMap<std::string> RealFolders;
  llvm::StringMap<std::unique_ptr<SourceFile>> Files;
  llvm::StringMap<EdgeMap> Edges;
  std::map<std::pair<const SourceFile *, const ModelOptions *>, TextEvidence>
      Evidence;
  llvm::StringMap<llvm::DenseMap<const SourceFile *, bool>> Mentions;
};

} // namespace vacuity::gate

#endif
