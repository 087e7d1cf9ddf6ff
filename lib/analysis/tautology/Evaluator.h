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
  /// It is the size of a container that nothing fills.
  Empty,
  Type,
  /// Every enumerator of its type compares alike.
  Enumerators,
  /// It is an address, an array or a function.
  NotNull,
  /// An operator with a constant operand, as in `x % 2`.
  Operator,
  Assignment,
  /// It counts the rounds of a loop.
  Loop,
  /// The other side of an `||` or an `&&` leaves no other case.
  OtherSide,
  /// Both sides are one value.
  Same,
  /// As a truth value: a string, a function that is not called, or what `find`
  /// returns, which is true if it finds nothing.
  Text,
  Uncalled,
  Position,
  /// A matcher that matches everything.
  Wildcard,
  /// A literal that decides an `||` or an `&&`.
  Decided,
  /// The `B` of `x == A || B`.
  BareConstant,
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

  static Possible between(int64_t Least, int64_t Most,
                          Limit Cause = Limit::None,
                          const clang::Expr *Culprit = nullptr);
  std::optional<bool> truth() const;
};

/// From constants, the ranges of types, and the definitions that reach \p E.
/// Clang's own evaluator gives the constants, but knows no range and no
/// variable's value.
Possible possibleValuesOf(const clang::Expr *E, const Function &F);

/// The same for the truth of \p C.
Possible possibleOutcomeOf(const Claim &C, const Function &F);

/// The same, given what earlier assertions and branches have established.
Possible possibleOutcomeSoFar(const Claim &C, const Function &F);

/// Whether the first round of \p Loop, a `for` of either kind, takes place.
Possible possibleEntryTo(const Node &Loop);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_TAUTOLOGY_EVALUATOR_H
