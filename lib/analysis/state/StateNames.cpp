#include "lib/analysis/state/StateNames.h"

#include "lib/catalog/States.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// The value that \p Variable starts with, if \p F does not change it.
static const Expr *onlyValueOf(const ValueDecl *Variable, const Function &F) {
  const auto IsChanged = [](const Node &N) {
    const Access Use = accessOf(N);
    return Use.changesValue() && Use.Is != Access::Kind::PassOut;
  };
  if (!Variable || isa<ParmVarDecl>(Variable) ||
      (!Variable->getType()->isReferenceType() &&
       !F.mentionsOf(Variable, IsChanged).empty()))
    return nullptr;
  if (const Node *Initial = F.declarationOf(Variable))
    return Initial->expr();
  const auto *Global = dyn_cast<VarDecl>(Variable);
  return Global ? Global->getAnyInitializer() : nullptr;
}

static int indexOf(const ValueDecl *Variable, const Function &F) {
  const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(Variable);
  const bool HasCallers =
      F.Runs == Duty::Helper || isa<CXXConstructorDecl>(F.declaration());
  return Parameter && HasCallers &&
                 Parameter->getDeclContext() == F.declaration().getAsFunction()
             ? static_cast<int>(Parameter->getFunctionScopeIndex())
             : StateEffect::NoParameter;
}

static bool refersElsewhere(QualType Type) {
  return Type->isReferenceType() || Type->isPointerType();
}

std::optional<StateName> objectNamedBy(const Expr *E, const Function &F) {
  // The innermost member on the way names the object.
  std::string Name;
  SmallPtrSet<const Expr *, 4> Met;
  while ((E = withoutCasts(E)) && Met.insert(E).second) {
    const ValueDecl *Named = declarationNamedBy(E);
    const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
    const std::optional<Call> Called = callOf(E);
    if (Called && Called->Callee && Called->Arguments.empty() &&
        refersElsewhere(Called->Callee->getReturnType()))
      Named = Called->Callee;
    const bool IsLocal = Variable && Variable->hasLocalStorage();
    if (Name.empty() && Named && !IsLocal && Named->getIdentifier())
      Name = qualifiedName(*Named);

    if (const auto *Unary = dyn_cast<UnaryOperator>(E))
      E = Unary->getSubExpr();
    else if (isa<CXXThisExpr>(E))
      return StateName{Name, StateEffect::Object};
    else if (!Named || (IsLocal && !refersElsewhere(Named->getType())))
      break;
    else if (isa<ParmVarDecl>(Named))
      return StateName{Name, indexOf(Named, F)};
    else if (IsLocal)
      E = onlyValueOf(Named, F);
    else if (isa<FieldDecl>(Named) && refersElsewhere(Named->getType()))
      return StateName();
    else if (isa<FieldDecl>(Named) && isa<MemberExpr>(E))
      E = cast<MemberExpr>(E)->getBase();
    else if (Called && Called->Object)
      E = Called->Object;
    else
      return StateName{Name};
  }
  return std::nullopt;
}

std::optional<StringRef> fixedTextOf(const Expr *E, const Function &F) {
  SmallPtrSet<const Expr *, 4> Met;
  while ((E = withoutCasts(E)) && Met.insert(E).second) {
    if (const std::optional<StringRef> Text = stringOf(E))
      return Text;
    const std::optional<Call> Called = callOf(E);
    const auto *Global = dyn_cast_or_null<VarDecl>(variableOf(E));
    if (Called && isNamed(Called->Callee, stateTable().SameText))
      E = Called->Object ? Called->Object : Called->Arguments.front();
    else if (Global &&
             (Global->isLocalVarDecl() || !Global->getType()->isPointerType() ||
              Global->getType()->getPointeeType().isConstQualified()))
      E = onlyValueOf(Global, F);
    else
      break;
  }
  return std::nullopt;
}

int parameterIn(const Expr *E, const Function &F) {
  SmallSetVector<const Node *, 4> Pending;
  Pending.insert(F.nodeOf(E));
  for (size_t I = 0; I < Pending.size(); ++I)
    for (const Node &N : Pending[I] ? Pending[I]->all() : ArrayRef<Node>()) {
      const ValueDecl *Variable = variableOf(N.Code);
      if (const int Index = indexOf(Variable, F); Index >= 0)
        return Index;
      if (Variable)
        Pending.insert(F.nodeOf(onlyValueOf(Variable, F)));
    }
  return StateEffect::NoParameter;
}

/// Whether \p N is a step of a congruential or a shift-register generator.
static bool scrambles(const Node &N) {
  constexpr int64_t LeastMultiplier = 10000;
  const auto *Op = N.as<BinaryOperator>();
  if (!Op)
    return false;
  const auto EitherSide = [&](auto Wanted) {
    return Wanted(withoutCasts(Op->getLHS())) ||
           Wanted(withoutCasts(Op->getRHS()));
  };
  if (Op->getOpcode() == BO_Mul || Op->getOpcode() == BO_MulAssign)
    return EitherSide([&](const Expr *E) {
      const int64_t Factor = constantOf(E, N.ast()).value_or(0);
      return (Factor > LeastMultiplier || Factor < -LeastMultiplier) &&
             Factor % 2 != 0;
    });
  return (Op->getOpcode() == BO_Xor || Op->getOpcode() == BO_XorAssign) &&
         EitherSide([](const Expr *E) {
           return isa<BinaryOperator>(E) &&
                  cast<BinaryOperator>(E)->isShiftOp();
         });
}

bool drawsFrom(const ValueDecl &Variable, const Function &F) {
  // A hash of data takes a pointer to it.
  const FunctionDecl *D = F.declaration().getAsFunction();
  return D && D->getReturnType()->isArithmeticType() &&
         all_of(D->parameters(),
                [](const ParmVarDecl *P) {
                  return P->getType()->isArithmeticType();
                }) &&
         !F.mentionsOf(&Variable,
                       [](const Node &N) { return accessOf(N).changesValue(); })
              .empty() &&
         !F.mentionsOf(&Variable,
                       [](const Node &N) {
                         return accessOf(N).Is != Access::Kind::Assign;
                       })
              .empty() &&
         !nodesIn(F.root().all(), scrambles).empty();
}

bool isOwnGenerator(const ValueDecl &Variable, Model &M) {
  const auto &All = M.once(&M, [&] {
    DenseSet<const ValueDecl *> Found;
    for (const Function &F : M.functions())
      if (!F.AsTest && any_of(F.root().all(), scrambles))
        for (const Node &N : F.root().all())
          if (const auto *Global =
                  dyn_cast_or_null<VarDecl>(variableOf(N.Code));
              Global && Global->isFileVarDecl() &&
              Global->getType()->getBaseElementTypeUnsafe()->isIntegerType() &&
              drawsFrom(*Global, F))
            Found.insert(Global);
    return Found;
  });
  return All.contains(&Variable);
}

} // namespace vacuity
