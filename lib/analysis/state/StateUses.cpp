#include "lib/analysis/state/StateUses.h"

#include "lib/analysis/state/StateEffects.h"
#include "lib/analysis/state/StateNames.h"
#include "lib/catalog/Errors.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

ArrayRef<StateUse> within(ArrayRef<StateUse> Uses, ArrayRef<Node> Code) {
  const auto From = [&](const Node *Place) {
    return partition_point(Uses,
                           [&](const StateUse &Use) { return Use.At < Place; });
  };
  return {From(Code.begin()), From(Code.end())};
}

static const StateFamily *family(unsigned Index) {
  return &stateTable().Families[Index];
}

/// Tells \p Use which state \p E names. False if that is none of its family's.
static bool name(StateUse &Use, const Expr *E) {
  const Function &F = *Use.At->Owner;
  const StateFamily &Family = *Use.Which.Family;
  if (Family.Naming == NamedBy::Object) {
    const std::optional<StateName> Object = objectNamedBy(E, F);
    if (Object && Use.Which.Name.empty())
      Use.Which.Name = Object->Name;
    Use.NameFrom = Object ? Object->From : Use.NameFrom;
    return Object && (Family.Objects.empty() || Use.Which.Name.empty() ||
                      Family.Objects.contains(Use.Which.Name));
  }
  if (Family.Naming == NamedBy::Nothing || !E)
    return Family.Naming == NamedBy::Nothing;
  if (const std::optional<StringRef> Text = fixedTextOf(E, F))
    Use.Which.Name = Text->split('=').first.str();
  else if (constantOf(E, F.ast()) && !variableOf(withoutCasts(E)))
    Use.Which.Name = textOf(E->getSourceRange(), F.ast()).str();
  else
    Use.NameFrom = parameterIn(E, F);
  return true;
}

namespace {

class UseFinder {
public:
  explicit UseFinder(const Function &F) : F(F) {}

  std::vector<StateUse> run() {
    for (const Node &N : F.root().all()) {
      if (!N.expr() || N.IsDead)
        continue;
      if (const std::optional<Call> Called = callOf(N.Code);
          Called && Called->Callee)
        addCall(N, *Called);
      else if (const auto *Named =
                   dyn_cast_or_null<FunctionDecl>(declarationNamedBy(N.Code));
               Named && !isCallee(N))
        addEffects(N, *Named, {});
      addObject(N);
    }
    sort(Uses, [](const StateUse &A, const StateUse &B) {
      return std::tie(A.At, A.Is, A.Which.Family, A.Which.Name) <
             std::tie(B.At, B.Is, B.Which.Family, B.Which.Name);
    });
    return std::move(Uses);
  }

private:
  StateUse &add(StateUse Use, StateAction Is, const Expr *Value = nullptr) {
    Use.Is = Is;
    Use.Value = Value;
    if (Is == StateAction::Save)
      Use.Holders = fateOf(*Use.At).Holders;
    return Uses.emplace_back(std::move(Use));
  }
  void addCall(const Node &N, const Call &Called);
  void addListed(const Node &N, const Call &Called, const StateFamily &Family);
  void addSetter(const Node &N, const Call &Called);
  void addEffects(const Node &N, const FunctionDecl &D, const Call &Called);
  void addObject(const Node &N);
  void addOperation(const Node &Object, StateUse Use);

  const Function &F;
  std::vector<StateUse> Uses;
};

} // namespace

/// The argument of \p Called that has the new state. Null if it only asks.
static const Expr *valueOf(const Call &Called, const StateFamily &Family,
                           ASTContext &AST) {
  if (Called.Arguments.empty())
    return nullptr;
  const Expr *Value = Called.Arguments.take_front(Family.ValueAt + 1).back();
  const bool Asks =
      (isNamed(Called.Callee, Family.AsksWithNull) && isNull(Value, AST)) ||
      isNamed(classOf(Value->getType()), errorTable().TrueOnFailure);
  return Asks ? nullptr : Value;
}

static void addOutputs(const Call &Called, StateUse &Save) {
  for (unsigned I = 0; I < Called.Arguments.size(); ++I)
    if (const ValueDecl *Filled = rootOf(Called.Arguments[I]);
        Filled && Called.canWrite(I))
      Save.Holders.push_back(Filled);
}

