#include "lib/analysis/unrestored-seed/UnrestoredSeed.h"

#include "lib/analysis/unrestored-seed/SeedGuards.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static bool isSavedBefore(const Node &At, const Generator &Which) {
  // What a configured function restores, it may have saved in any way.
  if (Which == Generator() ||
      reaches(At.all(), Which, GeneratorUse::Kind::Save))
    return true;
  if (!reaches(At.Owner->root().all(), Which, GeneratorUse::Kind::Save))
    return false;
  const SearchResult Earlier =
      At.Owner->flowAround(At).before(At, [&](const Node &N) {
        return reaches(N.as<LambdaExpr>() ? N.all() : N, Which,
                       GeneratorUse::Kind::Save)
                   ? Step::Found
                   : Step::Continue;
      });
  return Earlier.Found || Earlier.Unknown ||
         (At.Scope->Parent && isSavedBefore(*At.Scope, Which));
}

/// Whether \p Restore puts back a state from before \p Seed: no save into the
/// same variable comes between them.
static bool restores(const GeneratorUse &Restore, const Node &Seed) {
  SmallPtrSet<const Node *, 4> Saves;
  for (const GeneratorUse &Use : summaryOf(*Seed.Owner).generatorUses())
    if (Use.Is == GeneratorUse::Kind::Save && Use.Which == Restore.Which &&
        !Seed.contains(*Use.At) && !Restore.State.empty() &&
        is_contained(Use.State, Restore.State.front()))
      Saves.insert(Use.At);
  return Restore.At != &Seed &&
         (Saves.empty() ||
          !Seed.Owner->flowAround(Seed)
               .after(Seed,
                      [&](const Node &N) {
                        return &N == Restore.At || (N.as<LambdaExpr>() &&
                                                    N.contains(*Restore.At))
                                   ? Step::EndPath
                               : Saves.count(&N) ? Step::Found
                                                 : Step::Continue;
                      })
               .Found);
}

