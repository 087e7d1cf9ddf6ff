#include "lib/model/facts/CalleeSummary.h"

#include "lib/catalog/Errors.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/facts/Model.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

CalleeSummary::CalleeSummary(const FunctionDecl *D, Model &M)
    : Here(D ? M.functionOf(*D) : nullptr), Elsewhere(M.summaryElsewhere(D)) {}

CalleeSummary::CalleeSummary(const Node &Call)
    : CalleeSummary(calleeOf(Call.Code), modelOf(Call)) {}

EffectSet CalleeSummary::effects() const {
  return Here ? effectsOf(*Here)
              : EffectSet(EffectSet::ofBits(Elsewhere->Effects));
}

static Makers makersOfResult(const Function &F) {
  Makers Found;
  unsigned Returns = 0;
  for (const Node *Return : F.find<ReturnStmt>())
    if (Return->Scope == &F.root()) {
      ++Returns;
      Found.add(makersOf(*Return));
    }
  // Any branch may choose between several.
  if (Returns > 1)
    for (const Node &N : F.root().all())
      if (const Node *Condition = F.nodeOf(N.condition()))
        Found.add(makersOf(*Condition));
  const auto *Method = dyn_cast<CXXMethodDecl>(&F.declaration());
  if (Returns != 1)
    Found.add(Maker::Test);
  if ((Method && (Method->isVirtual() || isa<CXXConstructorDecl>(Method))) ||
      (Returns > 1 && !F.find<CXXTryStmt>().empty()))
    Found.add(Maker::Unknown);
  return Found;
}

Makers CalleeSummary::result() const {
  if (!Here)
    return Makers::ofBits(Elsewhere->Result);
  if (Here->IsBroken)
    return Maker::Unknown;
  return Here->unit().onceUnlessRecursive(
      Here, [&] { return makersOfResult(*Here); }, Maker::Unknown);
}

bool CalleeSummary::judges(unsigned Index) const {
  if (!Here)
    return Index >= Elsewhere->Judged.size() || Elsewhere->Judged[Index];
  const auto &D = cast<FunctionDecl>(Here->declaration());
  const auto *Method = dyn_cast<CXXMethodDecl>(&D);
  if (Index >= D.getNumParams() || D.isTemplated() ||
      (Method && Method->isVirtual()) || effects().has(Effect::CompiledOut) ||
      Here->root().hasDirective() || Here->IsBroken)
    return true;
  const ParmVarDecl *Parameter = D.getParamDecl(Index);
  const auto IsJudged = [](const Node *Use) {
    const Fate Later = fateOf(*Use);
    return !Later.Assertions.empty() || !Later.Branches.empty() ||
           Later.Escapes;
  };
  return Here->unit().onceUnlessRecursive(
      Parameter, [&] { return any_of(Here->mentionsOf(Parameter), IsJudged); },
      /*Meanwhile=*/true);
}

bool CalleeSummary::alwaysFails() const {
  return Here ? Here->IsTestCode && effects().canFail() &&
                    failsOnEveryPath(*Here)
              : Elsewhere->AlwaysFails;
}

bool CalleeSummary::failsByResult() const {
  return Here ? vacuity::failsByResult(*Here) ||
                    (Here->AsTest && returnsVerdict(*Here))
              : Elsewhere->FailsByResult;
}

namespace {

/// The errors that one function makes, and the calls whose errors it passes on.
struct OwnErrors {
  std::set<std::string> Names;
  SmallVector<const FunctionDecl *> Callees;
};

} // namespace

static OwnErrors thrownIn(const Function &F) {
  OwnErrors Own;
  for (const Node &N : F.root().all()) {
    const auto *Throw = N.as<CXXThrowExpr>();
    const auto IsGuarding = [&](const Node &Above) {
      return Above.as<CXXTryStmt>() && Above.firstChild()->contains(N);
    };
    if (N.IsDead || !F.ast().getLangOpts().CPlusPlus || !mayThrow(N) ||
        (!F.find<CXXTryStmt>().empty() && N.findAbove(IsGuarding)))
      continue;
    if (const FunctionDecl *Callee = calleeOf(N.Code))
      Own.Callees.push_back(Callee);
    else if (Throw && Throw->getSubExpr())
      if (const CXXRecordDecl *Class = classOf(Throw->getSubExpr()->getType()))
        Own.Names.insert(qualifiedName(*Class));
  }
  return Own;
}

