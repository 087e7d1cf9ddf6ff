// Recognises a value that is compared with itself, under whatever name.

#ifndef VACUITY_LIB_ANALYSIS_TAUTOLOGY_SAMEVALUE_H
#define VACUITY_LIB_ANALYSIS_TAUTOLOGY_SAMEVALUE_H

#include "lib/model/tree/Claims.h"

namespace vacuity {

/// The value, if \p C holds because both sides are that value.
const clang::Expr *comparedWithItself(const Claim &C, const Function &F);

/// The same for an assertion that allows its operands to differ a little.
const clang::Expr *nearItself(const Node &Assertion);

/// The value, if \p Assertion compares what the subject says of one variable
/// with itself, while a twin of that variable goes unasked.
const clang::Expr *askedInPlaceOfTwin(const Node &Assertion);

/// The argument, if a helper that has two things to compare gives one of them
/// to the subject's comparison twice. In a test, that would show reflexivity.
const clang::Expr *givenTwiceByHelper(const Claim &C, const Node &Asker);

} // namespace vacuity

#endif
