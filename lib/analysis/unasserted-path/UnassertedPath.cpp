#include "lib/analysis/unasserted-path/UnassertedPath.h"

#include "lib/analysis/unasserted-path/Loops.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static bool isConstant(const Node &Mention) {
  const SmallVector<ValueSource, 2> Sources = sourcesOf(Mention);
  return makersOf(Mention).empty() ||
         (Sources.size() == 1 &&
          Sources.front().How == Definition::Kind::Assignment &&
          truthOf(Sources.front().At->expr(), Mention.ast()));
}

static bool isDecidedAtRunTime(const Node &Branch) {
  const Node *Condition = Branch.Owner->nodeOf(Branch.condition());
  if (!Condition ||
      Branch.condition()->isValueDependent() !=
          Branch.condition()->isTypeDependent() ||
      truthOf(Branch.condition(), Branch.ast()))
    return false;
  bool Varies = false;
  for (const Node &N : Condition->all()) {
    const FunctionDecl *Callee = calleeOf(N.Code);
    const Function *Called = functionCalledBy(N);
    // A function that returns a constant is a test for a feature.
    if (N.as<DependentScopeDeclRefExpr>() ||
        isNamed(Callee, modelOf(N).frameworkOf(*N.Owner).StatusFunctions) ||
        (Called && summaryOf(*Called).result().empty()))
      return false;
    if (const ValueDecl *Variable = variableOf(N.Code))
      Varies |= !isConstant(N) && !(Variable->getType().isConstQualified() &&
                                    N.expr()->isValueDependent());
    else if (callOf(N.Code))
      Varies |= !Callee || !Callee->isConstexpr();
  }
  return Varies;
}

/// The innermost branch to \p Return, if all the branches to it are taken at
/// run time.
static const Node *runTimeBranchTo(const Node &Return) {
  const Node *Innermost = nullptr;
  for (const Node *N = Return.Parent; N; N = N->Parent) {
    // What a handler does is judged as a handler.
    if (N->as<CXXCatchStmt>() || N->has(Role::Assertion))
      return nullptr;
    if (!N->as<IfStmt>() && !N->as<SwitchStmt>())
      continue;
    if (!isDecidedAtRunTime(*N))
      return nullptr;
    Innermost = Innermost ? Innermost : N;
  }
  return Innermost;
}

/// Whether the two are in sections that never run in the same pass.
static bool areInOtherSections(const Node &Earlier, const Node &Later) {
  const Node *Section = Earlier.findAbove([&](const Node &N) {
    return N.has(Role::Section) && !N.contains(Later);
  });
  return Section && Later.findAbove([&](const Node &N) {
    return N.has(Role::Section) && !N.contains(Earlier);
  });
}

/// Whether \p N leaves its function with success, and gives no reason.
static bool passesAndLeaves(const Node &N) {
  if (N.Use)
    return N.Use->spec().passesAndLeaves() && !N.Use->HasReason;
  // A test that ends with another constant may have another convention.
  const auto *Return = N.as<ReturnStmt>();
  const std::optional<int64_t> Last =
      Return ? finalResult(*N.callable()) : std::nullopt;
  return Return && returnsSuccess(N) &&
         (!Last || Last == resultOf(*Return, N.ast()));
}

