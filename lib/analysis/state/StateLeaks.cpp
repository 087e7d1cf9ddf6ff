#include "lib/analysis/state/StateLeaks.h"

#include "lib/analysis/state/Keepers.h"
#include "lib/analysis/state/Restores.h"
#include "lib/analysis/state/Runners.h"
#include "lib/analysis/state/StateEffects.h"
#include "lib/analysis/state/StateNames.h"
#include "lib/model/facts/CalleeSummary.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

using LeakKind = StateLeak::Kind;

/// The innermost branch that decides whether \p N runs, and not \p Other.
static const Node *branchAround(const Node &N, const Node &Other) {
  return N.findAbove([&](const Node &Above) {
    return !Above.contains(Other) && !Above.as<DoStmt>() &&
           (Above.condition() || Above.isLoop() ||
            Above.as<ConditionalOperator>() ||
            (Above.as<BinaryOperator>() &&
             Above.as<BinaryOperator>()->isLogicalOp()));
  });
}

bool isUnseenAction(const Node &N) {
  return callOf(N.Code) && isDiscarded(N) &&
         makerOf(N).has(Maker::Subject, Maker::Helper, Maker::Unknown) &&
         !CalleeSummary(N);
}

namespace {

/// Follows the paths from one change to the end of its function or lambda.
class LeakSearch {
public:
  LeakSearch(const Node &At, const State &Which)
      : At(At), Which(Which), F(*At.Owner), Uses(stateUsesIn(F)),
        Outcome(fateOf(At)), IsSaved(mayBeSaved(At, Which)) {}

  /// Whether some path leaves the state changed. It tells \p Leak why.
  bool run(StateLeak &Leak);

private:
  /// Whether \p N has a use of the state that \p Wanted accepts.
  bool hasUse(ArrayRef<Node> Code,
              function_ref<bool(const StateUse &)> Wanted) const {
    return any_of(within(Uses, Code), [&](const StateUse &Use) {
      return Use.Which.mayBe(Which) && Wanted(Use);
    });
  }
  std::optional<LeakKind> faultOf(const StateUse &Restore) const;
  bool isValid(const StateUse &Use) const;
  bool asksAboutSave(const Node &Branch) const;
  bool asksAgain(const Node &Branch) const;
  const Node &withGuardingBranch(const Node &Restore) const;
  bool mayUndoUnseen(const Node &N) const;
  bool isAboutChange(const Node &Assertion) const;
  bool isCaughtToRestore(const Node &Assertion) const;
  Step visit(const Node &N, bool FailuresCount) const;

  const Node &At;
  const State &Which;
  const Function &F;
  ArrayRef<StateUse> Uses;
  Fate Outcome;
  bool IsSaved;
};

} // namespace

/// Why the variable that \p Restore reads does not have the state from before.
std::optional<LeakKind> LeakSearch::faultOf(const StateUse &Restore) const {
  if (Restore.Holders.empty())
    return std::nullopt;
  const auto Has = [&](const Node &N, StateAction Is, bool OnlyLate = false) {
    return hasUse(N, [&](const StateUse &Use) {
      return Use.Is == Is && (Use.IsLate || !OnlyLate) &&
             is_contained(Use.Holders, Restore.Holders.front());
    });
  };
  const ControlFlow &Flow = F.flowAround(At);
  const auto UntilSaved = [&](const Node &N) {
    if (&N == Restore.At || (N.as<LambdaExpr>() && N.contains(*Restore.At)))
      return Step::EndPath;
    return Has(N, StateAction::Save) ? Step::Found : Step::Continue;
  };
  if (Has(At, StateAction::Save, /*OnlyLate=*/true) ||
      (!F.mentionsOf(Restore.Holders.front()).empty() &&
       Flow.after(At, UntilSaved).Found))
    return LeakKind::SavedLate;

  const auto UntilInUse = [&](const Node &N) {
    if (Has(N, StateAction::Restore))
      return Step::Found;
    return hasUse(
               N,
               [](const StateUse &Use) { return Use.Is == StateAction::Save; })
               ? Step::EndPath
               : Step::Continue;
  };
  if (Which.Family->LendsBuffer && Which.Family->IsGenerator &&
      UntilInUse(At) == Step::Continue && Flow.before(At, UntilInUse).Found)
    return LeakKind::SameBuffer;
  return std::nullopt;
}

bool LeakSearch::isValid(const StateUse &Use) const {
  return Use.undoes() && Use.At != &At && (IsSaved || !Use.IsGuess) &&
         !faultOf(Use);
}

