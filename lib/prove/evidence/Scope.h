// Which tests and breaks the user asked about, by paths or by a change.

#ifndef VACUITY_LIB_PROVE_EVIDENCE_SCOPE_H
#define VACUITY_LIB_PROVE_EVIDENCE_SCOPE_H

#include "lib/prove/evidence/Sites.h"
#include "lib/support/Encoding.h"

#include "llvm/ADT/BitVector.h"

#include <set>

namespace vacuity::prove {

/// A file of the subject whose code the change alters.
struct AlteredFile {
  std::string File;
  RawBytes BaseText;
  /// Where the first difference in its code is.
  unsigned Offset = 0;
  /// The first hunk of the patch that undoes the change.
  std::string FirstHunk;
};

/// What a run with a base reports. One without reports the first two.
inline constexpr std::array UsualKinds{BreakKind::Body, BreakKind::Statement,
                                       BreakKind::Result, BreakKind::Condition};

/// The bits go by the indices in the lists of Sites.
struct Scope {
  bool HasBase = false;
  /// Whether the user gave the test command, which may leave programs out.
  bool HasOwnCommand = false;
  bool ExcludesTests = false;
  /// Whether other shards have the rest of the work.
  bool IsShare = false;
  llvm::BitVector Tests;
  /// Those of them that this shard judges.
  llvm::BitVector OwnTests;
  /// The breaks that this shard tries on the whole suite, and reports.
  llvm::BitVector Breaks;
  /// Those that any shard may need in the build.
  llvm::BitVector Probed;
  /// The functions whose bodies this shard breaks.
  llvm::BitVector OwnFunctions;
  /// Those that are reported.
  std::set<BreakKind> Kinds;

  /// What the change adds or alters.
  llvm::BitVector NewTests;
  llvm::BitVector NewFunctions;
  llvm::BitVector ChangedFunctions;
  llvm::BitVector ChangedBreaks;
  std::vector<AlteredFile> Altered;
  /// Whether a test calls a function that is not there without the change.
  bool CallsNewFunction = false;
  /// Whether the change may take tests off the runner's list. Any test that
  /// never runs is then reported.
  bool MayDropTests = false;
};

inline auto fields(AlteredFile &F) {
  return std::tie(F.File, F.Offset, F.FirstHunk);
}
inline auto fields(Scope &S) {
  return std::tie(S.HasBase, S.HasOwnCommand, S.Tests, S.OwnTests, S.Breaks,
                  S.NewTests, S.NewFunctions, S.ChangedFunctions,
                  S.ChangedBreaks, S.Altered, S.MayDropTests, S.ExcludesTests,
                  S.Kinds);
}

} // namespace vacuity::prove

#endif
