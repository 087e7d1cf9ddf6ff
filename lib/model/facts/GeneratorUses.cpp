#include "lib/model/facts/GeneratorUses.h"

#include "lib/model/facts/Model.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// The process-wide generator that \p E is, as an object.
static std::optional<Generator> generatorOf(const Expr *E, const Function &F) {
  E = asWritten(E);
  const GeneratorTable &Table = generatorTable();
  const ValueDecl *Variable = variableOf(E);
  if (const Node *Initial = F.declarationOf(Variable);
      Initial && Initial->expr() &&
      Variable->getType()->isLValueReferenceType() && isLocal(Variable)) {
    E = asWritten(Initial->expr());
    Variable = variableOf(E);
  }
  if (!E || !E->isLValue())
    return std::nullopt;
  const std::optional<Call> Called = callOf(E);
  for (const GeneratorFamily &Family : Table.Families)
    if (Called && isNamed(Called->Callee, Family.Accessor))
      return Generator{&Family, nullptr};
  if (!isNamed(classOf(E->getType()), Table.Engines) ||
      E->getType().isConstQualified())
    return std::nullopt;

  if (Called && Called->Callee && !Called->Object && Called->Arguments.empty())
    return Generator{nullptr, Called->Callee->getCanonicalDecl()};
  const ValueDecl *Engine = Variable;
  if (const auto *Member = dyn_cast<MemberExpr>(E);
      Member && !Member->isArrow() && !Variable) {
    Engine = Member->getMemberDecl();
    Variable = variableOf(asWritten(Member->getBase()));
  }
  const auto *Global = dyn_cast_or_null<VarDecl>(Variable);
  if (Global && Global->hasGlobalStorage())
    return Generator{nullptr, Engine};
  return std::nullopt;
}

static GeneratorUse save(const Node &At, const Generator &Which) {
  GeneratorUse Use = {
      GeneratorUse::Kind::Save, Which, &At, fateOf(At).Holders, {}};
  if (Which.Family && Which.Family->NeedsCopy)
    erase_if(Use.State, [](const ValueDecl *Holder) {
      return Holder->getType()->isPointerType();
    });
  return Use;
}

static void addCall(const Node &N, const Call &Called,
                    std::vector<GeneratorUse> &Uses) {
  const ValueDecl *State =
      Called.Arguments.empty() ? nullptr : rootOf(Called.Arguments.front());
  for (const GeneratorFamily &Family : generatorTable().Families) {
    const Generator Which = {&Family, nullptr};
    if (isNamed(Called.Callee, Family.Saves))
      Uses.push_back(save(N, Which));
    if (isNamed(Called.Callee, Family.Restores))
      Uses.push_back(
          {GeneratorUse::Kind::Restore, Which, &N, {State}, Called.Arguments});
    else if (isNamed(Called.Callee, Family.Seeds))
      Uses.push_back(
          {GeneratorUse::Kind::Seed, Which, &N, {}, Called.Arguments});
  }
  if (isNamed(Called.Callee, N.unit().options().SeedFunctions))
    Uses.push_back({GeneratorUse::Kind::Seed, {}, &N, {}, Called.Arguments});
  else if (isNamed(Called.Callee, N.unit().options().RestoreFunctions))
    Uses.push_back({GeneratorUse::Kind::Restore, {}, &N, {}, {}});
}

