// Finds assertions and tests that stand in a comment, or under `#if 0`.

#ifndef VACUITY_LIB_ANALYSIS_COMMENTEDOUT_H
#define VACUITY_LIB_ANALYSIS_COMMENTEDOUT_H

#include "lib/model/facts/Model.h"
#include "lib/suppression/FileComments.h"

namespace vacuity {

/// Whether \p Line starts with the use of a macro that has the role \p Wanted.
/// Mocks count as assertions.
bool spellsMacro(llvm::StringRef Line, Role Wanted, SourceModel &Unit);

struct SwitchedOff {
  /// Where the first such line of the block starts, in the main file.
  size_t Offset;
  llvm::StringRef Line;
  bool IsTest;
};

/// One for each block that has no reason beside it.
std::vector<SwitchedOff> switchedOffBlocks(Model &M,
                                           const FileComments &Comments);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_COMMENTEDOUT_H
