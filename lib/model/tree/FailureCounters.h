// Finds the variables in which a test program counts its failures.

#ifndef VACUITY_LIB_MODEL_TREE_FAILURECOUNTERS_H
#define VACUITY_LIB_MODEL_TREE_FAILURECOUNTERS_H

#include "lib/model/source/SourceModel.h"

namespace vacuity {

/// What a change to a variable may mean for the program's exit status.
enum class Counting : uint8_t {
  /// Nothing: it is at most printed.
  Nothing,
  /// It is read, but is compared with more than zero, as a count of passes is.
  Something,
  Failure,
};

class FailureCounters {
public:
  /// \p Bodies is all the test code of the unit.
  explicit FailureCounters(llvm::ArrayRef<const clang::Stmt *> Bodies,
                           const clang::ASTContext &AST);

  Counting meaningOf(const clang::ValueDecl &Variable) const;

private:
  llvm::DenseMap<const clang::Decl *, Counting> Read;
};

/// The variable or field that \p E names, also through a pointer.
const clang::ValueDecl *counterOf(const clang::Expr *E);

} // namespace vacuity

#endif
