// Recognises conditions that hold for every value that their operand can have.

#ifndef VACUITY_LIB_ANALYSIS_TAUTOLOGY_RANGES_H
#define VACUITY_LIB_ANALYSIS_TAUTOLOGY_RANGES_H

#include "lib/model/tree/Claims.h"

namespace vacuity {

/// The constant `B` in `x == A || B`, if it is meant as another value of `x`
/// and is no switch of the configuration.
const clang::Expr *bareAlternative(const Binary &Or,
                                   const clang::ASTContext &AST);

/// Whether the left side of \p C is an enumeration, and every value
/// of it meets the constant on the right.
bool holdsForWholeType(const Claim &C, const Node &Asker);

} // namespace vacuity

#endif
