#include "lib/analysis/SeedLeaks.h"

#include "lib/model/Flow.h"
#include "lib/model/Values.h"

#include "clang/AST/Attr.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// Guards are looked for this deep in members and template arguments.
static constexpr unsigned MaxGuardDepth = 3;

/// Whether \p D, which the model has not read, may save or restore.
bool SeedLeaks::mayHide(const FunctionDecl &D) {
  const FunctionDecl &Pattern = patternOf(D);
  if (Pattern.isImplicit() || Pattern.isDefaulted() ||
      Whole.isGenerated(Pattern))
    return false;
  const Origin Whose = Whole.sources().originOf(D);
  if (Whose != Origin::Subject)
    return Whose == Origin::TestCode;
  const FunctionDecl *Definition = Pattern.getDefinition();
  if (Definition && Whole.sources().isRead(Definition->getLocation()))
    return true;
  return isa<CXXConstructorDecl, CXXDestructorDecl>(D) &&
         hasWord(identifierOf(cast<CXXMethodDecl>(D).getParent()),
                 generatorTable().GuardWords);
}

static const FunctionDecl *functionNamedBy(const Node &N) {
  if (const auto *Reference = N.as<DeclRefExpr>())
    return dyn_cast<FunctionDecl>(Reference->getDecl());
  return calleeOf(N.Code);
}

/// Whether \p Code, or anything that it calls, may do \p Wanted.
bool SeedLeaks::reaches(ArrayRef<Node> Code, const Generator &Which,
                        Kind Wanted) {
  SmallVector<ArrayRef<Node>> Pending = {Code};
  SmallPtrSet<const Function *, 8> Seen;
  while (!Pending.empty()) {
    const ArrayRef<Node> Nodes = Pending.pop_back_val();
    if (Nodes.empty())
      continue;
    for (const GeneratorUse &Use : Uses.in(*Nodes.front().Owner))
      if (Use.Is == Wanted && Use.Which == Which && Use.At >= Nodes.begin() &&
          Use.At < Nodes.end())
        return true;
    for (const Node &N : Nodes) {
      const FunctionDecl *Named = functionNamedBy(N);
      const Function *F = Named ? Whole.functionOf(*Named) : nullptr;
      const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Named);
      if (F && Seen.insert(F).second)
        Pending.push_back(F->root().all());
      else if (Named && !F && Wanted != Kind::Seed &&
               !(Method && Method->getParent()->isLambda()) && mayHide(*Named))
        return true;
    }
  }
  return false;
}

bool SeedLeaks::reaches(const FunctionDecl &D, const Generator &Which,
                        Kind Wanted) {
  const Function *F = Whole.functionOf(D);
  return F ? F->IsBroken || reaches(F->root().all(), Which, Wanted)
           : Wanted != Kind::Seed && mayHide(D);
}

bool SeedLeaks::isGuard(QualType Type, const Generator &Which, unsigned Depth) {
  const CXXRecordDecl *Class = classOf(Type);
  if (!Class || Depth > MaxGuardDepth || Type->isReferenceType())
    return false;
  const auto IsGuard = [&](QualType Inner) {
    return isGuard(Inner, Which, Depth + 1);
  };
  for (const CXXRecordDecl *Part : withBases(Class)) {
    if (isNamed(Part, generatorTable().ScopedSeed))
      return Which.Family && Which.Family->HasScopedSeed;
    if (Whole.sources().originOf(*Part) == Origin::Library)
      continue;
    if ((Part->getDestructor() &&
         reaches(*Part->getDestructor(), Which, Kind::Restore)) ||
        any_of(Part->fields(), [&](const FieldDecl *Field) {
          return IsGuard(Field->getType());
        }))
      return true;
  }
  return any_of(typeArguments(Type), IsGuard);
}

/// Whether \p N declares a variable that restores when its scope ends.
bool SeedLeaks::declaresGuard(const Node &N, const Generator &Which) {
  const auto *Declarations = N.as<DeclStmt>();
  if (!Declarations)
    return false;
  return any_of(Declarations->decls(), [&](const Decl *D) {
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable || !Variable->hasLocalStorage())
      return false;
    if (const auto *Cleanup = Variable->getAttr<CleanupAttr>())
      return reaches(*Cleanup->getFunctionDecl(), Which, Kind::Restore);
    if (isGuard(Variable->getType().getNonReferenceType(), Which))
      return true;
    // A scope-exit: an object that is given the code that restores.
    const CXXRecordDecl *Class = classOf(Variable->getType());
    return (!Class || !Class->isLambda()) &&
           any_of(N.all(), [&](const Node &Inner) {
             const bool IsHandedOver =
                 Inner.as<LambdaExpr>() ||
                 (Inner.as<DeclRefExpr>() && !isCallee(Inner));
             return IsHandedOver && reaches(Inner.all(), Which, Kind::Restore);
           });
  });
}

/// Whether a guard is alive at \p At, so that every way out destroys it.
bool SeedLeaks::isGuarded(const Node &At, const Generator &Which) {
  for (const Node *Inner = &At; Inner->Parent; Inner = Inner->Parent)
    for (const Node *Earlier = Inner->Parent + 1; Earlier <= Inner;
         Earlier = Earlier->End)
      if (declaresGuard(*Earlier, Which))
        return true;
  return false;
}

bool SeedLeaks::isSavedBefore(const Node &At, const Generator &Which) {
  // What a configured function restores, it may have saved in any way.
  return Which == Generator() ||
         reaches({&At.Owner->root(), At.End}, Which, Kind::Save);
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
        if (IsSaved && ((Callee && reaches(*Callee, Which, Kind::Restore)) ||
                        (Leak.Restore == nullptr && declaresGuard(N, Which))))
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
        reaches(F.root().all(), Which, Wanted))
      return true;
  for (const CXXRecordDecl *Base : Bases)
    for (const CXXMethodDecl *Method : Base->methods())
      if (!Whole.functionOf(*Method) &&
          dutyOf(*Method, Whole.sources().includedFramework()) == Runs &&
          reaches(*Method, Which, Wanted))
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
        return reaches(*D, Which, Kind::Restore);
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
               return reaches(G.root().all(), Which, Kind::Seed);
             return &G != &F && IsEntryPoint(G) && isSavedBefore(At, Which) &&
                    reaches(G.root().all(), Which, Kind::Restore);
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
                 isGuard(cast<ValueDecl>(Member)->getType(), Which);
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
        isGuarded(At, Which) ||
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
    if (Use.Is == Kind::Seed && Counts &&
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