void UseFinder::addListed(const Node &N, const Call &Called,
                          const StateFamily &Family) {
  const auto IsIn = [&](const NameSet &Calls) {
    return isNamed(Called.Callee, Calls);
  };
  const bool Sets = IsIn(Family.Sets);
  const bool Restores = IsIn(Family.Restores);
  // A constructor that is given nothing copies the global state.
  const bool Saves = IsIn(Family.Saves) &&
                     (!N.as<CXXConstructExpr>() || Called.Arguments.empty());
  StateUse Use = {StateAction::Read, {&Family, ""}, &N};
  if (!(Sets || Restores || Saves || IsIn(Family.Resets) ||
        IsIn(Family.Reads)) ||
      !name(Use, Called.Object || Called.Arguments.empty()
                     ? Called.Object
                     : Called.Arguments.front()))
    return;

  const Expr *Value = valueOf(Called, Family, F.ast());
  if (Saves) {
    StateUse &Save = add(Use, StateAction::Save);
    Save.IsLate = Value && IsIn(Family.ReturnsNew);
    if (Family.NeedsCopy)
      erase_if(Save.Holders, [](const ValueDecl *Holder) {
        return Holder->getType()->isPointerType();
      });
    if (IsIn(Family.SavesToArgument))
      addOutputs(Called, Save);
  }
  if (IsIn(Family.Reads))
    add(Use, StateAction::Read);
  if (IsIn(Family.Resets))
    add(Use, StateAction::Reset);
  else if (Sets && (Value || !Restores))
    add(Use, StateAction::Set, Value).MayRestore = Restores;
  else if (Restores && Value)
    add(Use, StateAction::Restore, Value);
}

/// `set_level(3)` and `level()` or `get_level()` are about one setting.
void UseFinder::addSetter(const Node &N, const Call &Called) {
  const bool IsSaved = N.Initialises || (binaryOf(N.Parent->Code) &&
                                         &N != N.Parent->firstChild());
  StringRef Name = identifierOf(Called.Callee);
  const bool Sets =
      Called.Arguments.size() == 1 && Name.consume_front_insensitive("set");
  if (!F.IsTestCode || Name.empty() || !callsSubject(N) ||
      !(Sets || (IsSaved && Called.Arguments.empty())))
    return;
  StateUse Use = {
      StateAction::Set, {family(StateTable::Setting), plainName(Name)}, &N};
  if (Called.Object &&
      (!name(Use, Called.Object) || Use.NameFrom != StateEffect::NoParameter ||
       objectNamedBy(Called.Object, F)->Name.empty()))
    return;
  if (IsSaved)
    add(Use, StateAction::Save);
  if (Sets)
    add(Use, StateAction::Set, Called.Arguments.front()).MayRestore = true;
}

void UseFinder::addCall(const Node &N, const Call &Called) {
  const ModelOptions &Options = F.unit().options();
  const size_t Before = Uses.size();
  const StringRef Name = identifierOf(
      N.as<CXXConstructExpr>() ? classOf(N.expr()->getType())
                               : static_cast<const NamedDecl *>(Called.Callee));
  if (stateTable().Calls.contains(Name))
    for (const StateFamily &Family : stateTable().Families)
      addListed(N, Called, Family);

  const Expr *Last =
      Called.Arguments.empty() ? nullptr : Called.Arguments.back();
  StateUse Use = {
      StateAction::Set, {family(StateTable::ConfiguredSeed), ""}, &N};
  if (isNamed(Called.Callee, Options.SeedFunctions)) {
    add(Use, StateAction::Set, Last ? Called.Arguments.front() : nullptr);
  } else if (isNamed(Called.Callee, Options.RestoreFunctions)) {
    add(Use, StateAction::Reset);
  } else if (isNamed(Called.Callee, Options.StateFunctions)) {
    Use.Which = {family(StateTable::ConfiguredState),
                 qualifiedName(*Called.Callee)};
    add(Use, StateAction::Save);
    add(Use, StateAction::Set, Last).MayRestore = Last != nullptr;
  } else if (Uses.size() == Before) {
    addEffects(N, *Called.Callee, Called);
    addSetter(N, Called);
  }
}

/// \p Called is empty for a function that is only handed on.
void UseFinder::addEffects(const Node &N, const FunctionDecl &D,
                           const Call &Called) {
  const auto Argument = [&](int Index) -> const Expr * {
    if (Index == StateEffect::Object)
      return Called.Object;
    return Index >= 0 && size_t(Index) < Called.Arguments.size()
               ? Called.Arguments[Index]
               : nullptr;
  };
  for (const StateEffect &Effect : stateEffectsOf(D, modelOf(F))) {
    StateUse Use = {Effect.Is, stateOf(Effect), &N};
    Use.IsInCallee = true;
    Use.IsGuess = Effect.IsGuess;
    Use.IsJudgedInCallee = Effect.IsJudged;
    Use.MayRestore = Effect.MayRestore && Argument(Effect.ValueFrom);
    const Expr *Naming = Argument(Effect.NameFrom);
    const bool IsNamed =
        Naming ? name(Use, Naming)
               : Effect.NameFrom == StateEffect::NoParameter ||
                     (Effect.Is != StateAction::Set && !Called.Callee);
    if (!IsNamed || (!Called.Callee && Effect.Is == StateAction::Set))
      continue;
    StateUse &Added = add(
        Use,
        // A default argument, or a default value, is the helper's to know.
        Effect.MayRestore && !Use.MayRestore ? StateAction::Reset : Effect.Is,
        Argument(Effect.ValueFrom));
    if (Effect.Is == StateAction::Save)
      addOutputs(Called, Added);
  }
}

