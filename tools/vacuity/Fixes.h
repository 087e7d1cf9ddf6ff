// Applies the fix-its of findings to the files on disk.

#ifndef VACUITY_TOOLS_VACUITY_FIXES_H
#define VACUITY_TOOLS_VACUITY_FIXES_H

#include "lib/report/Report.h"

#include "llvm/ADT/ArrayRef.h"

namespace vacuity::gate {

struct FixResult {
  /// One for each finding that was fixed.
  std::vector<report::Notice> Notices;
  /// One for each file that could not be rewritten.
  std::vector<report::Gap> Failures;
};

/// Applies all of a finding's edits or none: none if they overlap another
/// finding's, or if their file changed after it was analysed.
FixResult applyFixes(llvm::ArrayRef<report::ReportedFinding> Findings,
                     llvm::StringRef Root);

} // namespace vacuity::gate

#endif
