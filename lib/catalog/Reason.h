// Tells a reason from a placeholder.

#ifndef VACUITY_LIB_CATALOG_REASON_H
#define VACUITY_LIB_CATALOG_REASON_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <tuple>

namespace vacuity {

/// The reason in \p Text, which is what follows a directive in its comment:
/// without the separator before it and the white space around it.
llvm::StringRef reasonIn(llvm::StringRef Text);

struct ReasonRule {
  unsigned Words = 3;
  /// If it is not empty, a regular expression that each reason must match too.
  std::string Pattern = {};
};
inline auto fields(ReasonRule &R) { return std::tie(R.Words, R.Pattern); }

/// Whether \p Text has a URL, a tracker's id, or enough different words of the
/// author's own: no placeholders, other tools' markers, or the name of \p
/// Check.
bool isReason(llvm::StringRef Text, llvm::StringRef Check,
              const ReasonRule &Rule = {});

/// Why \p Text is no reason, as the end of a sentence about what states it.
std::string faultOfReason(llvm::StringRef Text, llvm::StringRef Check,
                          const ReasonRule &Rule);

} // namespace vacuity

#endif
