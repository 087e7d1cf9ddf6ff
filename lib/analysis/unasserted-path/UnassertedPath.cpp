#include "lib/analysis/unasserted-path/UnassertedPath.h"

#include "lib/analysis/unasserted-path/Loops.h"
#include "lib/model/facts/Values.h"
#include "lib/model/tree/ControlFlow.h"

using namespace clang;
using namespace clang::ast_matchers;
using namespace llvm;

namespace vacuity {

/// Whether \p F returns nothing but constants, as a feature test does.
static bool isFixed(const Function &F) {
  const std::vector<const Node *> Returns = F.find(returnStmt());
  return Returns.size() == 1 &&
         constantOf(Returns.front()->as<ReturnStmt>()->getRetValue(),
                    F.model().ast());
}

/// Whether \p Variable is a constant at \p Use, even if it is not declared so.
static bool isSettled(const ValueDecl &Variable, const Node &Use) {
  if (truthOf(Use.expr(), Use.ast()) ||
      (Variable.getType().isConstQualified() && Use.expr()->isValueDependent()))
    return true;
  const Node *Initial =
      isLocal(&Variable) ? Use.Owner->initialiserOf(&Variable) : nullptr;
  return Initial && truthOf(Initial->expr(), Use.ast()) &&
         none_of(Use.Owner->mentionsOf(&Variable), [](const Node *Mention) {
           return accessOf(*Mention).changesValue();
         });
}

static bool isDecidedAtRunTime(const Node &Branch) {
  const Node *Condition = Branch.Owner->nodeOf(Branch.condition());
  if (!Condition ||
      Branch.condition()->isValueDependent() !=
          Branch.condition()->isTypeDependent() ||
      truthOf(Branch.condition(), Branch.ast()))
    return false;
  Model &Whole = Branch.model();
  bool Varies = false;
  for (const Node &N : Condition->all()) {
    const FunctionDecl *Callee = calleeOf(N.Code);
    const Function *Called = Callee ? Whole.functionOf(*Callee) : nullptr;
    if (N.as<DependentScopeDeclRefExpr>() ||
        isNamed(Callee, Whole.frameworkOf(*N.Owner).StatusFunctions) ||
        (Called && isFixed(*Called)))
      return false;
    if (const ValueDecl *Variable = variableOf(N.Code))
      Varies |= !isSettled(*Variable, N);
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

static bool reportsSuccess(const Node &Return) {
  const Expr *Value = Return.as<ReturnStmt>()->getRetValue();
  return !Value || constantOf(Value, Return.ast()) ==
                       (Value->getType()->isBooleanType() ? 1 : 0);
}

SmallVector<EarlyReturn, 0> earlyReturns(const Test &T) {
  const Function &F = *T.Body;
  Effects &Does = F.model().effects();
  SmallVector<EarlyReturn, 0> Found;
  for (const Node *Return : F.find(returnStmt())) {
    const Node *Branch =
        &Return->scope() == &F.root() && reportsSuccess(*Return)
            ? runTimeBranchTo(*Return)
            : nullptr;
    if (!Branch)
      continue;
    const SearchResult Before =
        F.flowAround(*Return).before(*Return, [&](const Node &N) {
          const EffectSet Here = Does.at(N);
          const bool IsSeen = Here.mayFail() ||
                              Here.has(Effect::Skips, Effect::CompiledOut) ||
                              (Branch->contains(N) &&
                               (Here.has(Effect::Notices) ||
                                (T.IsByName && Here.has(Effect::WritesState))));
          return IsSeen && !areInOtherSections(N, *Return) ? Step::Found
                                                           : Step::Continue;
        });
    if (Before.Found || Before.Unknown || !Before.Leaves ||
        Does.around(T).mayFail() ||
        hasConditionalDirective(textOf(
            {F.root().range().getBegin(), Return->location()}, Return->ast())))
      continue;
    // If all that follows is a failure, to return is to succeed.
    const auto Asserts = [&](const Node &N) {
      return Does.of(N).canFail() &&
             (!Does.alwaysFails(N) || N.findAbove([&](const Node &Above) {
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

std::optional<EmptyLoop> loopWithAllAssertions(const Test &T) {
  const Function &F = *T.Body;
  Effects &Does = F.model().effects();
  if (none_of(F.root().all(), [](const Node &N) { return N.isLoop(); }))
    return std::nullopt;
  DenseMap<const Node *, const Expr *> Ranges;
  std::optional<EmptyLoop> First;
  for (const Node &N : F.root().all()) {
    const EffectSet Here = Does.of(N);
    if (!Here.mayFail())
      continue;
    const std::optional<EmptyLoop> Around = emptyLoopAround(N, Ranges);
    if (!Around)
      return std::nullopt;
    if (!First && Here.canFail())
      First = Around;
    else if (First && Here.canFail())
      First->HasOthers |= !sameCode(First->Range, Around->Range, N.ast());
  }
  if (!First || Does.around(T).mayFail() || returnsVerdict(F) ||
      hasConditionalDirective(F.root().text()))
    return std::nullopt;
  // A branch on the same value may deal with the empty case, and a loop that
  // only fails says that there is to be nothing.
  const ValueDecl *Range = rootOf(First->Range);
  const bool IsLookedAt = any_of(F.mentionsOf(Range), [&](const Node *Mention) {
    return Mention < First->Loop &&
           any_of(
               fateOf(*Mention).Branches,
               [&](const Node *Branch) {
                 return !Branch->isLoop() &&
                        Does.within(*Branch).has(Effect::Skips);
               });
  });
  const bool WantsNothing =
      any_of(First->Loop->children().back()->all(), [&](const Node &N) {
        return Does.alwaysFails(N) && N.findAbove([](const Node &Above) {
          return Above.condition() || Above.isLoop() || Above.as<CXXTryStmt>();
        }) == First->Loop;
      });
  return IsLookedAt || WantsNothing ? std::nullopt : First;
}

} // namespace vacuity