bool LeakSearch::asksAboutSave(const Node &Branch) const {
  const Node *Condition = F.nodeOf(Branch.condition());
  return Condition && hasUse(F.root().all(), [&](const StateUse &Use) {
           return any_of(Use.Holders, [&](const ValueDecl *Holder) {
             return !within(F.mentionsOf(Holder), Condition->all()).empty();
           });
         });
}

/// Whether \p Branch may only ask if the change was made: it asks again what
/// decided that.
bool LeakSearch::asksAgain(const Node &Branch) const {
  const Node *First = Branch.as<IfStmt>() ? branchAround(At, Branch) : nullptr;
  const Node *Before = First ? F.nodeOf(First->condition()) : nullptr;
  const Node *Again = F.nodeOf(Branch.condition());
  return Before && Again && any_of(Before->all(), [&](const Node &N) {
           return !within(F.mentionsOf(variableOf(N.Code)), Again->all())
                       .empty() ||
                  (calleeOf(N.Code) &&
                   !within(F.callsOf(calleeOf(N.Code)), Again->all()).empty());
         });
}

/// The outermost branch around \p Restore, when that may only ask whether there
/// is something to restore: it asks about the saved state or a flag of the
/// test's, or the change has a condition too.
const Node &LeakSearch::withGuardingBranch(const Node &Restore) const {
  const Node *Guarded = &Restore;
  while (const Node *Branch = branchAround(*Guarded, At)) {
    const Node *Condition = F.nodeOf(Branch->condition());
    if (!branchAround(At, *Branch) && Condition && !Branch->isLoop() &&
        !asksAboutSave(*Branch) &&
        makersOf(*Condition)
            .has(Maker::Subject, Maker::Helper, Maker::Library,
                 Maker::Parameter, Maker::Unknown))
      break;
    Guarded = Branch;
  }
  return *Guarded;
}

/// Whether \p N is an unseen action that is given the name of the state or
/// its saved value.
bool LeakSearch::mayUndoUnseen(const Node &N) const {
  return isUnseenAction(N) &&
         any_of(callOf(N.Code)->Arguments, [&](const Expr *E) {
           return (Which.Family->Naming == NamedBy::Text &&
                   fixedTextOf(E, F) == StringRef(Which.Name)) ||
                  (rootOf(E) &&
                   hasUse({&F.root(), At.End}, [&](const StateUse &Save) {
                     return Save.Which.Family &&
                            is_contained(Save.Holders, rootOf(E));
                   }));
         });
}

/// Whether \p Assertion only fails if the system refuses this change, or
/// another one. It then asks for the result, or for an error code that the call
/// fills.
bool LeakSearch::isAboutChange(const Node &Assertion) const {
  const std::optional<Call> Called = callOf(At.Code);
  for (unsigned I = 0; Called && I < Called->Arguments.size(); ++I)
    if (Called->canWrite(I) && Assertion.previous() == &At &&
        !within(F.mentionsOf(rootOf(Called->Arguments[I])), Assertion.all())
             .empty())
      return true;
  return is_contained(Outcome.Assertions, &Assertion) ||
         any_of(within(Uses, Assertion.all()), [](const StateUse &Use) {
           return Use.changes() && !Use.IsInCallee;
         });
}

bool LeakSearch::isCaughtToRestore(const Node &Assertion) const {
  return Assertion.Use->FailsByThrowing &&
         Assertion.findAbove([&](const Node &Try) {
           return Try.as<CXXTryStmt>() &&
                  hasUse({Try.firstChild()->End, Try.End},
                         [&](const StateUse &Use) { return isValid(Use); });
         });
}

Step LeakSearch::visit(const Node &N, bool FailuresCount) const {
  if (hasUse(N.all(),
             [&](const StateUse &Use) {
               if (!Use.undoes())
                 return false;
               const Node &Guarded = withGuardingBranch(*Use.At);
               // One arm of a branch on the change's result is its failure.
               return (&N == &Guarded || (N.Use && N.contains(Guarded)) ||
                       is_contained(Outcome.Branches, &N)) &&
                      isValid(Use);
             }) ||
      mayUndoUnseen(N))
    return Step::EndPath;
  if (IsSaved && N.as<DeclStmt>() &&
      any_of(guardsIn(F),
             [&](const StateGuard &Guard) {
               return Guard.Declaration == &N && Guard.Which.mayBe(Which);
             }) &&
      !hasUse({&At + 1, F.root().End},
              [](const StateUse &Use) { return Use.undoes(); }))
    return Step::EndPath;

  const bool Leaves =
      N.as<ReturnStmt>() || N.as<CXXThrowExpr>() || N.has(Role::Skip);
  const bool Fails = N.Use && !Leaves && N.Use->isFatal();
  if (!Leaves && !Fails)
    return Step::Continue;
  // The paths on which the change was made may be those that restore it.
  if (N.findAbove([&](const Node &Above) {
        return is_contained(Outcome.Branches, &Above) ||
               (asksAgain(Above) &&
                hasUse(F.root().all(),
                       [&](const StateUse &Use) { return isValid(Use); }));
      }))
    return Leaves && !(N.Use && N.Use->IsInferred) ? Step::EndPath
                                                   : Step::Continue;
  const bool Counts =
      Fails ? FailuresCount && !isAboutChange(N) && !isCaughtToRestore(N)
            : N.Use != nullptr;
  return Counts && !N.contains(At) ? Step::Found : Step::Continue;
}

