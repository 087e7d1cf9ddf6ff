// Decides whether a change to process-wide state outlives the scope that made
// it.

#ifndef VACUITY_LIB_ANALYSIS_STATE_STATELEAKS_H
#define VACUITY_LIB_ANALYSIS_STATE_STATELEAKS_H

#include "lib/analysis/state/StateUses.h"

namespace vacuity {

struct StateLeak {
  enum class Kind : uint8_t {
    /// Nothing tries to put the state back.
    NoRestore,
    /// Some path does not come to Restore. It leaves at Exit, if that is known.
    Skipped,
    /// Restore puts back a state that was saved after the change.
    SavedLate,
    /// Restore puts back the very buffer that the change has written to.
    SameBuffer,
    /// Restore puts a default in the place of the old value.
    LosesValue,
  };
  const StateUse *Set;
  Kind Is = Kind::NoRestore;
  const Node *Restore = nullptr;
  /// A `return`, a `throw`, a skip or a fatal assertion.
  const Node *Exit = nullptr;
};

/// For each generator, or else for each other state, the first change in \p F
/// that is not undone.
llvm::SmallVector<StateLeak, 1> stateLeaksIn(const Function &F,
                                             bool OfGenerators);

/// Whether the caller of the function of \p Set may find the state changed.
bool outlivesFunction(const StateUse &Set);

/// The local variable that \p Set leaves the state pointing to, if any.
const clang::ValueDecl *danglingBufferOf(const StateUse &Set);

/// Whether \p Which, if it is changed at \p At, may stay so when the function
/// ends.
bool escapes(const Node &At, const State &Which);

/// Whether \p N is a call, for its effect, of a function that is out of sight.
bool isUnseenAction(const Node &N);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_STATE_STATELEAKS_H
