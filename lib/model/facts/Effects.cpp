#include "lib/model/facts/Effects.h"

#include "lib/catalog/Library.h"
#include "lib/model/facts/Model.h"

#include "llvm/ADT/SetVector.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
struct NodeEffects {
  EffectSet Own;
  /// With its descendants.
  EffectSet Within;
};

struct HookEffects {
  EffectSet OfSetUp;
  EffectSet OfStandIns;
};
} // namespace

static EffectSet along(const DirectEffects::Edge &Edge, EffectSet Target) {
  if (Edge.IsDeferred && Target.canFail())
    Target.add(Effect::Arms);
  return Target;
}

/// Each function is summed up once, by a fixed point over the call graph that
/// needs no recursion.
static EffectSet effectsOf(Vertex Start, Model &M) {
  using ByVertex = DenseMap<Vertex, EffectSet>;
  ByVertex &Summaries =
      *M.once(&M, [] { return std::make_unique<ByVertex>(); });
  if (const auto Known = Summaries.find(Start); Known != Summaries.end())
    return Known->second;

  // Find all that is new, then carry effects back to the callers.
  DenseMap<Vertex, SmallVector<std::pair<Vertex, DirectEffects::Edge>, 1>>
      Callers;
  SmallVector<Vertex> Unseen = {Start};
  SmallVector<Vertex> Changed;
  Summaries[Start] = {};
  while (!Unseen.empty()) {
    const Vertex V = Unseen.pop_back_val();
    const DirectEffects Direct = directEffectsOf(V, M);
    Summaries[V] = Direct.Own;
    for (const DirectEffects::Edge &Edge : Direct.Edges) {
      Callers[Edge.To].emplace_back(V, Edge);
      if (Callers[Edge.To].size() == 1)
        Changed.push_back(Edge.To);
      if (Summaries.try_emplace(Edge.To).second)
        Unseen.push_back(Edge.To);
    }
  }
  while (!Changed.empty()) {
    const Vertex V = Changed.pop_back_val();
    const EffectSet Known = Summaries[V];
    for (const auto &[Caller, Edge] : Callers[V])
      if (Summaries[Caller].add(along(Edge, Known)))
        Changed.push_back(Caller);
  }
  return Summaries[Start];
}

static EffectSet effectsOfCode(const Decl &D, Model &M) {
  return effectsOf(Vertex(D.getCanonicalDecl(), Aspect::Code), M);
}

static EffectSet sum(const DirectEffects &Direct, Model &M) {
  EffectSet All = Direct.Own;
  for (const DirectEffects::Edge &Edge : Direct.Edges)
    All.add(along(Edge, effectsOf(Edge.To, M)));
  return All;
}

static NodeEffects nodeEffectsOf(const Node &N) {
  const ArrayRef<Node> Nodes = N.Owner->root().all();
  const auto Compute = [&] {
    std::vector<NodeEffects> All(Nodes.size());
    for (const Node &Each : reverse(Nodes)) {
      NodeEffects &Its = All[&Each - Nodes.data()];
      Its.Own = sum(directEffectsOf(Each), modelOf(N));
      Its.Within.add(Its.Own);
      if (Each.Parent)
        All[Each.Parent - Nodes.data()].Within.add(Its.Within);
    }
    return All;
  };
  return modelOf(N).once(N.Owner, Compute)[&N - Nodes.data()];
}

EffectSet effectsOf(const Node &N) { return nodeEffectsOf(N).Own; }
EffectSet effectsWithin(const Node &N) { return nodeEffectsOf(N).Within; }

EffectSet effectsAt(const Node &N) {
  return N.as<LambdaExpr>() ? effectsWithin(N) : effectsOf(N);
}

EffectSet effectsOf(const Function &F) {
  return effectsOfCode(F.declaration(), modelOf(F));
}