/// What is done to the generator object that \p Object names.
static void addObjectUse(const Node &Object, const Generator &Which,
                         std::vector<GeneratorUse> &Uses) {
  const Node *Part = &Object;
  const auto *Member = Object.Parent->as<MemberExpr>();
  if (Member && isa<FieldDecl>(Member->getMemberDecl()))
    Part = Object.Parent;
  const Node &Outer = *Part->Parent;
  const std::optional<Binary> Op = binaryOf(Outer.Code);
  const std::optional<Call> Called = callOf(Outer.Code);
  const bool IsFirst = Part == Outer.firstChild();

  if (Member && Part == &Object) {
    const std::optional<Call> Method = callOf(Outer.Parent->Code);
    if (Method && generatorTable().SeedMethods.contains(
                      identifierOf(Member->getMemberDecl())))
      Uses.push_back({GeneratorUse::Kind::Seed,
                      Which,
                      Outer.Parent,
                      {},
                      Method->Arguments});
  } else if (Op && Op->Operator == BO_Assign && IsFirst) {
    const std::optional<Call> Made = callOf(withoutCasts(Op->Right));
    if (isa<CXXConstructExpr>(withoutCasts(Op->Right)))
      Uses.push_back(
          {GeneratorUse::Kind::Seed, Which, &Outer, {}, Made->Arguments});
    else
      Uses.push_back({GeneratorUse::Kind::Restore,
                      Which,
                      &Outer,
                      {rootOf(Op->Right)},
                      {}});
  } else if ((Op && Op->Operator == BO_Shr) ||
             (Called && Called->Callee &&
              generatorTable().Exchanges.contains(
                  identifierOf(Called->Callee)))) {
    Uses.push_back({GeneratorUse::Kind::Save, Which, &Outer, {}, {}});
    Uses.push_back({GeneratorUse::Kind::Restore, Which, &Outer, {}, {}});
  } else if (Op ||
             (Part->Initialises &&
              !Part->Initialises->getType()->isReferenceType()) ||
             Outer.as<CXXConstructExpr>() || Outer.as<ReturnStmt>()) {
    Uses.push_back(save(*Part, Which));
    if (Op && Op->Operator == BO_Shl)
      Uses.back().State.push_back(rootOf(Op->Left));
  }
}

/// Every call that can restore counts as a restore here.
static std::vector<GeneratorUse> candidatesIn(const Function &F) {
  std::vector<GeneratorUse> Uses;
  for (const Node &N : F.root().all()) {
    if (!N.expr() || N.IsDead)
      continue;
    if (const std::optional<Call> Called = callOf(N.Code))
      addCall(N, *Called, Uses);
    if (const std::optional<Generator> Which = generatorOf(N.expr(), F))
      addObjectUse(N, *Which, Uses);
  }
  return Uses;
}

/// Whether what a would-be restore reads can be a state that was saved.
static bool readsSavedState(const GeneratorUse &Restore,
                            ArrayRef<GeneratorUse> Neighbours) {
  if (Restore.State.empty())
    return true;
  const ValueDecl *State = Restore.State.front();
  const auto Saves = [&](const GeneratorUse &Use) {
    return Use.Is == GeneratorUse::Kind::Save && Use.Which == Restore.Which &&
           is_contained(Use.State, State);
  };
  if (!State || isa<ParmVarDecl, FieldDecl>(State) || any_of(Neighbours, Saves))
    return true;
  if (!isLocal(State))
    return any_of(modelOf(*Restore.At).functions(), [&](const Function &F) {
      return !F.mentionsOf(State).empty() && any_of(candidatesIn(F), Saves);
    });
  // A helper may have saved it.
  return any_of(Restore.At->all(), [&](const Node &N) {
    return variableOf(N.Code) == State &&
           any_of(sourcesOf(N), [](const ValueSource &Source) {
             return Source.At &&
                    Source.maker().has(Maker::Helper, Maker::Constructor,
                                       Maker::Subject, Maker::Unknown);
           });
  });
}

std::vector<GeneratorUse> findGeneratorUses(const Function &F) {
  const std::vector<GeneratorUse> Candidates = candidatesIn(F);
  std::vector<GeneratorUse> Uses;
  for (GeneratorUse Use : Candidates) {
    if (Use.Is == GeneratorUse::Kind::Restore &&
        !readsSavedState(Use, Candidates)) {
      const FunctionDecl *Callee = calleeOf(Use.At->Code);
      if (Use.Which.Family && isNamed(Callee, Use.Which.Family->Restores) &&
          !isNamed(Callee, Use.Which.Family->Seeds))
        continue;
      Use.Is = GeneratorUse::Kind::Seed;
      if (const std::optional<Call> Called = callOf(Use.At->Code))
        Use.Arguments = Called->Arguments;
    }
    Uses.push_back(std::move(Use));
  }
  return Uses;
}

} // namespace vacuity
