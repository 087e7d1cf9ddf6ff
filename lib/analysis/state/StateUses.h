// Finds where a function sets, saves, restores or reads process-wide state.

#ifndef VACUITY_LIB_ANALYSIS_STATE_STATEUSES_H
#define VACUITY_LIB_ANALYSIS_STATE_STATEUSES_H

#include "lib/catalog/States.h"
#include "lib/model/facts/Model.h"

namespace vacuity {

struct State {
  /// Null for any family, as when the code is out of sight.
  const StateFamily *Family = nullptr;
  /// Which of its family. Empty if there is one only, or it may be any.
  std::string Name;

  bool is(unsigned Index) const {
    return Family == &stateTable().Families[Index];
  }
  bool mayBe(const State &Other) const {
    return (!Family || !Other.Family || Family == Other.Family) &&
           (Name.empty() || Other.Name.empty() || Name == Other.Name);
  }
  bool operator==(const State &Other) const {
    return Family == Other.Family && Name == Other.Name;
  }
};

struct StateUse {
  StateAction Is;
  State Which;
  const Node *At;
  /// The variables that a save fills, or the one that a restore reads.
  llvm::SmallVector<const clang::ValueDecl *, 2> Holders = {};
  /// What a set or a restore is given.
  const clang::Expr *Value = nullptr;
  /// The parameters that decide the state and the value, as in StateEffect.
  int NameFrom = StateEffect::NoParameter;
  int ValueFrom = StateEffect::NoParameter;
  /// For a set: whether it would restore, if it were given a saved state.
  bool MayRestore = false;
  /// For a set: whether it puts a default in the place of a value.
  bool LosesValue = false;
  /// For a save: whether it gives the state after the call, not before it.
  bool IsLate = false;
  /// Whether the function that is called or named at At does it.
  bool IsInCallee = false;
  /// For such a set: whether any finding belongs in that function.
  bool IsJudgedInCallee = false;
  /// Whether that function is out of sight. It can then only put back a state
  /// that may have been saved.
  bool IsGuess = false;

  bool undoes() const {
    return Is == StateAction::Restore || Is == StateAction::Reset;
  }
  bool changes() const { return Is == StateAction::Set || undoes(); }
};

/// In the order written, lambdas included. A call that can either set or
/// restore is given as a set: stateUsesIn tells them apart.
llvm::ArrayRef<StateUse> rawStateUsesIn(const Function &F);

/// Those of \p Uses, which are in order, that lie in \p Code.
llvm::ArrayRef<StateUse> within(llvm::ArrayRef<StateUse> Uses,
                                llvm::ArrayRef<Node> Code);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_STATE_STATEUSES_H
