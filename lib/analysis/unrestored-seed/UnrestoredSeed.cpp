#include "lib/analysis/unrestored-seed/UnrestoredSeed.h"

#include "lib/model/facts/Values.h"
#include "lib/model/tree/ControlFlow.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

bool SeedLeaks::isSavedBefore(const Node &At, const Generator &Which) {
  // What a configured function restores, it may have saved in any way.
  return Which == Generator() ||
         Calls.reaches({&At.Owner->root(), At.End}, Which, Kind::Save);
}

/// Whether \p Restore puts back a state from before \p Seed.
bool SeedLeaks::restores(const GeneratorUse &Restore, const Node &Seed) {
  const GeneratorUse *LastSave = nullptr;
  for (const GeneratorUse &Use : Uses.in(*Seed.Owner))
    if (Use.Is == Kind::Save && Use.Which == Restore.Which &&
        !Restore.State.empty() &&
        is_contained(Use.State, Restore.State.front()) &&
        Use.At != Restore.At && (Use.At < Restore.At || !LastSave))
      LastSave = &Use;
  return Restore.At != &Seed && (!LastSave || LastSave->At < Seed.End);
}

/// The `if` around \p Restore, when that only asks whether \p Seed has run.
static const Node &withGuardingBranch(const GeneratorUse &Restore,
                                      const Node &Seed) {
  const Node *Branch = Restore.At->findAbove(
      [](const Node &N) { return N.as<IfStmt>() != nullptr; });
  const Node *Condition = Branch && !Branch->contains(Seed)
                              ? Branch->Owner->nodeOf(Branch->condition())
                              : nullptr;
  if (!Condition)
    return *Restore.At;
  const bool AsksState = any_of(Condition->all(), [&](const Node &N) {
    return variableOf(N.Code) &&
           is_contained(Restore.State, variableOf(N.Code));
  });
  const Node *Twin = Seed.findAbove([&](const Node &N) {
    return sameCode(N.condition(), Branch->condition(), N.ast());
  });
  return AsksState || Twin ? *Branch : *Restore.At;
}

bool SeedLeaks::leavesFunction(const Node &At, const Generator &Which,
                               SeedLeak &Leak) {
  SmallVector<const Node *> Valid;
  for (const GeneratorUse &Use : Uses.in(*At.Owner))
    if (Use.Is == Kind::Restore && Use.Which == Which) {
      if (restores(Use, At))
        Valid.push_back(&withGuardingBranch(Use, At));
      if (Use.At > &At && !Leak.Restore)
        Leak.Restore = Use.At;
    }
  // Nobody knows when a lambda runs.
  if (any_of(Valid, [&](const Node *Restore) {
        return &Restore->scope() != &At.scope();
      }))
    return false;

  const bool IsSaved = isSavedBefore(At, Which);
  const SearchResult Paths =
      At.Owner->flowAround(At).after(At, [&](const Node &N) {
        if (any_of(Valid, [&](const Node *Restore) {
              return &N == Restore || (N.Use && N.contains(*Restore));
            }))
          return Step::EndPath;
        const FunctionDecl *Callee = calleeOf(N.Code);
        if (IsSaved &&
            ((Callee && Calls.reaches(*Callee, Which, Kind::Restore)) ||
             (Leak.Restore == nullptr && Calls.declaresGuard(N, Which))))
          return Step::EndPath;
        // If the assertion around the seed fails, the seed may have failed too.
        return N.Use && !N.contains(At) &&
                       (N.has(Role::Skip) || N.Use->spec().isFatal())
                   ? Step::Found
                   : Step::Continue;
      });
  if (!Valid.empty())
    Leak.Exit = Paths.Found ? Paths.Found : Paths.LeavesAfter;
  if (!Valid.empty() &&
      !(Leak.Exit && (Paths.Found || isa_and_nonnull<ReturnStmt, CXXThrowExpr>(
                                         Leak.Exit->Code))))
    Leak.Exit = Leak.Restore = nullptr;
  // With nothing saved, no path can restore.
  return Paths.Unknown ? Valid.empty() && !IsSaved
                       : Paths.Found || Paths.Leaves;
}

/// Whether a method of \p Class or of its relatives, with the duty \p Runs, may
/// do \p Wanted.
bool SeedLeaks::classHas(const CXXRecordDecl &Class, Duty Runs,
                         const Function &Except, const Generator &Which,
                         Kind Wanted) {
  const SmallVector<const CXXRecordDecl *> Bases = withBases(&Class);
  for (const Function &F : Whole.functions())
    if (F.Runs == Runs && &F != &Except && F.parentClass() &&
        (is_contained(Bases, F.parentClass()) ||
         is_contained(withBases(F.parentClass()), &Class)) &&
        Calls.reaches(F.root().all(), Which, Wanted))
      return true;
  for (const CXXRecordDecl *Base : Bases)
    for (const CXXMethodDecl *Method : Base->methods())
      if (!Whole.functionOf(*Method) &&
          dutyOf(*Method, Whole.sources().includedFramework()) == Runs &&
          Calls.reaches(*Method, Which, Wanted))
        return true;
  return false;
}

