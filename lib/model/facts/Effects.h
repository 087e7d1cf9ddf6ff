// What code can do to the test that runs it.

#ifndef VACUITY_LIB_MODEL_FACTS_EFFECTS_H
#define VACUITY_LIB_MODEL_FACTS_EFFECTS_H

#include "lib/model/tree/Function.h"

#include "llvm/ADT/PointerIntPair.h"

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
};

class EffectSet {
public:
  EffectSet() = default;
  EffectSet(Effect E) : Bits(static_cast<uint16_t>(E)) {}

  /// Whether it has any of \p Wanted.
  template <class... Each> bool has(Each... Wanted) const {
    return (Bits & (static_cast<uint16_t>(Wanted) | ...)) != 0;
  }
  bool canFail() const {
    return has(Effect::Asserts, Effect::Throws, Effect::Arms);
  }
  bool mayFail() const { return canFail() || has(Effect::Unknown); }

  /// Returns whether that added anything.
  bool add(EffectSet Other) {
    const uint16_t Before = Bits;
    Bits |= Other.Bits;
    return Bits != Before;
  }

private:
  uint16_t Bits = 0;
};

enum class Certainty : uint8_t { Never, Maybe, Always, Unknown };

/// Something whose effects are summed up once.
enum class Aspect : uint8_t {
  /// A function, or a variable's initialiser.
  Code,
  /// What an object of a class does unasked: its constructors, destructor,
  /// overrides, operators and members.
  Object,
  /// Every method of a class, any of which a template may call.
  Methods,
};
using Vertex = llvm::PointerIntPair<const clang::Decl *, 2, Aspect>;

/// What one node does by itself, and what else it brings into play.
struct DirectEffects {
  struct Edge {
    Vertex To;
    /// Whether it is handed on to be run by someone else.
    bool IsDeferred;
  };
  EffectSet Own;
  llvm::SmallVector<Edge, 2> Edges;
};

class CallGraph;

/// Each function is summed up once, by a fixed point over the call graph that
/// needs no recursion.
class Effects {
public:
  /// Past this many calls, a helper is not known to fail on every path.
  static constexpr unsigned MaxCertainDepth = 32;

  explicit Effects(Model &Whole);
  ~Effects();

  /// With all that \p N calls, but without its children.
  EffectSet of(const Node &N);
  /// With its children too.
  EffectSet within(const Node &N);
  /// What happens when control passes \p N: for a lambda, its body counts.
  EffectSet at(const Node &N);
  EffectSet of(const Function &F);
  /// What the fixture, the tear-down and the subject's hooks add to \p T.
  EffectSet around(const Test &T);

  Certainty canFail(const Function &F);
  /// Whether the test has failed once \p N has run, or \p N throws.
  bool alwaysFails(const Node &N);

private:
  struct HookEffects {
    EffectSet OfSetUp;
    EffectSet OfStandIns;
  };

  EffectSet of(Vertex Start);
  EffectSet sum(const DirectEffects &Direct);
  EffectSet ofFixture(const clang::CXXRecordDecl &Fixture);
  const HookEffects &ofHooks();
  bool alwaysFails(const Function &F);

  Model &Whole;
  std::unique_ptr<CallGraph> Graph;
  llvm::DenseMap<Vertex, EffectSet> Summaries;
  llvm::DenseMap<const Function *, bool> AlwaysFailing;
  std::optional<HookEffects> Hooks;
  unsigned CertainDepth = 0;
};

/// Whether \p F tells its caller of a failure by what it returns.
bool returnsVerdict(const Function &F);

} // namespace vacuity

#endif
