#include "lib/analysis/state/Keepers.h"

#include "lib/analysis/state/Restores.h"
#include "lib/analysis/state/StateEffects.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

using UseTest = function_ref<bool(const StateUse &)>;

/// Whether \p Wanted accepts something that \p D does. Only the kind and the
/// state are known of what a function out of sight does.
static bool does(const DeclaratorDecl &D, Model &M, UseTest Wanted) {
  const Function *F = M.functionOf(D);
  if (F && !F->IsBroken)
    return any_of(stateUsesIn(*F), Wanted);
  return isa<FunctionDecl>(D) &&
         any_of(stateEffectsOf(cast<FunctionDecl>(D), M),
                [&](const StateEffect &Effect) {
                  StateUse Use = {Effect.Is, stateOf(Effect), nullptr};
                  Use.IsGuess = Effect.IsGuess;
                  return Wanted(Use);
                });
}

static void addRestoredBy(const CXXRecordDecl &Class, Model &M,
                          std::vector<State> &States) {
  for (const StateFamily &Family : stateTable().Families)
    if (isNamed(&Class, Family.Guards))
      States.push_back({&Family, ""});
  if (!Class.getDestructor())
    return;
  // A destructor out of sight can only put back what the object has saved.
  const auto MaySave = [&](const State &Which) {
    return any_of(Class.decls(), [&](const Decl *Member) {
      if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Member))
        Member = Template->getTemplatedDecl();
      return isa<CXXMethodDecl, FieldDecl>(Member) &&
             !isa<CXXDestructorDecl>(Member) &&
             does(*cast<DeclaratorDecl>(Member), M, [&](const StateUse &Use) {
               return Use.Is == StateAction::Save && Use.Which.mayBe(Which);
             });
    });
  };
  does(*Class.getDestructor(), M, [&](const StateUse &Use) {
    if (Use.undoes() && (!Use.IsGuess || MaySave(Use.Which)))
      States.push_back(Use.Which);
    return false;
  });
}

/// The states that an object of \p Type restores when it is destroyed.
static ArrayRef<State> restoredBy(QualType Type, Model &M) {
  return M.once(Type.getCanonicalType().getTypePtr(), [&] {
    std::vector<State> States;
    anyTypeReached(Type, [&](QualType Each, SmallVectorImpl<QualType> &Parts) {
      if (!classOf(Each) || Each->isReferenceType())
        return false;
      for (const CXXRecordDecl *Part : withBases(classOf(Each))) {
        addRestoredBy(*Part, M, States);
        if (M.files().originOf(*Part) != Origin::Library)
          for (const FieldDecl *Field : Part->fields())
            Parts.push_back(Field->getType());
      }
      append_range(Parts, typeArguments(Each));
      return false;
    });
    return States;
  });
}

static bool restores(QualType Type, const State &Which, Model &M) {
  return any_of(restoredBy(Type, M),
                [&](const State &Each) { return Each.mayBe(Which); });
}

/// A guard of "any variable" that is given names guards those.
static void addGuard(const Node &Declaration, const State &Which,
                     std::vector<StateGuard> &Guards) {
  const size_t Before = Guards.size();
  if (Which.Family && Which.Name.empty())
    for (const Node &N : Declaration.all()) {
      const ValueDecl *Object = variableOf(N.Code);
      if (isNamed(Object, Which.Family->Objects))
        Guards.push_back(
            {{Which.Family, qualifiedName(*Object)}, &Declaration});
      else if (const std::optional<StringRef> Text = stringOf(N.expr());
               Text && !Which.Family->Inherited.empty())
        Guards.push_back({{Which.Family, Text->str()}, &Declaration});
    }
  if (Guards.size() == Before)
    Guards.push_back({Which, &Declaration});
}

ArrayRef<StateGuard> guardsIn(const Function &F) {
  return F.unit().onceUnlessRecursive(&F, [&] {
    std::vector<StateGuard> Guards;
    for (const Node *N : F.find<DeclStmt>())
      for (const Decl *D : N->as<DeclStmt>()->decls()) {
        const auto *Variable = dyn_cast<VarDecl>(D);
        if (!Variable || !Variable->hasLocalStorage())
          continue;
        for (const State &Which :
             restoredBy(Variable->getType().getNonReferenceType(), modelOf(F)))
          addGuard(*N, Which, Guards);
        if (const auto *Cleanup = Variable->getAttr<CleanupAttr>())
          does(*Cleanup->getFunctionDecl(), modelOf(F),
               [&](const StateUse &Use) {
                 if (Use.changes())
                   Guards.push_back({Use.Which, N});
                 return false;
               });
      }
    return Guards;
  });
}

bool isGuarded(const Node &At, const State &Which) {
  const std::optional<Call> Called = callOf(At.Code);
  if (const Expr *Object = Called ? asWritten(Called->Object) : nullptr;
      Object && !isa<CXXThisExpr>(Object) &&
      restores(QualType(Object->getType()->getPointeeOrArrayElementType(), 0),
               Which, modelOf(At)))
    return true;
  return any_of(guardsIn(*At.Owner), [&](const StateGuard &Guard) {
    return Guard.Declaration <= &At &&
           Guard.Declaration->Parent->contains(At) && Guard.Which.mayBe(Which);
  });
}

static bool isForSuite(const Function &F) {
  return F.Runs == Duty::SuiteSetUp || F.Runs == Duty::SuiteTearDown;
}