std::pair<const Decl *, StringRef> whyUnknown(const Node &N) {
  SetVector<Vertex> Reached;
  const auto Follow = [&](const DirectEffects &Direct) {
    for (const DirectEffects::Edge &Edge : Direct.Edges)
      Reached.insert(Edge.To);
    return Direct.WhyUnknown;
  };
  if (const StringRef Why = Follow(directEffectsOf(N)); !Why.empty())
    return {nullptr, Why};
  for (size_t Done = 0; Done < Reached.size();) {
    const Vertex Next = Reached[Done++];
    if (const StringRef Why = Follow(directEffectsOf(Next, modelOf(N)));
        !Why.empty())
      return {Next.getPointer(), Why};
  }
  return {};
}

/// What runs before the test proves nothing, unless it leaves a trap behind.
static EffectSet leftBehind(EffectSet Earlier) {
  EffectSet Left;
  for (const Effect E : {Effect::Arms, Effect::Unknown})
    if (Earlier.has(E))
      Left.add(E);
  return Left;
}

static EffectSet effectsOfMembers(const CXXRecordDecl &Class, Model &M) {
  EffectSet All;
  for (const FieldDecl *Field : Class.fields()) {
    All.add(sum(directEffectsOf(Field->getType(), M), M));
    All.add(leftBehind(effectsOf(Vertex(Field, Aspect::Code), M)));
  }
  for (const CXXMethodDecl *Method : Class.methods()) {
    const Duty Runs = dutyOf(*Method, M.files());
    const bool IsCalledBack = any_of(
        Method->overridden_methods(), [&](const CXXMethodDecl *Overridden) {
          return M.files().originOf(*Overridden) == Origin::Subject;
        });
    if (Runs == Duty::SetUp || Runs == Duty::SuiteSetUp)
      All.add(leftBehind(effectsOfCode(*Method, M)));
    else if (IsCalledBack || Runs == Duty::TearDown)
      All.add(effectsOfCode(*Method, M));
  }
  return All;
}

static EffectSet effectsOfFixture(const CXXRecordDecl &Fixture, Model &M) {
  EffectSet All;
  for (const CXXRecordDecl *Class : withBases(&Fixture)) {
    if (M.files().originOf(*Class) != Origin::TestCode)
      continue;
    for (const CXXBaseSpecifier &Base : Class->bases()) {
      if (!classOf(Base.getType()) ||
          any_of(allFrameworks(), [&](const Framework *F) {
            return isNamed(classOf(Base.getType()), F->StrictTypes);
          }))
        All.add(Effect::Unknown);
      // A parameter of the test, or a type that it is run with.
      for (const QualType Argument : typeArguments(Base.getType()))
        if (!classOf(Argument) ||
            !is_contained(withBases(&Fixture), patternOf(classOf(Argument))))
          All.add(sum(directEffectsOf(Argument, M), M));
    }
    All.add(M.once(Class, [&] { return effectsOfMembers(*Class, M); }));
  }
  return All;
}

static HookEffects findHookEffects(Model &M) {
  HookEffects Hooks;
  for (const Function &F : M.functions()) {
    const auto *D = dyn_cast<FunctionDecl>(&F.declaration());
    if (!D || !F.IsTestCode || F.AsTest)
      continue;
    // Test code can stand in for one of the subject's functions at link time.
    const bool IsHook =
        libraryTable().LinkTimeWrappers.matches(identifierOf(D)) ||
        M.files().originOf(D->getFirstDecl()->getLocation()) == Origin::Subject;
    if (IsHook && F.find(Role::Registration).empty() && effectsOf(F).mayFail())
      Hooks.OfStandIns.add(Effect::Unknown);
    else if (F.Runs == Duty::SetUp && !F.parentClass())
      Hooks.OfSetUp.add(leftBehind(effectsOf(F)));
  }
  return Hooks;
}

static HookEffects effectsOfHooks(Model &M) {
  return M.once(&M, [&] { return findHookEffects(M); });
}

EffectSet effectsOfStandIns(Model &M) { return effectsOfHooks(M).OfStandIns; }

