// How exactly an assertion says which exception or death it expects.

#ifndef VACUITY_LIB_ANALYSIS_UNPINNED_ERROR_UNPINNEDTHROW_H
#define VACUITY_LIB_ANALYSIS_UNPINNED_ERROR_UNPINNEDTHROW_H

#include "lib/model/tree/Claims.h"

namespace vacuity {

/// The type of error that \p C expects through a matcher that asks no more.
clang::QualType typeExpectedBy(const Claim &C);

/// Whether the error that \p Assertion expects is identified in another way: by
/// a helper, or a handler around it or around the same call.
bool isThrowPinnedElsewhere(const Node &Assertion);

/// The message, matcher or error that \p Assertion has after its statement, and
/// that a macro for any exception takes for a part of that statement.
const clang::Expr *ignoredDetailOf(const Node &Assertion);

/// Whether only test code can throw what \p Assertion expects.
bool throwsItself(const Node &Assertion);

/// The statements in \p Assertion in which the subject can throw.
llvm::SmallVector<const Node *> throwingStatements(const Node &Assertion);

/// Whether \p Statement does more than set variables to constants.
bool canCrash(const Node &Statement);

bool matchesAnyOutput(const clang::Expr *Pattern, const clang::ASTContext &AST);

} // namespace vacuity

#endif
