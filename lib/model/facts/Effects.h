// What code can do to the test that runs it.

#ifndef VACUITY_LIB_MODEL_FACTS_EFFECTS_H
#define VACUITY_LIB_MODEL_FACTS_EFFECTS_H

#include "lib/model/source/EnumSet.h"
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

/// Something whose effects are summed up once.
enum class Aspect : uint8_t {
  /// A function, or a variable's initialiser.
  Code,
  /// What an object of a class does unasked: its constructors, destructor,
  /// overrides, operators and members.
  Object,
  /// Every method of a class, any of which a template may call.
  Methods,
  /// Every function of the test code that overrides a method.
  Overrides,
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
  /// Why Own has Effect::Unknown, as the end of a sentence about the code.
  llvm::StringRef WhyUnknown;

  void addUnknown(llvm::StringRef Why) {
    Own.add(Effect::Unknown);
    WhyUnknown = Why;
  }
};

class Model;

/// Each function is summed up once, by a fixed point over the call graph that
/// needs no recursion.
class EffectAnalysis {
public:
  explicit EffectAnalysis(Model &M) : M(M) {}

  struct OfNode {
    EffectSet Own;
    /// With its descendants.
    EffectSet Within;
  };

  OfNode of(const Node &N);
  EffectSet of(const Function &F);
  EffectSet around(const Test &T);
  /// What the unit's fakes for functions of the subject add to any test.
  EffectSet ofStandIns() { return ofHooks().OfStandIns; }
  bool alwaysFails(const Function &F);
  /// Why \p N has Effect::Unknown, and the declaration that this is about, if
  /// it is not about \p N itself.
  std::pair<const clang::Decl *, llvm::StringRef> whyUnknown(const Node &N);

private:
  struct HookEffects {
    EffectSet OfSetUp;
    EffectSet OfStandIns;
  };

  EffectSet of(Vertex Start);
  EffectSet sum(const DirectEffects &Direct);
  EffectSet ofFixture(const clang::CXXRecordDecl &Fixture);
  EffectSet ofMembers(const clang::CXXRecordDecl &Class);
  const HookEffects &ofHooks();

  Model &M;
  llvm::DenseMap<Vertex, EffectSet> Summaries;
  llvm::DenseMap<const Function *, std::vector<OfNode>> OfNodes;
  llvm::DenseMap<const Function *, bool> AlwaysFailing;
  std::optional<HookEffects> Hooks;
};

/// With all that \p N calls, but without its children.
EffectSet effectsOf(const Node &N);
/// With its children too.
EffectSet effectsWithin(const Node &N);
/// What happens when control passes \p N: for a lambda, its body counts.
EffectSet effectsAt(const Node &N);
EffectSet effectsOf(const Function &F);
/// What the fixture, the tear-down and the subject's hooks add to \p T.
EffectSet effectsAround(const Test &T);

/// Whether the framework that runs the use of a macro \p N takes no notice of
/// it.
bool isIgnoredByRunner(const Node &N);

/// Whether the test has failed once \p N has run, or \p N throws.
bool alwaysFails(const Node &N);

/// Whether \p F tells its caller of a failure by a `return` of its own.
bool returnsVerdict(const Function &F);
/// The same, by a home-made assertion that returns.
bool failsByResult(const Function &F);
/// Whether \p Return gives what its function returns when a test passes.
bool returnsSuccess(const Node &Return);

} // namespace vacuity

#endif
