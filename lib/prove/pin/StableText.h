// Finds the part of an error's text that will be the same tomorrow, and on
// another machine.

#ifndef VACUITY_LIB_PROVE_PIN_STABLETEXT_H
#define VACUITY_LIB_PROVE_PIN_STABLETEXT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace vacuity::prove {

struct StableText {
  /// Empty if nothing is worth pinning.
  std::string Text;
  /// Whether it is the whole message.
  bool IsWhole = false;
};

/// Whether two messages differ only in paths, addresses, times and the like.
bool isSameMessage(llvm::StringRef One, llvm::StringRef Other);

/// The longest run of words that all of \p Messages have, outside such parts.
StableText stableTextOf(llvm::ArrayRef<std::string> Messages);

/// The last line of \p Output that is the project's own.
std::string lastWordsOf(llvm::StringRef Output);

/// A string literal of C and C++ that holds exactly \p Text.
std::string stringLiteral(llvm::StringRef Text);

} // namespace vacuity::prove

#endif
