#include "lib/analysis/tautology/SameValue.h"

#include "lib/analysis/Stability.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/Matchers.h"
#include "lib/catalog/TestNames.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// \p Value without a cast to the type that it has.
static const Node &withoutIdleCast(const Node &Value) {
  const auto *Cast = Value.as<ExplicitCastExpr>();
  const Node *Inner = Cast ? Value.Owner->nodeOf(Cast->getSubExpr()) : nullptr;
  return Inner && Inner->expr() && Cast->getType()->isScalarType() &&
                 !isFromMacro(Cast->getBeginLoc(), Value.ast()) &&
                 Cast->getType().getUnqualifiedType() ==
                     Inner->expr()->getType().getUnqualifiedType()
             ? *Inner
             : Value;
}

/// What the local \p Value was made from, if that is other locals alone.
static const Node *initialValueOf(const Node &Value) {
  const ValueDecl *Variable = variableOf(Value.Code);
  const Node *Initial =
      isLocal(Variable) ? Value.Owner->declarationOf(Variable) : nullptr;
  if (!Initial || !Initial->Initialises || !Initial->expr() ||
      !Variable->getType()->isScalarType() ||
      Variable->getLocation().isMacroID() ||
      !Value.ast().hasSameUnqualifiedType(Variable->getType(),
                                          Initial->expr()->getType()) ||
      !isRepeatable(*Initial) || truthOf(Initial->expr(), Value.ast()))
    return nullptr;
  const auto IsFixed = [&](const Node &N) {
    const ValueDecl *Part = variableOf(N.Code);
    return !Part || ((Part->getType()->isArithmeticType() ||
                      Part->getType()->isEnumeralType()) &&
                     isSettled(*Part, *Value.Owner) &&
                     within(Value.Owner->mentionsOf(Part, isHandedOver),
                            {Initial + 1, std::max(Initial + 1, &Value)})
                         .empty());
  };
  return IsFixed(Value) && all_of(Initial->all(), IsFixed) ? Initial : nullptr;
}

static bool areSame(const Expr *First, const Expr *Second, const Function &F) {
  const Node *Left = F.nodeOf(First);
  const Node *Right = F.nodeOf(Second);
  if (!Left || !Right)
    return false;
  Left = &withoutIdleCast(*Left);
  Right = &withoutIdleCast(*Right);
  if (!areWrittenAlike(*Left, *Right)) {
    if (!variableOf(Left->Code) && !variableOf(Right->Code))
      return false;
    const Node *FromLeft = initialValueOf(*Left);
    const Node *FromRight = initialValueOf(*Right);
    return (FromLeft && areWrittenAlike(*FromLeft, *Right)) ||
           (FromRight && areWrittenAlike(*Left, *FromRight)) ||
           (FromLeft && FromRight && areWrittenAlike(*FromLeft, *FromRight));
  }
  // A macro that gives back its argument may be what is tested.
  const auto IsChosen = [&](const Node &N) {
    const Node *Assertion = N.above(Role::Assertion);
    return Assertion && F.unit().origins().isChosenByMacro(
                            N.location(), Assertion->Use->Invocation);
  };
  return !((IsChosen(*Left) || IsChosen(*Right)) &&
           Left->text() != Right->text()) &&
         !isa<clang::StringLiteral, UnaryExprOrTypeTraitExpr>(Left->Code) &&
         isRepeatable(*Left);
}

/// The value that \p E is an approximation of, or null.
static const Expr *approximated(const Expr *E) {
  const std::optional<Call> Made = callOf(withoutCasts(E));
  if (const auto *Cast = dyn_cast<CXXFunctionalCastExpr>(E))
    if (const std::optional<Call> Inner =
            callOf(Cast->getSubExpr()->IgnoreImplicit());
        Inner && !Inner->Arguments.empty() &&
        isNamed(Inner->Callee, matcherTable().Approximations))
      return Inner->Arguments.front();
  return Made && !Made->Arguments.empty() &&
                 isNamed(Made->Callee, matcherTable().Approximations)
             ? Made->Arguments.front()
             : nullptr;
}

const Expr *comparedWithItself(const Claim &C, const Function &F) {
  for (const Expr *Side : {C.Left, C.Right}) {
    const std::optional<Call> Called = callOf(Side);
    if (Called && isNamed(Called->Callee, libraryTable().ThreeWayComparisons) &&
        Called->Arguments.size() > 1 && evaluate(C, F.ast(), Side, 0) == true &&
        areSame(Called->Arguments[0], Called->Arguments[1], F))
      return asWritten(Called->Arguments[0]);
  }
  if (C.Relation != Form::Equal && C.Relation != Form::LessEqual &&
      C.Relation != Form::GreaterEqual)
    return nullptr;
  for (const Claim &Side : {C, C.mirrored()})
    if (const Expr *Near = approximated(Side.Right);
        Near && !truthOf(Side.Left, F.ast()) &&
        Side.Left->getType()->isArithmeticType() && areSame(Side.Left, Near, F))
      return Side.Left;
  return areSame(C.Left, C.Right, F) &&
                 isPlainlyReflexive(C.Left->getType(), F.files())
             ? C.Left
             : nullptr;
}