bool LeakSearch::run(StateLeak &Leak) {
  // Nobody knows when a lambda runs, or a function that is handed on.
  if (hasUse(F.root().all(), [&](const StateUse &Use) {
        return (Use.At->Scope != At.Scope ||
                (Use.IsInCallee && !callOf(Use.At->Code))) &&
               isValid(Use);
      }))
    return false;
  // A path on which the test passes makes the better example.
  SearchResult Paths;
  for (const bool FailuresCount : {false, true})
    if (!Paths.Unknown && !Paths.Found && !Paths.Leaves)
      Paths = F.flowAround(At).after(
          At, [&](const Node &N) { return visit(N, FailuresCount); });
  if (!Paths.Unknown && !Paths.Found && !Paths.Leaves)
    return false;

  for (const StateUse &Use : within(Uses, {At.End, F.root().End})) {
    if (Use.IsGuess || !Use.Which.mayBe(Which) ||
        !(Use.undoes() || Use.LosesValue))
      continue;
    if (const std::optional<LeakKind> Fault =
            Use.LosesValue ? LeakKind::LosesValue : faultOf(Use);
        Fault && Leak.Is == LeakKind::NoRestore) {
      Leak.Is = *Fault;
      Leak.Restore = Use.At;
    } else if (!Fault && isValid(Use)) {
      Leak.Is = LeakKind::Skipped;
      Leak.Restore = Use.At;
      Leak.Exit = Paths.Found ? Paths.Found : Paths.LeavesAfter;
      if (!Paths.Found && Leak.Exit &&
          !isa_and_nonnull<ReturnStmt, CXXThrowExpr>(Leak.Exit->Code))
        Leak.Exit = nullptr;
      break;
    }
  }
  // With nothing saved, no path can restore.
  return !Paths.Unknown || (Leak.Is != LeakKind::Skipped && !IsSaved);
}

/// Whether what \p At does to \p Which may outlive the function. A change in a
/// lambda counts where the lambda is written.
static bool escapes(const Node &At, const State &Which, StateLeak &Leak) {
  const Function &F = *At.Owner;
  if (F.IsBroken || isInDeathTest(At) || !F.takeSteps(stateUsesIn(F).size()))
    return false;
  StateLeak Outside = Leak;
  for (const Node *N = &At; N->Parent; N = N->Scope)
    if (isGuarded(*N, Which) ||
        !LeakSearch(*N, Which).run(N == &At ? Leak : Outside))
      return false;
  return true;
}

bool escapes(const Node &At, const State &Which) {
  StateLeak Unused = {};
  return escapes(At, Which, Unused);
}

bool outlivesFunction(const StateUse &Set) {
  // A helper's partners may call it. They are asked where it is called.
  return escapes(*Set.At, Set.Which) &&
         (Set.At->Owner->Runs == Duty::Helper ||
          !isUndoneByPartner(*Set.At, Set.Which));
}

/// Whether \p Helper is a header's, so that the files which call it judge it.
static bool isLeftToOtherFiles(const Function &Helper) {
  const SourceManager &SM = Helper.ast().getSourceManager();
  const auto *Method = dyn_cast<CXXMethodDecl>(&Helper.declaration());
  return Helper.IsTestCode && !(Method && Method->isVirtual()) &&
         !Helper.declaration().isTemplated() &&
         !Helper.declaration().hasAttr<ConstructorAttr>() &&
         !SM.isWrittenInMainFile(
             SM.getExpansionLoc(Helper.declaration().getLocation()));
}

