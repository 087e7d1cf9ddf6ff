// Which functions the text of a file defines, and which names it uses.

#ifndef VACUITY_LIB_GATE_SELECTION_PROVIDERS_OUTLINE_H
#define VACUITY_LIB_GATE_SELECTION_PROVIDERS_OUTLINE_H

#include "llvm/ADT/StringSet.h"

#include <vector>

namespace vacuity::gate {

/// The names that come before a parenthesis, and those that do not.
struct Uses {
  llvm::StringSet<> Called;
  llvm::StringSet<> Named;
  bool PastesTokens = false;

  bool has(llvm::StringRef Name) const {
    return Called.contains(Name) || Named.contains(Name);
  }
};

/// A guess from tokens alone. Every branch of an `#if` counts.
struct Outline {
  struct Definition {
    std::string Name;
    /// The class or namespace that is written before its name, if any.
    std::string Scope;
    bool HasSeveralParameters = false;
  };

  /// The functions that another file could call, but for `main`.
  std::vector<Definition> Definitions;
  /// To declare or define a function outside a class is no use of it.
  Uses InCode;
  llvm::StringMap<Uses> InMacros;
  bool HasMain = false;
  /// The bodies, classes and initialisers at file scope.
  unsigned Blocks = 0;
};

Outline outlineOf(llvm::StringRef Text);

} // namespace vacuity::gate

#endif
