// Decides which check speaks, where several see one defect.

#ifndef VACUITY_CHECKS_CORE_PRECEDENCE_H
#define VACUITY_CHECKS_CORE_PRECEDENCE_H

#include "lib/suppression/Finding.h"

#include "llvm/ADT/STLExtras.h"

namespace vacuity {

/// Drops each of \p Findings that another check's finding explains.
/// \p IsSuppressed tells whether a comment hides a finding.
void keepOneForEachDefect(
    std::vector<Finding> &Findings, const clang::SourceManager &SM,
    llvm::function_ref<bool(const Finding &)> IsSuppressed);

} // namespace vacuity

#endif // VACUITY_CHECKS_CORE_PRECEDENCE_H
