// Where a value goes.

#ifndef VACUITY_LIB_MODEL_FACTS_FATE_H
#define VACUITY_LIB_MODEL_FACTS_FATE_H

#include "lib/model/tree/Function.h"

namespace vacuity {

/// Where a value, or anything computed from it, ends up within its function.
struct Fate {
  /// The assertions and mock expectations that have it in an operand.
  llvm::SmallVector<const Node *, 2> Assertions;
  /// The branches and loops that it decides.
  llvm::SmallVector<const Node *, 0> Branches;
  /// The variables and members that come to hold it.
  llvm::SmallVector<const clang::ValueDecl *, 2> Holders;
  /// Whether it is thrown, stored outside the function, or given to test code
  /// that may judge it.
  bool Escapes = false;
  bool IsReturned = false;
  bool ReachesSubject = false;

  bool mayBeJudged() const {
    return !Assertions.empty() || !Branches.empty() || Escapes || IsReturned;
  }
};

/// Accepts the mentions of variables that are not to be followed.
using MentionFilter = llvm::function_ref<bool(const Node &)>;

Fate fateOf(const Node &Value, MentionFilter Ignores = nullptr);
/// The fate of what \p Write, or its declaration, leaves in \p Variable.
Fate fateOf(const clang::ValueDecl &Variable, const Node &Write,
            MentionFilter Ignores = nullptr);

} // namespace vacuity

#endif