static bool leaks(StateLeak &Leak) {
  const State &Which = Leak.Set->Which;
  Model &M = modelOf(*Leak.Set->At);

  // A helper's change is undone if each of its callers undoes it.
  SmallVector<const Node *> Pending = {Leak.Set->At};
  SmallPtrSet<const Function *, 8> Seen;
  while (!Pending.empty()) {
    const Node &At = *Pending.pop_back_val();
    const Function &F = *At.Owner;
    StateLeak InCaller = {Leak.Set};
    if (F.Runs == Duty::Main ||
        !escapes(At, Which, &At == Leak.Set->At ? Leak : InCaller) ||
        isUndoneByPartner(At, Which))
      continue;
    const ArrayRef<const Node *> Mentions = M.mentionsOf(F);
    if (F.AsTest && isKeptApart(F, Which))
      continue;
    if (F.Runs != Duty::Helper || (Mentions.empty() && !isLeftToOtherFiles(F)))
      return true;
    if (Seen.insert(&F).second)
      for (const Node *Mention : Mentions) {
        // Whoever is handed the function may call it at any time.
        if (!isCallee(*Mention) && !isInDeathTest(*Mention))
          return true;
        Pending.push_back(Mention->Parent);
      }
  }
  return false;
}

/// Whether \p Seed is of a static that only its own function can reach, and
/// that is seeded afresh each time that the function runs.
static bool isPrivateToOneCall(const StateUse &Seed) {
  const Function &F = *Seed.At->Owner;
  return !Seed.IsInCallee && Seed.At->Parent->Parent == &F.root() &&
         any_of(Seed.At->all(), [&](const Node &N) {
           const auto *Engine = dyn_cast_or_null<VarDecl>(variableOf(N.Code));
           return Engine && Engine->isStaticLocal() &&
                  qualifiedName(*Engine) == Seed.Which.Name &&
                  F.mentionsOf(Engine).front() == &N &&
                  all_of(F.mentionsOf(Engine), [&](const Node *Mention) {
                    return Mention->Scope == &F.root() &&
                           (Mention->Parent->as<MemberExpr>() ||
                            Mention->Parent->as<CallExpr>());
                  });
         });
}

/// Whether the test passes only if the system refuses \p Set.
static bool mustBeRefused(const StateUse &Set) {
  const Node *Assertion = Set.At->above(Role::Assertion);
  if (!Assertion || Set.IsInCallee)
    return false;
  const Expr *Result = Set.At->expr();
  const bool IsPointer = Result->getType()->isPointerType();
  const ASTContext &AST = Assertion->ast();
  return Assertion->Use->spec().expectsThrow() ||
         any_of(claimsOf(*Assertion), [&](const Claim &C) {
           if (IsPointer && C.Relation == Form::Equal)
             return isNull(C.Left, Assertion->ast()) ||
                    isNull(C.Right, Assertion->ast());
           return evaluate(C, AST, Result, IsPointer ? 0 : -1) == true &&
                  evaluate(C, AST, Result, IsPointer ? 1 : 0) == false &&
                  !Result->getType()->isBooleanType();
         });
}

static bool isToBeJudged(const StateUse &Set) {
  const Function &F = *Set.At->Owner;
  const StateFamily &Family = *Set.Which.Family;
  if (Set.IsJudgedInCallee || !isJudgedInPlace(Set) ||
      (Family.Naming != NamedBy::Nothing && Set.Which.Name.empty()) ||
      Family.Harmless.contains(Set.Which.Name) || mustBeRefused(Set) ||
      isPrivateToOneCall(Set))
    return false;
  // The subject may seed from the clock, and its other state is its own.
  return F.IsTestCode ||
         (Family.IsGenerator &&
          (Set.Value ? constantOf(Set.Value, F.ast()).has_value()
                     : Set.Which.is(StateTable::Engine)));
}

SmallVector<StateLeak, 1> stateLeaksIn(const Function &F, bool OfGenerators) {
  SmallVector<StateLeak, 1> Leaks;
  // There, each test has a process of its own.
  const Framework &Runner = modelOf(F).frameworkOf(F);
  if (stateUsesIn(F).empty() || (F.IsTestCode && Runner.IsolatesTests &&
                                 !modelOf(F).spells(Runner.EndsIsolation)))
    return Leaks;
  for (const StateUse &Use : stateUsesIn(F))
    if (StateLeak Leak = {&Use};
        Use.Is == StateAction::Set &&
        Use.Which.Family->IsGenerator == OfGenerators && isToBeJudged(Use) &&
        none_of(Leaks,
                [&](const StateLeak &Earlier) {
                  return Earlier.Set->Which == Use.Which;
                }) &&
        leaks(Leak))
      Leaks.push_back(Leak);
  return Leaks;
}

const ValueDecl *danglingBufferOf(const StateUse &Set) {
  const ValueDecl *Buffer = rootOf(Set.Value);
  return Set.Which.Family->LendsBuffer && isLocal(Buffer) &&
                 classOf(Buffer->getType()) &&
                 !Buffer->getType()->isReferenceType()
             ? Buffer
             : nullptr;
}

} // namespace vacuity