static OwnErrors returnedIn(const Function &F) {
  OwnErrors Own;
  for (const Node *Return : F.find<ReturnStmt>()) {
    if (Return->Scope != &F.root() || !Return->firstChild())
      continue;
    for (const ValueSource &Source : sourcesOf(*Return->firstChild())) {
      if (Source.How != Definition::Kind::Assignment)
        continue;
      const Expr *Value = Source.At->expr();
      const auto *Factory = dyn_cast_or_null<CXXMethodDecl>(calleeOf(Value));
      StringRef Name;
      if (Factory && Factory->isStatic() &&
          classOf(Value->getType()) == Factory->getParent())
        Name = identifierOf(Factory);
      else if (calleeOf(Value))
        Own.Callees.push_back(calleeOf(Value));
      else if (constantOf(Value, F.ast()).value_or(0) != 0)
        Name = Source.At->text();
      if (Name != Name.lower() && !namesSuccess(Name))
        Own.Names.insert(Name.str());
    }
  }
  return Own;
}

static std::set<std::string>
errorsOf(const FunctionDecl &D, Model &M, OwnErrors (*Read)(const Function &),
         std::set<std::string> FunctionSummary::*Summed) {
  std::set<std::string> Errors;
  SmallSetVector<const FunctionDecl *, 8> Reached;
  Reached.insert(&D);
  for (size_t I = 0; I < Reached.size(); ++I) {
    if (const Function *F = M.functionOf(*Reached[I])) {
      const OwnErrors &Own = M.once(F, Read, [&] { return Read(*F); });
      Errors.insert(Own.Names.begin(), Own.Names.end());
      Reached.insert(Own.Callees.begin(), Own.Callees.end());
      continue;
    }
    const FunctionSummary *Known = M.summaryElsewhere(Reached[I]);
    if (Known || (Known = M.summaryOfSubject(*Reached[I])))
      Errors.insert((Known->*Summed).begin(), (Known->*Summed).end());
  }
  return Errors;
}

std::set<std::string> errorsThrownBy(const FunctionDecl &D, Model &M) {
  return errorsOf(D, M, thrownIn, &FunctionSummary::Thrown);
}

std::set<std::string> errorsReturnedBy(const FunctionDecl &D, Model &M) {
  return errorsOf(D, M, returnedIn, &FunctionSummary::Returned);
}

FunctionSummary summarise(const Function &F) {
  Model &M = modelOf(F);
  const auto &D = cast<FunctionDecl>(F.declaration());
  const CalleeSummary Own(&D, M);
  FunctionSummary S;
  if (F.IsTestCode)
    S = summariseBehaviour(D, M);
  S.Thrown = errorsThrownBy(D, M);
  if (!F.IsTestCode) {
    S.IsSubject = true;
    S.Returned = errorsReturnedBy(D, M);
    return S;
  }
  S.Result = Own.result().bits();
  S.AlwaysFails = Own.alwaysFails();
  S.FailsByResult = Own.failsByResult();
  for (unsigned I = 0; I < D.getNumParams(); ++I)
    S.Judged.push_back(Own.judges(I));
  EffectSet Effects = Own.effects();
  // Whoever calls it is linked with the fakes beside it.
  Effects.add(effectsOfStandIns(M));
  if (!Effects.canFail() && !S.Does.ByResult &&
      (S.Does.CanFail || S.Does.CountsFailure))
    Effects.add(Effect::Asserts);
  // One that is named for failing may record that in a way of its own.
  if (!F.ExceededLimit.empty() || Effects.has(Effect::CallsReplaceable) ||
      (!Effects.canFail() && Effects.has(Effect::WritesState) &&
       namesFailure(identifierOf(&D))))
    Effects.add(Effect::Unknown);
  S.Effects = Effects.bits();
  return S;
}

} // namespace vacuity