/// The methods and initialisers with the duty \p Runs in \p Class, its bases
/// and its heirs.
static ArrayRef<const DeclaratorDecl *> relativesOf(const CXXRecordDecl &Class,
                                                    Duty Runs, Model &M) {
  const auto &OfHeirs = M.once(Runs, [&] {
    DenseMap<const CXXRecordDecl *, SmallVector<const DeclaratorDecl *, 1>> All;
    for (const Function &F : M.functions())
      if (F.Runs == Runs)
        for (const CXXRecordDecl *Base : withBases(F.parentClass()))
          All[Base].push_back(&F.declaration());
    return All;
  });
  return M.once(&Class, Runs, [&] {
    SmallVector<const DeclaratorDecl *, 1> Found = OfHeirs.lookup(&Class);
    for (const CXXRecordDecl *Base : withBases(&Class))
      for (const Decl *Member : Base->decls())
        if (isa<CXXMethodDecl, FieldDecl>(Member) &&
            dutyOf(*cast<DeclaratorDecl>(Member), M.files()) == Runs)
          Found.push_back(cast<DeclaratorDecl>(Member));
    return Found;
  });
}

/// The free functions that no test calls. A runner may call them in pairs,
/// around a test or by themselves.
static ArrayRef<const DeclaratorDecl *> entryPointsOf(Model &M) {
  return M.once(&M, [&] {
    std::vector<const DeclaratorDecl *> Found;
    for (const Function &F : M.functions())
      if (!F.AsTest && !F.parentClass() && F.Runs != Duty::Main &&
          F.Runs != Duty::StaticInitialiser &&
          all_of(M.mentionsOf(F), [](const Node *Mention) {
            return !isCallee(*Mention) ||
                   (Mention->Owner->IsTestCode && !Mention->Owner->AsTest &&
                    !Mention->Owner->parentClass());
          }))
        Found.push_back(&F.declaration());
    return Found;
  });
}

/// Whether \p Wanted accepts something that is done before \p F, or after it.
static bool partnerDoes(const Function &F, bool After, UseTest Wanted) {
  Model &M = modelOf(F);
  const auto AnyOf = [&](const auto &Partners) {
    return any_of(Partners, [&](const DeclaratorDecl *D) {
      return M.functionOf(*D) != &F && does(*D, M, Wanted);
    });
  };
  if (F.AsTest && AnyOf(After ? F.AsTest->TearDowns : F.AsTest->SetUps))
    return true;
  if (const CXXRecordDecl *Class = F.parentClass()) {
    if (isForSuite(F))
      return AnyOf(relativesOf(
          *Class, After ? Duty::SuiteTearDown : Duty::SuiteSetUp, M));
    return AnyOf(
               relativesOf(*Class, After ? Duty::TearDown : Duty::SetUp, M)) ||
           (!After && AnyOf(relativesOf(*Class, Duty::SuiteSetUp, M)));
  }
  const bool HasOwnRunner =
      F.AsTest ? F.AsTest->IsByName
               : F.Runs != Duty::Main && F.Runs != Duty::StaticInitialiser &&
                     none_of(M.mentionsOf(F), [](const Node *Mention) {
                       return isCallee(*Mention) && Mention->Owner->AsTest;
                     });
  return (HasOwnRunner || (F.AsTest && !After)) &&
         any_of(entryPointsOf(M), [&](const DeclaratorDecl *D) {
           const Function &Other = *M.functionOf(*D);
           return &Other != &F &&
                  (HasOwnRunner || Other.Runs != Duty::Helper) &&
                  !(After ? Other.Runs == Duty::SetUp : closes(Other)) &&
                  does(*D, M, Wanted);
         });
}

bool mayBeSaved(const Node &At, const State &Which) {
  const Function &F = *At.Owner;
  const auto Saves = [&](const StateUse &Use) {
    return Use.Is == StateAction::Save && !Use.IsLate &&
           Use.Which.mayBe(Which) &&
           (!Use.At || Use.IsInCallee || !Use.Holders.empty() ||
            !isDiscarded(*Use.At));
  };
  return any_of(within(stateUsesIn(F), {&F.root(), At.End}), Saves) ||
         partnerDoes(F, /*After=*/false, Saves);
}

bool isUndoneByPartner(const Node &At, const State &Which) {
  const Function &F = *At.Owner;
  Model &M = modelOf(F);
  // To set it again at the end is part of the defect at the start.
  if (closes(F) && partnerDoes(F, /*After=*/false, [&](const StateUse &Use) {
        return Use.Is == StateAction::Set && Use.Which == Which;
      }))
    return true;
  for (const CXXRecordDecl *Part : withBases(F.parentClass()))
    if (isNamed(Part, Which.Family->Guards) ||
        any_of(Part->decls(), [&](const Decl *Member) {
          return (isForSuite(F) ? isa<VarDecl>(Member)
                                : isa<FieldDecl>(Member)) &&
                 restores(cast<ValueDecl>(Member)->getType(), Which, M);
        }))
      return true;
  const bool IsSaved = mayBeSaved(At, Which);
  return (F.AsTest && F.AsTest->HasUnknownFixture &&
          (IsSaved || !F.AsTest->IsByName)) ||
         partnerDoes(F, /*After=*/true, [&](const StateUse &Use) {
           return Use.undoes() && Use.Which.mayBe(Which) &&
                  (IsSaved || !Use.IsGuess) &&
                  (Use.Holders.empty() || !isLocal(Use.Holders.front()));
         });
}

bool isPreparedBy(const Function &F, const State &Which) {
  const auto Changes = [&](const StateUse &Use) {
    return Use.changes() && Use.Which == Which;
  };
  return any_of(stateUsesIn(F), Changes) ||
         partnerDoes(F, /*After=*/false, Changes);
}

} // namespace vacuity