/// The family of which \p N is a state by itself, as an engine is.
static const StateFamily *familyOfObject(const Node &N) {
  const StateTable &Table = stateTable();
  const FunctionDecl *Callee = calleeOf(N.Code);
  const ValueDecl *Named = declarationNamedBy(N.Code);
  if (!isa_and_nonnull<VarDecl, FieldDecl>(Named) &&
      !(Callee && N.as<CallExpr>() && Callee->param_empty() &&
        Callee->getIdentifier()))
    return nullptr;
  for (const StateFamily &Family : Table.Families)
    if (Callee && isNamed(Callee, Family.Accessor))
      return &Family;
  QualType Type = N.expr()->getType();
  const auto *Global = dyn_cast_or_null<VarDecl>(variableOf(N.Code));
  if (Type.isNull() || (Type.isConstQualified() && !Type->isPointerType()))
    return nullptr;
  if (Type->isPointerType())
    Type = Type->getPointeeType();
  const CXXRecordDecl *Class = classOf(Type);
  if (Class && N.unit().once(Class, [&] {
        return any_of(withBases(Class), [&](const CXXRecordDecl *Base) {
          return isNamed(Base, Table.Engines);
        });
      }))
    return family(StateTable::Engine);
  if (!Global || !Global->isFileVarDecl())
    return nullptr;
  if (isOwnGenerator(*Global, modelOf(N)))
    return family(StateTable::Engine);
  return N.Owner->IsTestCode &&
                 (N.files().originOf(*Global) == Origin::Subject ||
                  (N.files().originOf(*Global) == Origin::TestCode &&
                   !Global->hasDefinition()))
             ? family(StateTable::Setting)
             : nullptr;
}

void UseFinder::addObject(const Node &N) {
  StateUse Use = {StateAction::Read, {familyOfObject(N), ""}, &N};
  if (!Use.Which.Family || !name(Use, N.expr()))
    return;
  if (const ValueDecl *Variable = variableOf(N.Code);
      Variable && Use.Which.is(StateTable::Engine) &&
      isOwnGenerator(*Variable, modelOf(F)) && drawsFrom(*Variable, F))
    add(Use, StateAction::Read);
  else
    addOperation(N, Use);
}

/// What is done to the state that \p Object is.
void UseFinder::addOperation(const Node &Object, StateUse Use) {
  const Node *Part = &Object;
  const auto *Member = Object.Parent->as<MemberExpr>();
  const bool IsGenerator = Use.Which.Family->IsGenerator;
  if ((Member && isa<FieldDecl>(Member->getMemberDecl())) ||
      (IsGenerator && Object.Parent->as<ArraySubscriptExpr>())) {
    Part = Object.Parent;
    if (!IsGenerator)
      Use.Which.Name += "." + identifierOf(Member->getMemberDecl()).str();
  }
  const Node &Outer = *Part->Parent;
  const std::optional<Binary> Op = binaryOf(Outer.Code);
  const bool IsMethod = Member && Part == &Object;
  Use.At = IsMethod ? Outer.Parent : &Outer;
  const std::optional<Call> Called = callOf(Use.At->Code);
  const StringRef Callee = identifierOf(Called ? Called->Callee : nullptr);

  if (IsMethod && IsGenerator && stateTable().SeedMethods.contains(Callee)) {
    add(Use, StateAction::Set,
        Called->Arguments.empty() ? nullptr : Called->Arguments.front());
  } else if (Op && Op->Operator == BO_Assign && Part == Outer.firstChild()) {
    // A new engine is made from its seed.
    const auto *Made = dyn_cast<CXXConstructExpr>(withoutCasts(Op->Right));
    if (Made && IsGenerator)
      add(Use, StateAction::Set,
          callOf(Made)->Arguments.empty() ? nullptr : Made->getArg(0));
    else
      add(Use, StateAction::Set, Op->Right).MayRestore = true;
  } else if ((Op && Op->Operator == BO_Shr && Op->Overload) ||
             stateTable().Exchanges.contains(Callee)) {
    add(Use, StateAction::Save);
    add(Use, StateAction::Reset);
  } else if (!IsMethod &&
             ((Op && (Op->Operator == BO_Assign || Op->Overload)) ||
              (Part->Initialises &&
               !Part->Initialises->getType()->isReferenceType()) ||
              Outer.as<CXXConstructExpr>() ||
              (Outer.as<ReturnStmt>() && Outer.callable() &&
               !Outer.callable()->getReturnType()->isReferenceType()))) {
    Use.At = Part;
    StateUse &Save = add(Use, StateAction::Save);
    if (Op && Op->Operator == BO_Shl)
      Save.Holders.push_back(rootOf(Op->Left));
  } else if (IsGenerator && Called) {
    add(Use, StateAction::Read);
  }
}

ArrayRef<StateUse> rawStateUsesIn(const Function &F) {
  return F.unit().onceUnlessRecursive(&F, [&] { return UseFinder(F).run(); });
}

} // namespace vacuity
