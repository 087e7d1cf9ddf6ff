// What a file's text holds for other configurations than this one.

#ifndef VACUITY_LIB_MODEL_SOURCE_CONFIGURATIONS_H
#define VACUITY_LIB_MODEL_SOURCE_CONFIGURATIONS_H

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace vacuity {

/// The places in \p Text where a line starts with `#if`, `#else` or their kin.
std::vector<const char *> conditionalDirectives(llvm::StringRef Text);

/// From an `#if` to its `#endif`, as offsets.
struct ConditionalBlock {
  size_t Begin = 0;
  size_t End = 0;
  bool HasElse = false;
  bool IsIfZero = false;
};

/// Each comes before those that it is nested in.
std::vector<ConditionalBlock> conditionalBlocks(llvm::StringRef Text);

/// The identifiers that \p Text has under `#if`, other than under `#if 0`.
std::vector<llvm::StringRef> conditionalIdentifiers(llvm::StringRef Text);

/// The identifiers in every definition of \p Macro in \p Text, active or not,
/// less its parameters.
std::vector<llvm::StringRef> identifiersInDefinitions(llvm::StringRef Macro,
                                                      llvm::StringRef Text);

} // namespace vacuity

#endif
