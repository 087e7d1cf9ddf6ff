// Drives Clang over one unit or one preamble. Call it in a worker: it frees
// nothing, and moves the working directory of the tree's file system.

#ifndef VACUITY_LIB_GATE_PARSER_H
#define VACUITY_LIB_GATE_PARSER_H

#include "lib/gate/Unit.h"

namespace vacuity::gate {

/// The text of a header that several units begin with.
struct PreambleSource {
  std::string Text;
  /// The -D and -U flags that all of those units have.
  std::vector<std::string> Macros;
};

/// A view of a precompiled PreambleSource.
struct Preamble {
  llvm::StringRef Inputs;
  /// An encoded PreambleLayout.
  llvm::StringRef Layout;
  llvm::StringRef Ast;
};

struct Attempt {
  const Command *Compile = nullptr;
  /// Skip the function bodies that no check reads, and instantiate none.
  bool SkipsBodies = false;
  /// Both or neither.
  const PreambleSource *Source = nullptr;
  const Preamble *Precompiled = nullptr;
};

struct Parsed {
  UnitResult Result;
  /// What InputRecorder saw, beside the preamble's inputs.
  std::string Inputs;
};

Parsed analyse(const Unit &Subject, const Attempt &How);

/// The packed parts of a Preamble, for units that are compiled like \p Like.
llvm::Expected<std::string> precompile(const Unit &Like,
                                       const PreambleSource &Source);

} // namespace vacuity::gate

#endif
