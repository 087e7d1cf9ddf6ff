// Answers what an expression can be at one place in a test, without the
// subject.

#ifndef VACUITY_LIB_ANALYSIS_TAUTOLOGY_EVALUATOR_H
#define VACUITY_LIB_ANALYSIS_TAUTOLOGY_EVALUATOR_H

#include "lib/model/facts/Model.h"

#include "llvm/IR/ConstantRange.h"

namespace vacuity {

/// Why the values of an expression are limited. Of two causes, the later one
/// explains more.
enum class Limit : uint8_t {
  None,
  /// It is written out, or a variable still holds what was written out.
  Literal,
  Type,
  /// It is an address, an array or a function.
  NotNull,
  /// An operator with a constant operand, as in `x % 2`.
  Operator,
  Assignment,
  /// It counts the rounds of a loop.
  Loop,
  /// The other side of an `||` or an `&&` leaves no other case.
  OtherSide,
  /// An assertion or a branch has settled it.
  Earlier,
};

struct Possible {
  /// As mathematical integers. A pointer is zero only if it is null.
  llvm::ConstantRange Values = llvm::ConstantRange::getFull(Width);
  Limit Cause = Limit::None;
  /// The expression that is limited in that way.
  const clang::Expr *Culprit = nullptr;
  /// For Limit::Earlier, the assertion or the branch.
  const Node *Since = nullptr;
  /// Whether it rests on `sizeof` or on a named constant, which a test may pin
  /// and another configuration may change.
  bool RestsOnName = false;

  static constexpr unsigned Width = 160;

  std::optional<bool> truth() const;
};

/// From constants, the ranges of types, the definitions that reach \p E, and
/// what earlier assertions and branches of \p F have established. Clang's own
/// evaluator gives the constants, but knows no range and no variable's value.
Possible possibleValuesOf(const clang::Expr *E, const Function &F);

/// The same for the truth of \p C.
Possible possibleOutcomeOf(const Claim &C, const Function &F);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_TAUTOLOGY_EVALUATOR_H
