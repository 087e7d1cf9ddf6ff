// A file of findings that a team has accepted for now.

#ifndef VACUITY_LIB_GATE_FINDINGS_BASELINE_H
#define VACUITY_LIB_GATE_FINDINGS_BASELINE_H

#include "lib/project/text/Identity.h"

#include "llvm/Support/Error.h"

namespace vacuity::gate {

struct BaselineEntry {
  std::string File;
  std::string Test;
  std::string Check;
  std::string Code;
  bool WasHidden = false;
  /// Whether this run would have seen the finding. It is not stored.
  bool IsCovered = true;

  static BaselineEntry of(const report::ReportedFinding &F);
  /// The check and the test, for a message.
  std::string describe() const;
};

inline auto fields(BaselineEntry &E) {
  return std::tie(E.File, E.Test, E.Check, E.Code, E.WasHidden, E.IsCovered);
}

MatchKey matchKeyOfEntry(const BaselineEntry &E);

/// \p Name is for messages.
llvm::Expected<std::vector<BaselineEntry>> parseBaseline(llvm::StringRef Text,
                                                         llvm::StringRef Name);

/// Whether \p Text begins as a baseline that this release can read.
llvm::Error validateBaselineHeading(llvm::StringRef Text, llvm::StringRef Name);

std::string printBaseline(std::vector<BaselineEntry> Entries);

} // namespace vacuity::gate

#endif
