// Recognises the claims that say no more than that something failed.

#ifndef VACUITY_LIB_ANALYSIS_UNPINNED_ERROR_FAILURECLAIMS_H
#define VACUITY_LIB_ANALYSIS_UNPINNED_ERROR_FAILURECLAIMS_H

#include "lib/model/facts/Model.h"

namespace vacuity {

struct FailureClaim {
  /// The result or code that could say which failure it was.
  const clang::Expr *Value;
  /// Whether it is errno that could say.
  bool SetsErrno = false;
};

std::optional<FailureClaim> asFailureClaim(const Claim &C,
                                           const Node &Assertion);

/// Whether \p Source is the result of a call that tells its failure by errno.
bool setsErrno(const ValueSource &Source);

/// Whether \p Member tells success from failure, and no more.
bool isVerdictMember(const clang::NamedDecl *Member);

/// The member by which errors of \p Type tell their code, unless \p Type is a
/// subclass that stands for one error.
const clang::NamedDecl *codeOfException(clang::QualType Type);

/// The same, or else the member by which it tells its reason in words.
const clang::NamedDecl *reasonOfException(clang::QualType Type);

} // namespace vacuity

#endif
