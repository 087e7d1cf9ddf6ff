// Finds the comments in which an author may have said why.

#ifndef VACUITY_LIB_ANALYSIS_REMARKS_H
#define VACUITY_LIB_ANALYSIS_REMARKS_H

#include "lib/model/facts/Model.h"
#include "lib/suppression/Reporter.h"

namespace vacuity {

/// Those on the first line of \p Statement, and just above it.
std::vector<llvm::StringRef> remarksAt(const Node &Statement,
                                       Reporter &Comments);

/// The comments and the string literals in \p Code.
std::vector<llvm::StringRef> wordsIn(const Node &Code, Reporter &Comments);

/// Those that may be about a skip, or about a disabled test.
std::vector<llvm::StringRef> remarksOn(const Node &Skip, Reporter &Comments);
std::vector<llvm::StringRef> remarksOn(const Test &T, Reporter &Comments);
std::vector<llvm::StringRef>
remarksOn(const Suite &S, const clang::SourceManager &SM, Reporter &Comments);

} // namespace vacuity

#endif
