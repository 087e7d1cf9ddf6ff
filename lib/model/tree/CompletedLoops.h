// Lets Clang build the CFG of a template that has a range-based loop.

#ifndef VACUITY_LIB_MODEL_TREE_COMPLETEDLOOPS_H
#define VACUITY_LIB_MODEL_TREE_COMPLETEDLOOPS_H

#include "lib/model/tree/Function.h"

#include "clang/AST/StmtCXX.h"

namespace vacuity {

/// A loop over a range whose type depends on a template parameter lacks its
/// hidden parts, without which Clang builds no CFG. While this lives, each such
/// loop in a scope has blank ones.
class CompletedLoops {
public:
  explicit CompletedLoops(const Node &Scope);
  CompletedLoops(const CompletedLoops &) = delete;
  CompletedLoops &operator=(const CompletedLoops &) = delete;
  ~CompletedLoops() { fill(nullptr, nullptr, nullptr); }

private:
  void fill(clang::Stmt *Declaration, clang::Expr *Condition,
            clang::Expr *Increment);

  clang::DeclStmt Blank;
  clang::OpaqueValueExpr Unknown;
  /// An opaque value would get no block, and the builder needs one here.
  clang::CXXBoolLiteralExpr Advance;
  llvm::SmallVector<clang::CXXForRangeStmt *> Loops;
};

} // namespace vacuity

#endif