/// The `if` around \p Restore, when that only asks whether \p Seed has run.
static const Node &withGuardingBranch(const GeneratorUse &Restore,
                                      const Node &Seed) {
  const Node *Branch = Restore.At->above<IfStmt>();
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

static bool leavesFunction(const Node &At, const Generator &Which,
                           SeedLeak &Leak) {
  SmallVector<const Node *> Valid;
  for (const GeneratorUse &Use : summaryOf(*At.Owner).generatorUses())
    if (Use.Is == GeneratorUse::Kind::Restore && Use.Which == Which) {
      if (restores(Use, At))
        Valid.push_back(&withGuardingBranch(Use, At));
      if (Use.At > &At && !Leak.Restore)
        Leak.Restore = Use.At;
    }
  // Nobody knows when a lambda runs.
  if (any_of(Valid,
             [&](const Node *Restore) { return Restore->Scope != At.Scope; }))
    return false;

  const bool IsSaved = isSavedBefore(At, Which);
  const SearchResult Paths =
      At.Owner->flowAround(At).after(At, [&](const Node &N) {
        if (any_of(Valid, [&](const Node *Restore) {
              return &N == Restore || (N.Use && N.contains(*Restore));
            }))
          return Step::EndPath;
        const FunctionDecl *Callee = calleeOf(N.Code);
        if (IsSaved && ((Callee && reaches(modelOf(N), *Callee, Which,
                                           GeneratorUse::Kind::Restore)) ||
                        (Leak.Restore == nullptr && declaresGuard(N, Which))))
          return Step::EndPath;
        // If the assertion around the seed fails, the seed may have failed too.
        return N.Use && !N.contains(At) &&
                       (N.has(Role::Skip) || N.Use->isFatal())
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
static bool classHas(const CXXRecordDecl &Class, Duty Runs,
                     const Function &Except, const Generator &Which,
                     GeneratorUse::Kind Wanted) {
  Model &M = modelOf(Except);
  const SmallVector<const CXXRecordDecl *> Bases = withBases(&Class);
  for (const Function &F : M.functions())
    if (F.Runs == Runs && &F != &Except && F.parentClass() &&
        (is_contained(Bases, F.parentClass()) ||
         is_contained(withBases(F.parentClass()), &Class)) &&
        reaches(F.root().all(), Which, Wanted))
      return true;
  for (const CXXRecordDecl *Base : Bases)
    for (const CXXMethodDecl *Method : Base->methods())
      if (!M.functionOf(*Method) && dutyOf(*Method, M.files()) == Runs &&
          reaches(M, *Method, Which, Wanted))
        return true;
  return false;
}

static bool isUndoneByPartner(const Node &At, const Generator &Which) {
  const Function &F = *At.Owner;
  Model &M = modelOf(F);
  const bool IsSuite =
      F.Runs == Duty::SuiteSetUp || F.Runs == Duty::SuiteTearDown;
  const Duty Opens = IsSuite ? Duty::SuiteSetUp : Duty::SetUp;
  const Duty Closes = IsSuite ? Duty::SuiteTearDown : Duty::TearDown;
  if (F.AsTest && any_of(F.AsTest->TearDowns, [&](const FunctionDecl *D) {
        return reaches(M, *D, Which, GeneratorUse::Kind::Restore);
      }))
    return true;

  const CXXRecordDecl *Class = F.parentClass();
  if (!Class) {
    // Functions that only a framework or another file calls may come in pairs.
    const auto IsEntryPoint = [&](const Function &G) {
      return !G.AsTest && !G.parentClass() && G.Runs != Duty::Main &&
             G.Runs != Duty::StaticInitialiser &&
             none_of(M.mentionsOf(G),
                     [](const Node *Mention) { return isCallee(*Mention); });
    };
    return IsEntryPoint(F) && any_of(M.functions(), [&](const Function &G) {
             if (F.Runs == Closes && G.Runs == Opens && !G.parentClass())
               return reaches(G.root().all(), Which, GeneratorUse::Kind::Seed);
             return &G != &F && IsEntryPoint(G) && isSavedBefore(At, Which) &&
                    reaches(G.root().all(), Which, GeneratorUse::Kind::Restore);
           });
  }

  // Seeding again at the end is part of the defect at the start.
  if (F.Runs == Closes &&
      classHas(*Class, Opens, F, Which, GeneratorUse::Kind::Seed))
    return true;
  for (const CXXRecordDecl *Part : withBases(Class))
    if ((isNamed(Part, generatorTable().ScopedSeed) && Which.Family &&
         Which.Family->HasScopedSeed) ||
        any_of(Part->decls(), [&](const Decl *Member) {
          return (IsSuite ? isa<VarDecl>(Member) : isa<FieldDecl>(Member)) &&
                 isGuard(M, cast<ValueDecl>(Member)->getType(), Which);
        }))
      return true;
  return classHas(*Class, Closes, F, Which, GeneratorUse::Kind::Restore) &&
         (isSavedBefore(At, Which) ||
          classHas(*Class, Opens, F, Which, GeneratorUse::Kind::Save));
}

static bool leaks(SeedLeak &Leak) {
  const Generator &Which = Leak.Seed->Which;
  Model &M = modelOf(*Leak.Seed->At);
  // A helper's seed is undone if each of its callers undoes it.
  SmallVector<const Node *> Pending = {Leak.Seed->At};
  SmallPtrSet<const Function *, 8> Seen;
  while (!Pending.empty()) {
    const Node &At = *Pending.pop_back_val();
    const Function &F = *At.Owner;
    SeedLeak InCaller = {Leak.Seed};
    if (F.Runs == Duty::Main || F.IsBroken || isInDeathTest(At) ||
        isGuarded(At, Which) ||
        !leavesFunction(At, Which, &At == Leak.Seed->At ? Leak : InCaller) ||
        isUndoneByPartner(At, Which))
      continue;
    if (At.Scope != &F.root()) {
      Pending.push_back(At.Scope);
      continue;
    }
    if (F.Runs != Duty::Helper || M.mentionsOf(F).empty())
      return true;
    if (Seen.insert(&F).second)
      for (const Node *Mention : M.mentionsOf(F)) {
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
           return Mention->Scope == &F.root() &&
                  (Mention->Parent->as<MemberExpr>() ||
                   Mention->Parent->as<CallExpr>());
         });
}

SmallVector<SeedLeak, 1> seedLeaksIn(const Function &F) {
  SmallVector<SeedLeak, 1> Leaks;
  for (const GeneratorUse &Use : summaryOf(F).generatorUses()) {
    SeedLeak Leak = {&Use};
    const auto IsConstant = [&](const Expr *E) {
      return constantOf(E, F.ast()).has_value();
    };
    // The subject may seed from the clock, or as its caller says.
    const bool Counts =
        F.IsTestCode || (all_of(Use.Arguments.take_front(), IsConstant) &&
                         (!Use.Arguments.empty() || Use.Which.Engine));
    if (Use.Is == GeneratorUse::Kind::Seed && Counts &&
        !isPrivateToOneCall(Use) &&
        none_of(Leaks,
                [&](const SeedLeak &Earlier) {
                  return Earlier.Seed->Which == Use.Which;
                }) &&
        leaks(Leak))
      Leaks.push_back(Leak);
  }
  return Leaks;
}

const Test *heirOf(const GeneratorUse &Seed) {
  const Generator &Which = Seed.Which;
  const Function &Seeder = *Seed.At->Owner;
  for (const Test &T : modelOf(Seeder).tests()) {
    const Function &F = *T.Body;
    bool Draws = false;
    const auto Seeds = [&](const Function *Reached) {
      Draws |=
          Reached && Which.Engine && !Reached->mentionsOf(Which.Engine).empty();
      return Reached && any_of(summaryOf(*Reached).generatorUses(),
                               [&](const GeneratorUse &Use) {
                                 return Use.Which == Which;
                               });
    };
    const bool IsOwnFixture = !Seeder.AsTest && Seeder.parentClass() &&
                              is_contained(withBases(F.parentClass()),
                                           patternOf(Seeder.parentClass()));
    if (!IsOwnFixture && !Seeds(&F) &&
        !anyFunctionReached(
            F.root().all(),
            [&](const FunctionDecl &Callee, const Function *Reached) {
              Draws |= Callee.getCanonicalDecl() == Which.Engine ||
                       (Which.Family && isNamed(&Callee, Which.Family->Draws));
              return Seeds(Reached);
            }) &&
        Draws)
      return &T;
  }
  return nullptr;
}

} // namespace vacuity