SmallVector<EarlyReturn, 0> earlyReturns(const Test &T) {
  const Function &F = *T.Body;
  SmallVector<EarlyReturn, 0> Found;
  for (const Node *Return = &F.root(); Return != F.root().End; ++Return) {
    const Node *Branch = Return->Scope == &F.root() && !Return->IsDead &&
                                 passesAndLeaves(*Return)
                             ? runTimeBranchTo(*Return)
                             : nullptr;
    if (!Branch)
      continue;
    const SearchResult Before =
        F.flowAround(*Return).before(*Return, [&](const Node &N) {
          const EffectSet Here = effectsAt(N);
          const bool IsSeen = Here.mayFail() ||
                              Here.has(Effect::Skips, Effect::CompiledOut) ||
                              (Branch->contains(N) &&
                               (Here.has(Effect::Notices) ||
                                (T.IsByName && Here.has(Effect::WritesState))));
          return IsSeen && !areInOtherSections(N, *Return) ? Step::Found
                                                           : Step::Continue;
        });
    if (Before.Found || Before.Unknown || !Before.Leaves ||
        effectsAround(T).mayFail() ||
        hasConditionalDirective(textOf(
            {F.root().range().getBegin(), Return->location()}, Return->ast())))
      continue;
    // If all that follows is a failure, to return is to succeed.
    const auto Asserts = [&](const Node &N) {
      return effectsOf(N).canFail() &&
             (!alwaysFails(N) || N.findAbove([&](const Node &Above) {
               return !Above.contains(*Return) &&
                      (Above.condition() || Above.as<CXXTryStmt>());
             }));
    };
    const Node *Skipped = std::find_if(Branch, F.root().End, Asserts);
    if (Skipped != F.root().End)
      Found.push_back({Return, Branch, Skipped});
  }
  return Found;
}

/// The outermost loop that may never reach \p N.
static std::optional<EmptyLoop>
emptyLoopAround(const Node &N, DenseMap<const Node *, const Expr *> &Ranges) {
  std::optional<EmptyLoop> Outermost;
  for (const Node *Inner = &N; Inner->Parent; Inner = Inner->Parent) {
    const Node &Loop = *Inner->Parent;
    if (!Loop.isLoop() || Inner->End != Loop.End)
      continue;
    const auto [Known, IsNew] = Ranges.try_emplace(&Loop);
    if (IsNew)
      Known->second = producedRange(Loop);
    if (Known->second)
      Outermost = {&Loop, Known->second};
  }
  return Outermost;
}

/// Whether the test skips in a branch that the range of \p Empty decides.
static bool skipsIfEmpty(const EmptyLoop &Empty) {
  return any_of(Empty.Loop->Owner->mentionsOf(rootOf(Empty.Range)),
                [&](const Node *Mention) {
                  return !Empty.Loop->contains(*Mention) &&
                         any_of(
                             fateOf(*Mention).Branches, [](const Node *Branch) {
                               return !Branch->isLoop() &&
                                      effectsWithin(*Branch).has(Effect::Skips);
                             });
                });
}

/// A loop in which every round fails says that there is to be nothing.
static bool wantsNothing(const EmptyLoop &Empty) {
  return any_of(Empty.Loop->children().back()->all(), [&](const Node &N) {
    return alwaysFails(N) && N.findAbove([](const Node &Above) {
      return Above.condition() || Above.isLoop() || Above.as<CXXTryStmt>();
    }) == Empty.Loop;
  });
}

std::optional<EmptyLoop> loopWithAllAssertions(const Test &T) {
  const Function &F = *T.Body;
  if (none_of(F.root().all(), [](const Node &N) { return N.isLoop(); }))
    return std::nullopt;
  DenseMap<const Node *, const Expr *> Ranges;
  SmallVector<EmptyLoop> Loops;
  for (const Node &N : F.root().all()) {
    const EffectSet Here = effectsOf(N);
    if (!Here.mayFail())
      continue;
    const std::optional<EmptyLoop> Around = emptyLoopAround(N, Ranges);
    if (!Around)
      return std::nullopt;
    if (Here.canFail() && (Loops.empty() || Loops.back().Loop != Around->Loop))
      Loops.push_back(*Around);
  }
  if (Loops.empty() || effectsAround(T).mayFail() || returnsVerdict(F) ||
      hasConditionalDirective(F.root().text()) || any_of(Loops, skipsIfEmpty) ||
      any_of(Loops, wantsNothing))
    return std::nullopt;
  EmptyLoop First = Loops.front();
  First.HasOthers = any_of(Loops, [&](const EmptyLoop &Other) {
    return !sameCode(First.Range, Other.Range, F.ast());
  });
  return First;
}

} // namespace vacuity
