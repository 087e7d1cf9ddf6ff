// What the evaluator knows of an operand from its kind alone.

#ifndef VACUITY_LIB_ANALYSIS_TAUTOLOGY_OPERANDS_H
#define VACUITY_LIB_ANALYSIS_TAUTOLOGY_OPERANDS_H

#include "lib/analysis/tautology/Evaluator.h"

namespace vacuity {

/// Why \p E is true whenever it is taken as a truth value, if it is.
std::optional<Possible> truthByKind(const clang::Expr *E, const Function &F);

/// What \p Search returns if it finds nothing. Empty unless it gives a
/// position.
llvm::StringRef notFoundBy(const clang::FunctionDecl *Search);

/// The values of the enumeration that \p E has, if \p Other is an enumerator
/// that a test would expect to tell them apart by \p Relation.
std::optional<Possible> enumeratorsOf(const clang::Expr *E, Form Relation,
                                      const clang::Expr *Other);

bool matchesEverything(const clang::Expr *Matcher,
                       const clang::ASTContext &AST);

/// The constant `B` in `x == A || B`, if it is meant as another value of `x`
/// and is no switch of the configuration.
const clang::Expr *bareAlternative(const clang::BinaryOperator &Or,
                                   const clang::ASTContext &AST);

/// Whether \p E is a container of the library that nothing is ever put into.
bool isLeftEmpty(const clang::Expr *E, const Function &F);

} // namespace vacuity

#endif