bool SeedLeaks::isUndoneByPartner(const Node &At, const Generator &Which) {
  const Function &F = *At.Owner;
  const bool IsSuite =
      F.Runs == Duty::SuiteSetUp || F.Runs == Duty::SuiteTearDown;
  const Duty Opens = IsSuite ? Duty::SuiteSetUp : Duty::SetUp;
  const Duty Closes = IsSuite ? Duty::SuiteTearDown : Duty::TearDown;
  if (F.AsTest && any_of(F.AsTest->TearDowns, [&](const FunctionDecl *D) {
        return Calls.reaches(*D, Which, Kind::Restore);
      }))
    return true;

  const CXXRecordDecl *Class = F.parentClass();
  if (!Class) {
    // Functions that only a framework or another file calls may come in pairs.
    const auto IsEntryPoint = [&](const Function &G) {
      return !G.AsTest && !G.parentClass() && G.Runs != Duty::Main &&
             G.Runs != Duty::StaticInitialiser &&
             none_of(Whole.mentionsOf(G),
                     [](const Node *Mention) { return isCallee(*Mention); });
    };
    return IsEntryPoint(F) && any_of(Whole.functions(), [&](const Function &G) {
             if (F.Runs == Closes && G.Runs == Opens && !G.parentClass())
               return Calls.reaches(G.root().all(), Which, Kind::Seed);
             return &G != &F && IsEntryPoint(G) && isSavedBefore(At, Which) &&
                    Calls.reaches(G.root().all(), Which, Kind::Restore);
           });
  }

  // Seeding again at the end is part of the defect at the start.
  if (F.Runs == Closes && classHas(*Class, Opens, F, Which, Kind::Seed))
    return true;
  for (const CXXRecordDecl *Part : withBases(Class))
    if ((isNamed(Part, generatorTable().ScopedSeed) && Which.Family &&
         Which.Family->HasScopedSeed) ||
        any_of(Part->decls(), [&](const Decl *Member) {
          return (IsSuite ? isa<VarDecl>(Member) : isa<FieldDecl>(Member)) &&
                 Calls.isGuard(cast<ValueDecl>(Member)->getType(), Which);
        }))
      return true;
  return classHas(*Class, Closes, F, Which, Kind::Restore) &&
         (isSavedBefore(At, Which) ||
          classHas(*Class, Opens, F, Which, Kind::Save));
}

bool SeedLeaks::leaks(SeedLeak &Leak) {
  const Generator &Which = Leak.Seed->Which;
  // A helper's seed is undone if each of its callers undoes it.
  SmallVector<const Node *> Pending = {Leak.Seed->At};
  SmallPtrSet<const Function *, 8> Seen;
  while (!Pending.empty()) {
    const Node &At = *Pending.pop_back_val();
    const Function &F = *At.Owner;
    SeedLeak InCaller = {Leak.Seed};
    if (F.Runs == Duty::Main || F.IsBroken || isInDeathTest(At) ||
        Calls.isGuarded(At, Which) ||
        !leavesFunction(At, Which, &At == Leak.Seed->At ? Leak : InCaller) ||
        isUndoneByPartner(At, Which))
      continue;
    if (&At.scope() != &F.root()) {
      Pending.push_back(&At.scope());
      continue;
    }
    if (F.Runs != Duty::Helper || Whole.mentionsOf(F).empty())
      return true;
    if (Seen.insert(&F).second)
      for (const Node *Mention : Whole.mentionsOf(F)) {
        // Whoever is handed the function may call it at any time.
        const Node *Caller = Mention->Parent;
        if (!isCallee(*Mention) && !isInDeathTest(*Mention))
          return true;
        Pending.push_back(Caller);
      }
  }
  return false;
}

/// Whether \p Seed is of a static that only its own function can reach, and
/// that is seeded afresh each time that the function runs.
static bool isPrivateToOneCall(const GeneratorUse &Seed) {
  const auto *Engine = dyn_cast_or_null<VarDecl>(Seed.Which.Engine);
  const Function &F = *Seed.At->Owner;
  if (!Engine || !Engine->isStaticLocal() ||
      Seed.At->Parent->Parent != &F.root())
    return false;
  const ArrayRef<const Node *> Mentions = F.mentionsOf(Engine);
  return !Mentions.empty() && Seed.At->contains(*Mentions.front()) &&
         all_of(Mentions, [&](const Node *Mention) {
           return &Mention->scope() == &F.root() &&
                  (Mention->Parent->as<MemberExpr>() ||
                   Mention->Parent->as<CallExpr>());
         });
}

SmallVector<SeedLeak, 1> SeedLeaks::in(const Function &F) {
  SmallVector<SeedLeak, 1> Leaks;
  for (const GeneratorUse &Use : Uses.in(F)) {
    SeedLeak Leak = {&Use};
    const auto IsConstant = [&](const Expr *E) {
      return constantOf(E, Whole.ast()).has_value();
    };
    // The subject may seed from the clock, or as its caller says.
    const bool Counts =
        F.IsTestCode || (all_of(Use.Arguments.take_front(), IsConstant) &&
                         (!Use.Arguments.empty() || Use.Which.Engine));
    if (Use.Is == Kind::Seed && Counts && !isPrivateToOneCall(Use) &&
        none_of(Leaks,
                [&](const SeedLeak &Earlier) {
                  return Earlier.Seed->Which == Use.Which;
                }) &&
        leaks(Leak))
      Leaks.push_back(Leak);
  }
  return Leaks;
}

} // namespace vacuity
