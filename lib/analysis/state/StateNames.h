// Reads which state an expression names, and what text or parameter it stands
// for.

#ifndef VACUITY_LIB_ANALYSIS_STATE_STATENAMES_H
#define VACUITY_LIB_ANALYSIS_STATE_STATENAMES_H

#include "lib/model/facts/Model.h"

namespace vacuity {

/// The name of a state, as far as one function can tell.
struct StateName {
  /// Empty if it is not known.
  std::string Name;
  /// The parameter that decides it, as in StateEffect.
  int From = StateEffect::NoParameter;
};

/// The object that \p E is, or points to. Nothing if the object is local.
std::optional<StateName> objectNamedBy(const clang::Expr *E, const Function &F);

/// The text of \p E, through variables that keep their first value.
std::optional<llvm::StringRef> fixedTextOf(const clang::Expr *E,
                                           const Function &F);

/// The parameter of the helper \p F that \p E is made from, if any.
int parameterIn(const clang::Expr *E, const Function &F);

/// Whether \p Variable is the state of a generator that the project wrote: a
/// number with static storage, from which some function scrambles its results.
bool isOwnGenerator(const clang::ValueDecl &Variable, Model &M);
/// Whether \p F is such a function.
bool drawsFrom(const clang::ValueDecl &Variable, const Function &F);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_STATE_STATENAMES_H
