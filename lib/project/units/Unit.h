// A translation unit to analyse, and what came of it.

#ifndef VACUITY_LIB_PROJECT_UNITS_UNIT_H
#define VACUITY_LIB_PROJECT_UNITS_UNIT_H

#include "checks/core/UnitAnalysis.h"
#include "lib/project/units/Configuration.h"
#include "lib/project/units/IncludeGraph.h"
#include "lib/project/units/Inputs.h"
#include "lib/project/units/Project.h"
#include "lib/project/units/UnitResult.h"

#include <functional>
#include <set>

namespace vacuity {

/// One state of the project: the working tree, or the base of a change.
struct SourceTree {
  SourceTree(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
             const Project &Proj, const Request &Req)
      : FS(std::move(Files)), Root(Proj.Root), Graph(*FS, Root),
        Validator(*FS, Root), Configs(*FS, Root, Req, Proj.Named) {}

  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> FS;
  std::string Root;
  IncludeGraph Graph;
  InputValidator Validator;
  Configurations Configs;
  bool IsBase = false;
};

/// What `prove` and `pin` take from a unit, in place of its findings.
struct UnitReader {
  /// Whether they may rewrite the file at a real path. All its function bodies
  /// are then parsed, and it goes into no preamble.
  std::function<bool(const std::string &)> Rewrites;
  /// Runs in a worker, while the unit is alive.
  std::function<std::string(UnitAnalysis &, clang::Preprocessor &,
                            clang::ASTContext &)>
      Read;
  /// Tells its replies from others in the cache. If it is empty, none is kept.
  std::string Name;
  /// Texts that stand in for files, by their paths.
  std::map<std::string, std::string> Overlay;
};

struct Unit {
  SourceTree *Tree = nullptr;
  const Configuration *Config = nullptr;
  Closure Files;
  Command Cmd;
  /// Tried in turn if the unit does not compile.
  std::vector<Command> Fallbacks;
  /// Real paths of files about which the result must say how they were read.
  std::set<std::string> Watched;
  /// The units whose summaries it is parsed with.
  std::vector<Unit *> Providers;
  /// Those of its functions that the text of a provider may list as tests.
  std::set<std::string> NamedByRunners;
  /// Whether nothing but its summaries is wanted.
  bool OnlyProvides = false;
  /// Whether those are of the code under test.
  bool IsSubject = false;

  const UnitReader *Reader = nullptr;

  UnitResult Result;

  const SourceFile &source() const { return *Files.User.front(); }
  /// Unless this is opaque, the unit reads nothing else but the standard
  /// library.
  Closure scanDeeply() const {
    return Tree->Graph.closure(&source(), Cmd, Depth::Libraries);
  }
};

} // namespace vacuity

#endif
