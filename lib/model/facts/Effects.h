// What code can do to the test that runs it.

#ifndef VACUITY_LIB_MODEL_FACTS_EFFECTS_H
#define VACUITY_LIB_MODEL_FACTS_EFFECTS_H

#include "lib/model/source/EnumSet.h"
#include "lib/model/tree/Function.h"

namespace vacuity {

enum class Effect : uint16_t {
  /// An assertion, a `static_assert`, `abort`, or a success with a reason.
  Asserts = 1 << 0,
  Throws = 1 << 1,
  /// Leaves something behind that can fail the test later: a mock's
  /// expectation, or a callback that asserts.
  Arms = 1 << 2,
  /// Test code that is out of sight, or belongs to another configuration.
  Unknown = 1 << 3,
  /// An `assert` that NDEBUG has emptied.
  CompiledOut = 1 << 4,
  Skips = 1 << 5,
  /// Rethrows or keeps the exception in flight.
  Rethrows = 1 << 6,
  /// Changes a variable that outlives the function.
  WritesState = 1 << 7,
  CallsSubject = 1 << 8,
  Prints = 1 << 9,
  /// Prints a word such as "FAIL", for whoever reads the output.
  PrintsVerdict = 1 << 10,
  /// Makes an error of a root type, which has no more specific one.
  ThrowsRoot = 1 << 11,
  /// Shows text in the report of a passing run.
  Notices = 1 << 12,
  /// Frees memory, or ends an object of the subject that may.
  Releases = 1 << 13,
  /// Calls test code for which another unit may supply another body: a virtual
  /// method, or a weak function.
  CallsReplaceable = 1 << 14,
};

struct EffectSet : EnumSet<Effect> {
  using EnumSet::EnumSet;
  EffectSet(EnumSet Effects) : EnumSet(Effects) {}

  bool canFail() const {
    return has(Effect::Asserts, Effect::Throws, Effect::Arms);
  }
  bool mayFail() const { return canFail() || has(Effect::Unknown); }
};

class Model;

/// With all that \p N calls, but without its children.
EffectSet effectsOf(const Node &N);
/// With its children too.
EffectSet effectsWithin(const Node &N);
/// What happens when control passes \p N: for a lambda, its body counts.
EffectSet effectsAt(const Node &N);
EffectSet effectsOf(const Function &F);
/// What the fixture, the tear-down and the subject's hooks add to \p T.
EffectSet effectsAround(const Test &T);
/// What the unit's fakes for functions of the subject add to any test.
EffectSet effectsOfStandIns(Model &M);

/// Why \p N has Effect::Unknown, and the declaration that this is about, if
/// it is not about \p N itself.
std::pair<const clang::Decl *, llvm::StringRef> whyUnknown(const Node &N);

/// Whether the framework that runs the use of a macro \p N takes no notice of
/// it.
bool isIgnoredByRunner(const Node &N);

/// Whether the test has failed once \p N has run, or \p N throws.
bool alwaysFails(const Node &N);
bool failsOnEveryPath(const Function &F);

/// Whether \p F tells its caller of a failure by a `return` of its own.
bool returnsVerdict(const Function &F);
/// The same, by a home-made assertion that returns.
bool failsByResult(const Function &F);
/// Whether \p Return gives what its function returns when a test passes.
bool returnsSuccess(const Node &Return);

} // namespace vacuity

#endif
