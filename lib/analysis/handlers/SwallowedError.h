// Decides whether a handler lets the test pass after an error.

#ifndef VACUITY_LIB_ANALYSIS_HANDLERS_SWALLOWEDERROR_H
#define VACUITY_LIB_ANALYSIS_HANDLERS_SWALLOWEDERROR_H

#include "lib/analysis/handlers/Handlers.h"

namespace vacuity {

struct Swallowing {
  /// What the handler hides.
  enum class Stake : uint8_t {
    /// The failure of an assertion that throws, which is Failure.
    OwnFailure,
    /// That assertions, or whole tests, did not run.
    Assertions,
    /// Which error came, where the test asks for one.
    WhichError,
    /// That a step failed, in a `try` that asserts nothing.
    Step,
  };
  Stake Hides = Stake::Step;
  const Node *Failure = nullptr;
  /// The assertion, branch, call or `return` that is content with what the
  /// handler has done.
  const Node *Accepts = nullptr;
  /// The call that makes the handler of a template take too much.
  const Node *Instance = nullptr;
  clang::QualType Caught;
  bool CatchesAll = false;
  bool Skips = false;
};

/// How \p Catch lets the test pass after an error, if it does.
std::optional<Swallowing> swallowing(const Node &Catch);

/// Whether the block of \p Try asserts nothing, and calls only the library.
bool isCleanUp(const Node &Try);

/// The `throw` expressions that the block of \p Try is seen to reach.
llvm::SmallVector<const Node *> throwsSeenIn(const Node &Try);

} // namespace vacuity

#endif