const Expr *nearItself(const Node &Assertion) {
  const MacroUse &Use = *Assertion.Use;
  if (Use.Claims != Form::Opaque || Use.Operands.size() < 2 ||
      !areWrittenAlike(*Use.Operands[0], *Use.Operands[1]))
    return nullptr;
  const Expr *Value = Use.Operands[0]->expr();
  return Value && Value->getType()->isArithmeticType() &&
                 hasWord(Use.spec().Name, matcherTable().ApproximateWords) &&
                 !hasWord(Use.spec().Name, matcherTable().NegatingWords) &&
                 !truthOf(Value, Assertion.ast()) &&
                 areSame(Value, Use.Operands[1]->expr(), *Assertion.Owner)
             ? Value
             : nullptr;
}

/// Whether \p Value is about a variable whose twin the test has made, and never
/// asks the same.
static bool hasUnaskedTwin(const Node &Value, const Node &Assertion) {
  const Function &F = *Value.Owner;
  const Node *Mention = find_if(Value.all(), [](const Node &N) {
    const ValueDecl *Variable = variableOf(N.Code);
    return isa_and_nonnull<VarDecl>(Variable) &&
           !Variable->getType().getNonReferenceType()->isArithmeticType();
  });
  if (Mention == Value.End || any_of(Value.all(), [](const Node &N) {
        return variableOf(N.Code) && accessOf(N).Is == Access::Kind::Modify;
      }))
    return false;
  // The same parents, up to the whole, ask the same of the twin.
  const auto IsAskedAlike = [&](const Node *Other) {
    for (const Node *Own = Mention; Own != &Value; Own = Own->Parent)
      if (!(Other = Other->Parent) || !Other->Code || !Own->Parent->Code ||
          Other->Code->getStmtClass() != Own->Parent->Code->getStmtClass() ||
          declarationNamedBy(Other->Code) !=
              declarationNamedBy(Own->Parent->Code) ||
          calleeOf(Other->Code) != calleeOf(Own->Parent->Code))
        return false;
    return Mention != &Value || Other->above(Role::Assertion) != nullptr;
  };
  const SmallVector<const ValueDecl *> Twins =
      twinsOf(*variableOf(Mention->Code), Assertion);
  return !Twins.empty() && none_of(Twins, [&](const ValueDecl *Twin) {
    return any_of(F.mentionsOf(Twin), IsAskedAlike);
  });
}

const Expr *askedInPlaceOfTwin(const Node &Assertion) {
  const Function &F = *Assertion.Owner;
  const MacroUse &Use = *Assertion.Use;
  SmallVector<const Node *> Sides;
  const SmallVector<Claim, 1> Claims = claimsOf(Assertion);
  if (Use.Claims == Form::Opaque &&
      !hasWord(Use.spec().Name, matcherTable().NegatingWords))
    Sides.assign(Use.Operands.begin(), Use.Operands.end());
  for (const Claim &C : Claims) {
    const std::optional<Call> Called = callOf(C.Left);
    if (Called && Called->Callee &&
        (isNamed(Called->Callee, libraryTable().ThreeWayComparisons) ||
         namesComparison(identifierOf(Called->Callee))))
      for (const Expr *Argument : Called->Arguments)
        Sides.push_back(F.nodeOf(Argument));
    else if (C.Relation == Form::Equal)
      Sides.append({F.nodeOf(C.Left), F.nodeOf(C.Right)});
  }
  // A length may stand between the two.
  for (size_t Other = 1; Claims.size() < 2 && Other < Sides.size() && Other < 3;
       ++Other)
    if (Sides[0] && Sides[Other] && Sides[0]->expr() &&
        (Other == 1 || Sides.size() > 3) &&
        areWrittenAlike(*Sides[0], *Sides[Other]) &&
        Sides[0]->text() == Sides[Other]->text() &&
        hasUnaskedTwin(*Sides[0], Assertion))
      return Sides[0]->expr();
  return nullptr;
}

const Expr *givenTwiceByHelper(const Claim &C, const Node &Asker) {
  const std::optional<Call> Called = callOf(C.Left);
  if (!Called || Called->Arguments.size() != 2 || Asker.Owner->AsTest ||
      !Asker.callable() ||
      !areSame(Called->Arguments[0], Called->Arguments[1], *Asker.Owner) ||
      !namesComparison(identifierOf(Called->Callee)))
    return nullptr;
  const auto *Given =
      dyn_cast_or_null<ParmVarDecl>(rootOf(Called->Arguments[0]));
  // A helper that holds both against themselves means to.
  const auto IsReflexive = [&](const Node *Other) {
    const ArrayRef<const Expr *> Both = callOf(Other->Code)->Arguments;
    return !Other->is(C.Left) && Both.size() == 2 &&
           rootOf(Both[0]) == rootOf(Both[1]);
  };
  const auto IsSecond = [&](const ParmVarDecl *Other) {
    return Other != Given && Other->getType() == Given->getType();
  };
  // Only a part can be mistaken: a whole is compared to show reflexivity.
  const Node *Argument = Asker.Owner->nodeOf(Called->Arguments[0]);
  return Given && any_of(Asker.callable()->parameters(), IsSecond) &&
                 Argument->holds<MemberExpr>() &&
                 none_of(Asker.Owner->callsOf(Called->Callee), IsReflexive)
             ? Argument->expr()
             : nullptr;
}

} // namespace vacuity
