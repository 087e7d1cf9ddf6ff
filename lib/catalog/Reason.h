// Tells a reason from a placeholder.

#ifndef VACUITY_LIB_CATALOG_REASON_H
#define VACUITY_LIB_CATALOG_REASON_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace vacuity {

/// The reason in \p Text, which is what follows a directive in its comment:
/// without the separator before it and the white space around it.
llvm::StringRef reasonIn(llvm::StringRef Text);

inline constexpr unsigned DefaultReasonWords = 3;

/// Whether \p Text has a URL, a tracker's id, or at least \p Words different
/// words that are not placeholders or the name of \p Check.
bool isReason(llvm::StringRef Text, llvm::StringRef Check,
              unsigned Words = DefaultReasonWords);

/// Why \p Text is no reason, as the end of a sentence about what states it.
std::string faultOfReason(llvm::StringRef Text, llvm::StringRef Check,
                          unsigned Words);

} // namespace vacuity

#endif
