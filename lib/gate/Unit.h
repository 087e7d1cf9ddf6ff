// A translation unit to analyse, and what came of it.

#ifndef VACUITY_LIB_GATE_UNIT_H
#define VACUITY_LIB_GATE_UNIT_H

#include "lib/gate/Configuration.h"
#include "lib/gate/IncludeGraph.h"
#include "lib/gate/Inputs.h"
#include "lib/gate/UnitResult.h"

namespace vacuity::gate {

/// One state of the project: the working tree, or the base of a change.
struct Tree {
  Tree(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
       llvm::StringRef Root, const std::optional<std::string> &Checks)
      : FS(std::move(Files)), Root(Root), Graph(*FS, Root), Checker(*FS, Root),
        Settings(*FS, Root, Checks) {}

  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> FS;
  std::string Root;
  IncludeGraph Graph;
  InputChecker Checker;
  Configurations Settings;
  bool IsBase = false;
};

struct Unit {
  Tree *In = nullptr;
  const Configuration *Settings = nullptr;
  Closure Files;
  Command Compile;
  /// Tried in turn if the unit does not compile.
  std::vector<Command> Fallbacks;

  UnitResult Result;

  const SourceFile &source() const { return *Files.User.front(); }
};

} // namespace vacuity::gate

#endif
