#include "lib/analysis/unrestored-seed/GeneratorUses.h"

#include "lib/model/facts/Values.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

using Kind = GeneratorUse::Kind;

/// The process-wide generator that \p E is, as an object.
static std::optional<Generator> generatorOf(const Expr *E, const Function &F) {
  E = asWritten(E);
  const GeneratorTable &Table = generatorTable();
  const ValueDecl *Variable = variableOf(E);
  if (isLocal(Variable) && Variable->getType()->isLValueReferenceType() &&
      F.initialiserOf(Variable)) {
    E = asWritten(F.initialiserOf(Variable)->expr());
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
  GeneratorUse Use = {Kind::Save, Which, &At, fateOf(At).Holders, {}};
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
      Uses.push_back({Kind::Restore, Which, &N, {State}, Called.Arguments});
    else if (isNamed(Called.Callee, Family.Seeds))
      Uses.push_back({Kind::Seed, Which, &N, {}, Called.Arguments});
  }
  if (isNamed(Called.Callee, N.model().options().SeedFunctions))
    Uses.push_back({Kind::Seed, {}, &N, {}, Called.Arguments});
  else if (isNamed(Called.Callee, N.model().options().RestoreFunctions))
    Uses.push_back({Kind::Restore, {}, &N, {}, {}});
}

/// What is done to the generator object that \p Object names.
static void addObjectUse(const Node &Object, const Generator &Which,
                         std::vector<GeneratorUse> &Uses) {
  const Node *Whole = &Object;
  const auto *Member = Object.Parent->as<MemberExpr>();
  if (Member && isa<FieldDecl>(Member->getMemberDecl()))
    Whole = Object.Parent;
  const Node &Outer = *Whole->Parent;
  const std::optional<Binary> Op = binaryOf(Outer.Code);
  const std::optional<Call> Called = callOf(Outer.Code);
  const bool IsFirst = Whole == &Outer + 1;

  if (Member && Whole == &Object) {
    const std::optional<Call> Method = callOf(Outer.Parent->Code);
    if (Method && generatorTable().SeedMethods.contains(
                      identifierOf(Member->getMemberDecl())))
      Uses.push_back({Kind::Seed, Which, Outer.Parent, {}, Method->Arguments});
  } else if (Op && Op->Operator == BO_Assign && IsFirst) {
    const std::optional<Call> Made = callOf(withoutCasts(Op->Right));
    if (isa<CXXConstructExpr>(withoutCasts(Op->Right)))
      Uses.push_back({Kind::Seed, Which, &Outer, {}, Made->Arguments});
    else
      Uses.push_back({Kind::Restore, Which, &Outer, {rootOf(Op->Right)}, {}});
  } else if ((Op && Op->Operator == BO_Shr) ||
             (Called && Called->Callee &&
              generatorTable().Exchanges.contains(
                  identifierOf(Called->Callee)))) {
    Uses.push_back({Kind::Save, Which, &Outer, {}, {}});
    Uses.push_back({Kind::Restore, Which, &Outer, {}, {}});
  } else if (Op ||
             (Whole->Initialises &&
              !Whole->Initialises->getType()->isReferenceType()) ||
             Outer.as<CXXConstructExpr>() || Outer.as<ReturnStmt>()) {
    Uses.push_back(save(*Whole, Which));
    if (Op && Op->Operator == BO_Shl)
      Uses.back().State.push_back(rootOf(Op->Left));
  }
}

const std::vector<GeneratorUse> &
GeneratorUses::candidatesIn(const Function &F) {
  const auto [Known, IsNew] = Candidates.try_emplace(&F);
  if (!IsNew)
    return Known->second;
  for (const Node &N : F.root().all()) {
    if (!N.expr() || N.IsDead)
      continue;
    if (const std::optional<Call> Called = callOf(N.Code))
      addCall(N, *Called, Known->second);
    if (const std::optional<Generator> Which = generatorOf(N.expr(), F))
      addObjectUse(N, *Which, Known->second);
  }
  return Known->second;
}

/// Whether what a would-be restore reads can be a state that was saved.
bool GeneratorUses::mayHoldState(const GeneratorUse &Use) {
  if (Use.State.empty())
    return true;
  const ValueDecl *State = Use.State.front();
  const auto SavesInto = [&](const Function &F) {
    return any_of(candidatesIn(F), [&](const GeneratorUse &Other) {
      return Other.Is == Kind::Save && Other.Which == Use.Which &&
             is_contained(Other.State, State);
    });
  };
  if (!State || isa<ParmVarDecl>(State) || SavesInto(*Use.At->Owner))
    return true;
  if (!isLocal(State))
    return isa<FieldDecl>(State) || Whole.anyFunction(SavesInto);
  // A helper may have saved it.
  const Node *Value = lastValueOf(State, *Use.At);
  const FunctionDecl *Maker =
      Value ? calleeOf(withoutCasts(Value->expr())) : nullptr;
  return Maker && Whole.sources().originOf(*Maker) != Origin::Library;
}

ArrayRef<GeneratorUse> GeneratorUses::in(const Function &F) {
  const auto [Known, IsNew] = Settled.try_emplace(&F);
  if (!IsNew)
    return Known->second;
  for (GeneratorUse Use : candidatesIn(F)) {
    if (Use.Is == Kind::Restore && !mayHoldState(Use)) {
      const FunctionDecl *Callee = calleeOf(Use.At->Code);
      if (Use.Which.Family && isNamed(Callee, Use.Which.Family->Restores) &&
          !isNamed(Callee, Use.Which.Family->Seeds))
        continue;
      Use.Is = Kind::Seed;
      if (const std::optional<Call> Called = callOf(Use.At->Code))
        Use.Arguments = Called->Arguments;
    }
    Known->second.push_back(std::move(Use));
  }
  return Known->second;
}

} // namespace vacuity
