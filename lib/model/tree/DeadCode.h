// Finds the code in a function that plainly never runs.

#ifndef VACUITY_LIB_MODEL_TREE_DEADCODE_H
#define VACUITY_LIB_MODEL_TREE_DEADCODE_H

#include "lib/model/tree/Function.h"

namespace vacuity {

/// Sets Node::IsDead for code after an unconditional `return`, under a literal
/// `false`, in a lambda that is never used, or in an assertion that intercepts
/// failures. What only this configuration makes dead is left alive.
void markDeadCode(llvm::MutableArrayRef<Node> Nodes);

/// The value of a `true`, `false` or number that no macro stands for.
std::optional<bool> literalTruth(const clang::Expr *E,
                                 const clang::SourceManager &SM);

} // namespace vacuity

#endif
