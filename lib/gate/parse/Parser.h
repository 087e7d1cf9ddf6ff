// Drives Clang over one unit or one preamble. Call it in a worker: it frees
// nothing, and moves the working directory of the tree's file system.

#ifndef VACUITY_LIB_GATE_PARSE_PARSER_H
#define VACUITY_LIB_GATE_PARSE_PARSER_H

#include "checks/core/UnitAnalysis.h"
#include "lib/gate/preamble/Preamble.h"
#include "lib/gate/project/Unit.h"

namespace vacuity::gate {

struct Attempt {
  const Command *Cmd = nullptr;
  /// Skip the function bodies that no check reads, and instantiate none.
  bool SkipsBodies = false;
  SharedPreamble Precompiled = nullptr;
  /// Called after the checks, while the unit is alive.
  std::function<void(UnitAnalysis &, clang::ASTContext &)> Inspect = nullptr;
};

struct Parsed {
  UnitResult Result;
  /// What InputRecorder saw, beside the preamble's inputs.
  std::string Inputs;
};

Parsed analyse(const Unit &U, const Attempt &How);

/// A packed Preamble of \p Text, for units that are compiled like \p Example
/// and all have \p Macros.
llvm::Expected<std::string> precompile(const Unit &Example,
                                       llvm::StringRef Text,
                                       const std::vector<std::string> &Macros,
                                       const SharedPreamble &Below);

} // namespace vacuity::gate

#endif
