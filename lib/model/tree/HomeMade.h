// Recognises a project's own assertions, failures and skips by what they do.

#ifndef VACUITY_LIB_MODEL_TREE_HOMEMADE_H
#define VACUITY_LIB_MODEL_TREE_HOMEMADE_H

#include "lib/model/tree/Behaviour.h"
#include "lib/model/tree/Function.h"

namespace vacuity {

struct HomeMadeUse {
  /// All but its operands, which have no nodes yet.
  MacroUse Use;
  /// The code that is to have nodes, as judged and as only shown.
  llvm::SmallVector<const clang::Expr *, 2> Judged;
  llvm::SmallVector<const clang::Expr *, 2> Messages;
  /// Each lies within Judged.
  llvm::SmallVector<const clang::Expr *, 2> Operands;
};

/// What \p S is, if it is written by a macro or is a call. \p Around is the
/// statement or expression that holds it, in \p User. If an option names its
/// macro as an assertion, that is \p Configured.
std::optional<HomeMadeUse> recogniseHomeMade(const clang::Stmt &S,
                                             const clang::Stmt *Around,
                                             const Function &User,
                                             const Expansion &Configured);

/// A summary with what \p Definition does and claims, and nothing else yet.
FunctionSummary summariseBehaviour(const clang::FunctionDecl &Definition,
                                   SourceModel &Unit);

} // namespace vacuity

#endif
