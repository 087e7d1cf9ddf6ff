// Reads what the body of a project's own macro or function does to a test.

#ifndef VACUITY_LIB_MODEL_TREE_BEHAVIOUR_H
#define VACUITY_LIB_MODEL_TREE_BEHAVIOUR_H

#include "lib/model/ast/Expressions.h"
#include "lib/model/tree/FailureCounters.h"
#include "lib/model/tree/FunctionSummary.h"

namespace vacuity {

struct Behaviour : Conduct {
  using Binding = std::pair<const clang::ValueDecl *, const clang::Expr *>;

  /// If it is guarded, it happens when Condition comes out as When. Condition
  /// is null if it is not understood.
  const clang::Expr *Condition = nullptr;
  bool When = false;
  /// Whether the other outcome has left, so that only a failed test goes on.
  bool PassLeaves = false;
  /// The values of the temporaries and parameters that Condition may name.
  llvm::SmallVector<Binding, 2> Bindings;
  /// The function that Condition comes from, which has the further bindings.
  const Behaviour *Called = nullptr;
  /// The call that has the claim of another unit's Summary, in place of a
  /// condition in sight. It is Condition then.
  const FunctionSummary *Summary = nullptr;
  /// The conditions, initial values and calls in which arguments are judged.
  llvm::SmallVector<const clang::Expr *, 2> Judged;
  /// The `throw` by which it fails, if that is in sight.
  const clang::CXXThrowExpr *Throw = nullptr;
};

/// \p S is written by the macro at \p Name, which is used in \p User. In what
/// is known to be an assertion, to print or to count is to fail.
Behaviour behaviourOfMacro(const clang::Stmt &S, clang::SourceLocation Name,
                           const clang::FunctionDecl *User, bool IsAssertion,
                           SourceModel &Unit);
Behaviour behaviourOfCall(const clang::Expr &E, bool IsAssertion,
                          SourceModel &Unit);
/// The same, if \p Call is of an assertion that returns its verdict, whether
/// or not it also fails.
std::optional<Behaviour> behaviourOfVerdictCall(const clang::CallExpr &Call,
                                                SourceModel &Unit);
/// What \p Definition does for its caller, in terms of its parameters.
const Behaviour &behaviourOf(const clang::FunctionDecl &Definition,
                             bool IsAssertion, SourceModel &Unit);
const std::optional<Behaviour> &verdictOf(const clang::FunctionDecl &Definition,
                                          SourceModel &Unit);

/// The constant that \p F returns in its last statement, if it does.
std::optional<int64_t> finalResult(const clang::FunctionDecl &F);
/// What a test like \p F returns when it passes, by convention or by option.
int64_t usualResult(const clang::FunctionDecl &F, const ModelOptions &Options);

} // namespace vacuity

#endif
