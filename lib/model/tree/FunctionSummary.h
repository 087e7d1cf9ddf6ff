// What a function does, as plain data for other units.

#ifndef VACUITY_LIB_MODEL_TREE_FUNCTIONSUMMARY_H
#define VACUITY_LIB_MODEL_TREE_FUNCTIONSUMMARY_H

#include "lib/catalog/Framework.h"

#include "llvm/ADT/BitVector.h"

#include <optional>
#include <set>
#include <tuple>
#include <vector>

namespace vacuity {

/// The part of a Behaviour that refers to no code.
struct Conduct {
  enum class Kind : uint8_t {
    Nothing,
    /// It changes a variable that the exit status may depend on.
    Counts,
    Fails,
    Skips,
    /// It ends the macro or the function early.
    Ends,
    /// A macro leaves the function that uses it, with no failure.
    Leaves,
    /// Anything that is more than one of these.
    Mixed,
  };

  Kind Is = Kind::Nothing;
  /// Whether all this happens only under a condition.
  bool IsGuarded = false;
  /// Whether it also does something that a test could be about.
  bool DoesMore = false;
  /// Whether any part of it can fail, whatever its kind.
  bool CanFail = false;
  /// Whether what follows it may be left out, with no failure.
  bool MayStop = false;
  /// For Counts: whether the variable is known to count failures.
  bool CountsFailure = false;
  /// How it fails: by what the function around it returns, or by a `throw`.
  bool ByResult = false;
  bool Returns = false;
  bool Throws = false;
  /// For a function that only returns its verdict: the one that is no failure.
  std::optional<int64_t> Passes;
};

enum class StateAction : uint8_t {
  Set,
  /// It puts back a saved state; or one that needs no saving, as a default.
  Restore,
  Reset,
  Save,
  Read,
};

/// One thing that a function does to process-wide state.
struct StateEffect {
  enum : int8_t { NoParameter = -1, Object = -2 };

  StateAction Is = StateAction::Read;
  /// Its place in the catalog. Empty if it may be any.
  std::optional<unsigned> Family = std::nullopt;
  std::string Name = {};
  /// The parameters that say which state it is, and what it is set to.
  int NameFrom = NoParameter;
  int ValueFrom = NoParameter;
  /// Whether the function restores, if that value is a saved state.
  bool MayRestore = false;
  /// Whether any finding belongs in the function, and not at a call of it.
  bool IsJudged = false;
  /// Whether the code is out of sight, and only may save or restore.
  bool IsGuess = false;
};

struct FunctionSummary {
  Conduct Does;
  /// What it claims of its parameters, if it is an assertion.
  Form Claims = Form::Opaque;
  /// The places of those: one or two sides, and then perhaps a length.
  std::vector<unsigned> Operands;

  /// The bits of an EffectSet, and of the Makers of its result.
  uint16_t Effects = 0;
  uint16_t Result = 0;
  bool AlwaysFails = false;
  bool FailsByResult = false;
  /// The parameters that may decide if the test passes.
  llvm::BitVector Judged;

  /// Of a function of the subject, only the next three are known.
  bool IsSubject = false;
  /// The classes that it throws, and the failures that it returns, by name.
  std::set<std::string> Thrown;
  std::set<std::string> Returned;
  std::vector<StateEffect> States;

  /// The source that defines it, for people. It is not encoded.
  std::string File;
};

inline auto fields(Conduct &C) {
  return std::tie(C.Is, C.IsGuarded, C.DoesMore, C.CanFail, C.MayStop,
                  C.CountsFailure, C.ByResult, C.Returns, C.Throws, C.Passes);
}
inline auto fields(StateEffect &E) {
  return std::tie(E.Is, E.Family, E.Name, E.NameFrom, E.ValueFrom, E.MayRestore,
                  E.IsJudged, E.IsGuess);
}
inline bool operator<(StateEffect A, StateEffect B) {
  return fields(A) < fields(B);
}
inline auto fields(FunctionSummary &S) {
  return std::tie(S.Does, S.Claims, S.Operands, S.Effects, S.Result,
                  S.AlwaysFails, S.FailsByResult, S.Judged, S.IsSubject,
                  S.Thrown, S.Returned, S.States);
}

} // namespace vacuity

#endif