static EffectSet findEffectsAround(const Test &T, Model &M) {
  EffectSet All = effectsOfHooks(M).OfSetUp;
  // Without a call, or a fixture to make one, no stand-in is reached.
  if (T.Body->parentClass() || !T.TearDowns.empty() ||
      any_of(T.Body->root().all(), [](const Node &N) {
        return !N.IsDead && (N.Use || callOf(N.Code));
      }))
    All.add(effectsOfStandIns(M));
  if (T.HasUnknownFixture)
    All.add(Effect::Unknown);
  if (T.IsJudged)
    All.add(Effect::Asserts);
  for (const FunctionDecl *SetUp : T.SetUps)
    All.add(leftBehind(effectsOfCode(*SetUp, M)));
  if (const CXXRecordDecl *Fixture = T.Body->parentClass())
    All.add(effectsOfFixture(*Fixture, M));
  for (const FunctionDecl *TearDown : T.TearDowns) {
    All.add(effectsOfCode(*TearDown, M));
    const Function *F = M.functionOf(*TearDown);
    if (F && returnsVerdict(*F))
      All.add(Effect::Asserts);
    else if (!F && !TearDown->getReturnType()->isVoidType())
      All.add(Effect::Unknown);
  }
  return All;
}

EffectSet effectsAround(const Test &T) {
  Model &M = modelOf(*T.Body);
  return M.once(&T, [&] { return findEffectsAround(T, M); });
}

bool alwaysFails(const Node &N) {
  if (N.Use && isIgnoredByRunner(N))
    return false;
  if (N.has(Role::Fail) || N.as<CXXThrowExpr>() || endsInFailure(N))
    return true;
  if (N.Use)
    return any_of(claimsOf(N), [&](const Claim &C) {
      return !evaluate(C, N.ast()).value_or(true);
    });
  const CalleeSummary Called(N);
  return Called && Called.alwaysFails();
}

bool failsOnEveryPath(const Function &F) {
  return F.unit().onceUnlessRecursive(&F, [&] {
    const SearchResult Paths =
        F.flowAround(F.root()).fromEntry([](const Node &N) {
          return alwaysFails(N) ? Step::EndPath : Step::Continue;
        });
    return !Paths.Unknown && !Paths.Leaves;
  });
}

bool failsByResult(const Function &F) {
  return !nodesIn(F.root().all(), [](const Node &N) {
            return N.Use && N.Use->FailsByResult && !N.IsDead;
          }).empty();
}

/// The value by which the unit's assertions say that they hold, if they do no
/// more than that. Its tests say the same with it.
static std::optional<int64_t> valueOfHolding(Model &M) {
  return M.once(&M, [&]() -> std::optional<int64_t> {
    for (const Function &F : M.functions())
      for (const Node *Assertion : F.find(Role::Assertion))
        if (Assertion->Use->Passes)
          return Assertion->Use->Passes;
    return std::nullopt;
  });
}

bool returnsSuccess(const Node &Return) {
  const Expr *Value = Return.as<ReturnStmt>()->getRetValue();
  const FunctionDecl *Callable = Return.callable();
  if (!Value || Value->getType()->isVoidType() || !Callable)
    return true;
  if (const std::optional<int64_t> Holds = valueOfHolding(modelOf(Return));
      Holds && !Callable->isMain() && Value->getType()->isIntegerType())
    return resultOf(*Return.as<ReturnStmt>(), Return.ast()) == Holds;
  const int64_t Usual = usualResult(*Callable, Return.unit().options());
  // Its assertions return something other than what it ends with.
  const int64_t Passing = failsByResult(*Return.Owner)
                              ? finalResult(*Callable).value_or(Usual)
                              : Usual;
  return resultOf(*Return.as<ReturnStmt>(), Return.ast()) == Passing;
}

bool returnsVerdict(const Function &F) {
  return !nodesIn(F.root().all(), [](const Node &N) {
            return N.as<ReturnStmt>() && !N.IsDead && !N.Scope->Parent &&
                   !returnsSuccess(N);
          }).empty();
}

} // namespace vacuity
