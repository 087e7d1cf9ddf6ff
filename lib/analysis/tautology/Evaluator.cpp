#include "lib/analysis/tautology/Evaluator.h"

#include "lib/analysis/Stability.h"
#include "lib/analysis/tautology/Operands.h"
#include "lib/analysis/tautology/SameValue.h"
#include "lib/catalog/Library.h"
#include "lib/model/tree/DeadCode.h"

#include "llvm/IR/InstrTypes.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static ConstantRange between(const APSInt &Least, const APSInt &Most) {
  return ConstantRange::getNonEmpty(Least.extend(Possible::Width),
                                    APInt(Most.extend(Possible::Width)) + 1);
}

static ConstantRange between(int64_t Least, int64_t Most) {
  return between(APSInt::get(Least), APSInt::get(Most));
}

Possible Possible::between(int64_t Least, int64_t Most, Limit Cause,
                           const Expr *Culprit) {
  return {vacuity::between(Least, Most), Cause, Culprit};
}

std::optional<bool> Possible::truth() const {
  if (Values.isEmptySet())
    return std::nullopt;
  if (!Values.contains(APInt(Width, 0)))
    return true;
  return Values.isSingleElement() ? std::optional(false) : std::nullopt;
}

/// Whether `char`, `wchar_t` and enumerations are signed is the platform's
/// choice, so nothing is known of them.
static ConstantRange rangeOf(QualType Type, const ASTContext &AST) {
  if (Type->isBooleanType())
    return between(0, 1);
  if (Type->isPointerType() || Type->isNullPtrType())
    return between(0, INT64_MAX);
  if (!Type->isIntegerType() || Type->isEnumeralType() ||
      Type->isWideCharType() ||
      Type->isSpecificBuiltinType(BuiltinType::Char_U) ||
      Type->isSpecificBuiltinType(BuiltinType::Char_S) ||
      AST.getIntWidth(Type) > 128)
    return ConstantRange::getFull(Possible::Width);
  const bool IsUnsigned = Type->isUnsignedIntegerType();
  return between(APSInt::getMinValue(AST.getIntWidth(Type), IsUnsigned),
                 APSInt::getMaxValue(AST.getIntWidth(Type), IsUnsigned));
}

/// \p Value after its conversion to \p Type, in \p E.
static Possible convert(Possible Value, QualType Type, const Expr *E,
                        const ASTContext &AST) {
  const ConstantRange All = rangeOf(Type, AST);
  const bool IsNumber = Type->isIntegralOrEnumerationType();
  if (Type->isBooleanType() && Value.truth())
    Value.Values = between(*Value.truth(), *Value.truth());
  else if (!IsNumber && !Type->isPointerType() && !Type->isNullPtrType())
    return {};
  else if (Value.Cause == Limit::None || !All.contains(Value.Values) ||
           (All.isFullSet() && Type->isAnyCharacterType() &&
            !between(0, INT8_MAX).contains(Value.Values)))
    return {All, All.isFullSet() ? Limit::None : Limit::Type, E};
  return Value;
}

/// \p Values, for the cause of \p A or \p B that explains more.
static Possible from(const Possible &A, const Possible &B,
                     ConstantRange Values) {
  Possible Result = B.Cause > A.Cause ? B : A;
  Result.Values = std::move(Values);
  Result.RestsOnName = A.RestsOnName || B.RestsOnName;
  return Result;
}

static CmpInst::Predicate predicateOf(Form Relation) {
  switch (Relation) {
  case Form::Equal:
  case Form::False:
    return CmpInst::ICMP_EQ;
  case Form::Less:
    return CmpInst::ICMP_SLT;
  case Form::LessEqual:
    return CmpInst::ICMP_SLE;
  case Form::Greater:
    return CmpInst::ICMP_SGT;
  case Form::GreaterEqual:
    return CmpInst::ICMP_SGE;
  default:
    return CmpInst::ICMP_NE;
  }
}

namespace {

class Evaluator {
public:
  Evaluator(const Function &F, bool Remembers)
      : F(F), AST(F.ast()), Remembers(Remembers) {}

  Possible valueOf(const Expr *E);
  Possible outcomeOf(const Claim &C);
  Possible entryTo(const Node &Loop);

private:
  Possible compute(const Expr *E);
  Possible asTruth(const Expr *E);
  Possible constant(const Expr *E) const;
  Possible arithmetic(const clang::BinaryOperator &Op);
  Possible logical(const clang::BinaryOperator &Op);
  Possible variable(const Node &Mention);
  std::optional<Possible> counter(const Node &Mention);
  std::optional<Possible> established(const Node &Mention);
  bool isComparable(const Claim &C, const Possible &Left,
                    const Possible &Right) const;
  Possible compare(const Claim &C, const Possible &Left,
                   const Possible &Right) const;
  void narrow(Possible &Value, const Expr *E, const Claim &Holds, Limit Cause);

  const Function &F;
  const ASTContext &AST;
  /// Whether what earlier assertions and guards have established counts.
  bool Remembers;
  /// How many more operands it looks at. A longer expression may be anything.
  unsigned Operands = 128;
  /// What holds wherever the right side of an `||` or an `&&` is evaluated.
  SmallVector<Claim> Assumed;
  /// While a loop's condition is asked for the first time: its counter, and
  /// what that is set to.
  std::pair<const ValueDecl *, const Expr *> Start;
};

} // namespace

/// Whether \p C compares its sides as the numbers that they are.
bool Evaluator::isComparable(const Claim &C, const Possible &Left,
                             const Possible &Right) const {
  const auto Wraps = [&](const Expr *E, const Possible &Other) {
    return E->getType()->isUnsignedIntegerOrEnumerationType() &&
           AST.getIntWidth(E->getType()) >= AST.getIntWidth(AST.IntTy) &&
           !Other.Values.isAllNonNegative();
  };
  const auto IsZero = [](const Possible &Value) {
    return Value.truth() == false;
  };
  if (C.Left->getType()->isFloatingType() ||
      C.Right->getType()->isFloatingType())
    return false;
  // Two pointers may be compared by the text that they point to.
  if (!C.Left->getType()->isIntegralOrEnumerationType() ||
      !C.Right->getType()->isIntegralOrEnumerationType())
    return (C.Relation == Form::Equal || C.Relation == Form::NotEqual) &&
           (IsZero(Left) || IsZero(Right));
  // No conversion makes another number equal to a small one.
  const ConstantRange Small = between(0, INT32_MAX);
  return ((C.Relation == Form::Equal || C.Relation == Form::NotEqual) &&
          (Small.contains(Left.Values) || Small.contains(Right.Values))) ||
         (!Wraps(C.Left, Right) && !Wraps(C.Right, Left));
}

Possible Evaluator::asTruth(const Expr *E) {
  const std::optional<Possible> Given = truthByKind(E, F);
  return Given ? *Given : valueOf(E);
}

Possible Evaluator::outcomeOf(const Claim &C) {
  if (C.Left->isInstantiationDependent() ||
      (C.Right && C.Right->isInstantiationDependent()))
    return {};
  if (C.Relation == Form::Matches)
    return !C.IsNegated && matchesEverything(C.Right, AST)
               ? Possible::between(1, 1, Limit::Wildcard, C.Right)
               : Possible();
  if (const Expr *Same = comparedWithItself(C, F))
    return Possible::between(1, 1, Limit::Same, Same);
  if (const Expr *Same =
          comparedWithItself({negate(C.Relation), C.Left, C.Right}, F))
    return Possible::between(0, 0, Limit::Same, Same);
  if (!C.Right)
    return compare(C, asTruth(C.Left), Possible::between(0, 0));
  for (const Claim &Side : {C, C.mirrored()})
    if (const std::optional<Possible> All =
            enumeratorsOf(Side.Left, Side.Relation, Side.Right)) {
      Possible Outcome = compare(Side, *All, {constant(Side.Right).Values});
      if (Outcome.truth())
        return Outcome;
    }
  return compare(C, valueOf(C.Left), valueOf(C.Right));
}

Possible Evaluator::compare(const Claim &C, const Possible &Left,
                            const Possible &Right) const {
  const CmpInst::Predicate Holds = predicateOf(C.Relation);
  if (Left.Values.isEmptySet() || Right.Values.isEmptySet() ||
      (C.Right && !isComparable(C, Left, Right)))
    return {};
  if (Left.Values.icmp(Holds, Right.Values))
    return from(Left, Right, between(1, 1));
  if (Left.Values.icmp(CmpInst::getInversePredicate(Holds), Right.Values))
    return from(Left, Right, between(0, 0));
  return {};
}

/// Limits \p Value, which is that of \p E, by a claim that may be about \p E.
void Evaluator::narrow(Possible &Value, const Expr *E, const Claim &Holds,
                       Limit Cause) {
  for (const Claim &Side : {Holds, Holds.mirrored()}) {
    if (Side.Relation == Form::Matches || !sameCode(Side.Left, E, AST))
      continue;
    const Possible Bound =
        Side.Right ? constant(Side.Right) : Possible{between(0, 0)};
    if (!Bound.Values.isSingleElement() ||
        (Side.Right && !isComparable(Side, Value, Bound)))
      continue;
    const ConstantRange Left =
        Value.Values.intersectWith(ConstantRange::makeAllowedICmpRegion(
            predicateOf(Side.Relation), Bound.Values));
    // A range with a hole cannot always be held beside the type's own ends.
    const bool HasHole = Left == Value.Values && Value.Cause == Limit::Type &&
                         predicateOf(Side.Relation) == CmpInst::ICMP_NE &&
                         Value.Values.contains(Bound.Values);
    if (HasHole || Left != Value.Values)
      Value = {HasHole ? Bound.Values.inverse() : Left, Cause, E};
  }
}

Possible Evaluator::constant(const Expr *E) const {
  const Node *N = F.nodeOf(E);
  Expr::EvalResult Result;
  if (E->isInstantiationDependent() || E->containsErrors())
    return {};
  const bool IsNamed = !N || !isLiteral(*N);
  if (!E->getType()->isIntegerType() && isNull(E, F.ast()))
    return {between(0, 0), Limit::Literal, E};
  if (!E->getType()->isIntegralOrEnumerationType() ||
      !E->EvaluateAsInt(Result, AST) ||
      Result.Val.getInt().getBitWidth() >= Possible::Width)
    return {};
  return {between(Result.Val.getInt(), Result.Val.getInt()), Limit::Literal, E,
          nullptr, IsNamed};
}

Possible Evaluator::arithmetic(const clang::BinaryOperator &Op) {
  if (!Op.getType()->isIntegerType())
    return {};
  const Possible Left = valueOf(Op.getLHS());
  const Possible Right = valueOf(Op.getRHS());
  const ConstantRange &A = Left.Values;
  const ConstantRange &B = Right.Values;
  const auto ByOperator = [&](ConstantRange Values) {
    const bool HasLiteral =
        Left.Cause == Limit::Literal || Right.Cause == Limit::Literal;
    return from({A, HasLiteral ? Limit::Operator : Limit::None, &Op},
                from(Left, Right, A), std::move(Values));
  };
  const bool IsNatural = A.isAllNonNegative() && B.isAllNonNegative();
  switch (Op.getOpcode()) {
  case BO_Add:
    return from(Left, Right, A.add(B));
  case BO_Sub:
    return from(Left, Right, A.sub(B));
  case BO_Mul:
    return IsNatural ? from(Left, Right, A.multiply(B)) : Possible();
  case BO_Div:
    return IsNatural && Right.truth() == true ? from(Left, Right, A.udiv(B))
                                              : Possible();
  case BO_Rem: {
    // What `rand` gives is not negative, and the sign plays no part in a zero.
    const bool MayBeNegative =
        !A.isAllNonNegative() &&
        !isNamed(calleeOf(asWritten(Op.getLHS())), libraryTable().NotNegative);
    if (!B.isAllNonNegative() || Right.truth() != true)
      return {};
    const APInt Most = B.getUnsignedMax() - 1;
    return ByOperator(MayBeNegative
                          ? ConstantRange::getNonEmpty(-Most, Most + 1)
                          : between(0, INT64_MAX).urem(B));
  }
  case BO_And:
    for (const Possible *Mask : {&Left, &Right})
      if (Mask->Values.isSingleElement() && Mask->Values.isAllNonNegative())
        return ByOperator(ConstantRange::getNonEmpty(APInt(Possible::Width, 0),
                                                     Mask->Values.getUpper()));
    return {};
  case BO_Or:
    // Whatever the constant is, it is not meant to be zero.
    for (const Possible *Bits : {&Left, &Right})
      if (Bits->Values.isSingleElement() && Bits->truth() == true &&
          !truthOf(&Op, AST) && !Op.isKnownToHaveBooleanValue())
        return {between(0, 0).inverse(), Limit::Operator, &Op};
    return {};
  default:
    return {};
  }
}

Possible Evaluator::logical(const clang::BinaryOperator &Op) {
  const bool Decides = Op.getOpcode() == BO_LOr;
  for (const Expr *Side : {asWritten(Op.getLHS()), asWritten(Op.getRHS())})
    if (literalTruth(Side, AST.getSourceManager()) == Decides ||
        (Decides && isa<clang::StringLiteral>(Side)))
      return Possible::between(Decides, Decides, Limit::Decided, Side);
  if (const Expr *Bare = Decides ? bareAlternative(Op, AST) : nullptr)
    return Possible::between(1, 1, Limit::BareConstant, Bare);
  Possible Left = outcomeOf({Form::True, asWritten(Op.getLHS())});
  if (Left.truth() == Decides)
    return Left;
  const size_t Before = Assumed.size();
  // Only the nearest alternative, as a chain may be long.
  const auto *Chain = dyn_cast<clang::BinaryOperator>(asWritten(Op.getLHS()));
  const Expr *Nearest = Chain && Chain->getOpcode() == Op.getOpcode()
                            ? Chain->getRHS()
                            : Op.getLHS();
  const auto Asks = [&](const Expr *E) {
    return F.nodeOf(E) && onlyAsks(*F.nodeOf(E));
  };
  if (Asks(Nearest) && Asks(Op.getRHS()))
    append_range(Assumed, claimsOf(Nearest, !Decides));
  Possible Right = outcomeOf({Form::True, asWritten(Op.getRHS())});
  Assumed.resize(Before, {Form::Opaque, nullptr});
  // `x == A || x == B` holds for two names of one value too.
  if (Right.Cause == Limit::OtherSide && Right.truth() == Decides)
    return {Right.Values, Limit::OtherSide, &Op};
  if (Right.truth() == Decides)
    return Right;
  return Left.truth() && Right.truth() ? from(Left, Right, Right.Values)
                                       : Possible();
}

/// The variable that the first clause of \p For sets, and to what.
static std::pair<const ValueDecl *, const Expr *> startOf(const ForStmt &For,
                                                          const Function &F) {
  const Node *Clause = F.nodeOf(For.getInit());
  if (!Clause || !Clause->firstChild())
    return {};
  const Node &Value = *Clause->children().back();
  const std::optional<Binary> Set = binaryOf(Clause->Code);
  return {!Value.expr()                       ? nullptr
          : Set && Set->Operator == BO_Assign ? variableOf(asWritten(Set->Left))
                                              : Value.Initialises,
          Value.expr()};
}

Possible Evaluator::entryTo(const Node &Loop) {
  if (const auto *Each = Loop.as<CXXForRangeStmt>())
    return isLeftEmpty(Each->getRangeInit(), F)
               ? Possible::between(0, 0, Limit::Empty)
               : Possible();
  if (const auto *For = Loop.as<ForStmt>())
    Start = startOf(*For, F);
  if (Start.first && Loop.condition())
    for (const Claim &C : claimsOf(Loop.condition(), true))
      if (Possible Goes = outcomeOf(C);
          Goes.truth() == false && variableOf(C.Left) == Start.first)
        return Goes;
  return {};
}

/// In the body of `for (i = 0; i < 3; ++i)`, `i` is 0, 1 or 2.
std::optional<Possible> Evaluator::counter(const Node &Mention) {
  const ValueDecl *Variable = variableOf(Mention.Code);
  const NodeList Writes = F.mentionsOf(Variable, isWrite);
  for (const Node *Loop = &Mention; (Loop = Loop->above<ForStmt>());) {
    const auto &For = *Loop->as<ForStmt>();
    const auto *Step =
        dyn_cast_or_null<clang::UnaryOperator>(asWritten(For.getInc()));
    const Node *Body = F.nodeOf(For.getBody());
    if (!Step || !Step->isIncrementOp() ||
        variableOf(asWritten(Step->getSubExpr())) != Variable)
      continue;
    const SmallVector<Claim, 1> Goes = claimsOf(For.getCond(), true);
    if (!Body || !Body->contains(Mention) ||
        startOf(For, F).first != Variable || Goes.size() != 1 ||
        !within(Writes, Body->all()).empty() ||
        (Goes.front().Relation != Form::Less &&
         Goes.front().Relation != Form::LessEqual) ||
        variableOf(Goes.front().Left) != Variable)
      return std::nullopt;
    const Possible Least = constant(startOf(For, F).second);
    const Possible Bound = constant(Goes.front().Right);
    if (!Least.Values.isSingleElement() || !Bound.Values.isSingleElement())
      return std::nullopt;
    const APInt End = Goes.front().Relation == Form::Less
                          ? Bound.Values.getLower()
                          : Bound.Values.getUpper();
    if (!Least.Values.getLower().slt(End))
      return std::nullopt;
    return Possible{ConstantRange(Least.Values.getLower(), End), Limit::Loop,
                    Mention.expr(), nullptr,
                    Least.RestsOnName || Bound.RestsOnName};
  }
  return std::nullopt;
}

static bool leaves(const Node *Arm) {
  const Node *Last = Arm && Arm->as<CompoundStmt>() && Arm->firstChild()
                         ? Arm->children().back()
                         : Arm;
  return Last &&
         (isa_and_nonnull<ReturnStmt, GotoStmt, BreakStmt, ContinueStmt>(
              Last->Code) ||
          alwaysFails(*Last));
}

/// What a passing run knows at \p Later, if \p Judge, an assertion or an `if`,
/// lies on every path to it.
static SmallVector<Claim, 1> settledBy(const Node &Judge, const Node &Later) {
  if (!Judge.Parent->as<CompoundStmt>() || !Judge.Parent->contains(Later) ||
      Judge.End > &Later || Judge.Scope != Later.Scope ||
      !nodesIn({Judge.End, &Later}, [](const Node &N) {
         return N.as<LabelStmt>() || N.as<SwitchCase>();
       }).empty())
    return {};
  const auto *If = Judge.as<IfStmt>();
  if (!If)
    return claimsOf(Judge);
  return leaves(Judge.Owner->nodeOf(If->getThen())) && !If->isConstexpr()
             ? claimsOf(If->getCond(), false)
             : SmallVector<Claim, 1>();
}

/// What the nearest assertion or guard on the variable has left of its values.
std::optional<Possible> Evaluator::established(const Node &Mention) {
  const ValueDecl *Variable = variableOf(Mention.Code);
  constexpr size_t Nearest = 8;
  const ArrayRef<const Node *> Before =
      within(F.mentionsOf(Variable), {&F.root(), &Mention}).take_back(Nearest);
  for (const Node *Other : reverse(Before)) {
    if (isWrite(*Other) || !F.takeSteps())
      break;
    const Node *Judge = Other->findAbove([&](const Node &N) {
      const Node *Condition =
          N.as<IfStmt>() ? F.nodeOf(N.condition()) : nullptr;
      return N.has(Role::Assertion) ||
             (Condition && Condition->contains(*Other));
    });
    const SmallVector<Claim, 1> Claims =
        Judge ? settledBy(*Judge, Mention) : SmallVector<Claim, 1>();
    if (Claims.empty())
      continue;
    // A later round of a loop may have changed it.
    if (Mention.findAbove([&](const Node &N) {
          return N.isLoop() && !N.contains(*Other) &&
                 !within(F.mentionsOf(Variable, isWrite), N.all()).empty();
        }))
      break;
    Possible Value = variable(*Other);
    const ConstantRange Earlier = Value.Values;
    for (const Claim &C : Claims)
      narrow(Value, Other->expr(), C, Limit::Earlier);
    if (Value.Values != Earlier)
      Value.Since = Judge;
    return Value;
  }
  return std::nullopt;
}

Possible Evaluator::variable(const Node &Mention) {
  return F.unit().once(&Mention, Remembers, [&] {
    const ValueDecl &Variable = *variableOf(Mention.Code);
    Evaluator Plain(F, Remembers);
    std::optional<Possible> Value;
    if (Variable.getType()->isScalarType() && !isShared(Variable, F))
      Value = F.unit().deeper([&] {
        std::optional<Possible> Found =
            Remembers ? Plain.established(Mention) : std::nullopt;
        if (Found || (Found = Plain.counter(Mention)))
          return Found;
        const auto Reaching = definitionsReaching(Mention);
        if (Reaching.size() == 1 &&
            Reaching.front()->Is == Definition::Kind::Assignment &&
            Reaching.front()->Value->End <= &Mention)
          Found = Variable.getType()->isBooleanType() &&
                          Reaching.front()->Value->expr()
                      ? Plain.asTruth(Reaching.front()->Value->expr())
                      : Plain.valueOf(Reaching.front()->Value->expr());
        // Its own type explains as much as that of what it was given.
        if (Found && Found->Cause == Limit::Type)
          Found->Culprit = Mention.expr();
        return Found;
      });
    return Value && Value->Cause == Limit::Earlier
               ? *Value
               : convert(Value.value_or(Possible()), Mention.expr()->getType(),
                         Mention.expr(), AST);
  });
}

/// Whether \p E is an address that cannot be null. A member's may be, at the
/// start of what a null pointer points to, but no test means to ask that.
static bool isAddress(const Expr *E) {
  const auto *Unary = dyn_cast<clang::UnaryOperator>(E);
  const bool TakesAddress = Unary && Unary->getOpcode() == UO_AddrOf;
  const Expr *Object = TakesAddress ? asWritten(Unary->getSubExpr()) : E;
  const ValueDecl *Named = declarationNamedBy(Object);
  return (TakesAddress || E->getType()->isArrayType()) &&
         isa_and_nonnull<VarDecl, FieldDecl>(Named) && !Named->isWeak() &&
         !E->getType()->isMemberPointerType();
}

Possible Evaluator::compute(const Expr *E) {
  const Node *N = F.nodeOf(E);
  const auto *Op = dyn_cast<clang::BinaryOperator>(E);
  const auto *Unary = dyn_cast<clang::UnaryOperator>(E);
  if (isAddress(E))
    return {between(1, INT64_MAX), Limit::NotNull, E};
  if (Start.first && variableOf(E) == Start.first)
    return constant(Start.second);
  if (const std::optional<Call> Size = Start.first ? callOf(E) : std::nullopt;
      Size && Size->Object &&
      libraryTable().SizeQueries.contains(identifierOf(Size->Callee)) &&
      isLeftEmpty(Size->Object, F))
    return Possible::between(0, 0, Limit::Empty, E);
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E)) {
    Possible Inner = valueOf(Cast->getSubExpr());
    if (isa<CXXDynamicCastExpr>(Cast) ||
        (Inner.Cause == Limit::NotNull && !E->getType()->isPointerType()))
      return {};
    return Inner;
  }
  if (Unary && Unary->getOpcode() == UO_LNot)
    return outcomeOf({Form::False, asWritten(Unary->getSubExpr())});
  if (!Op) {
    const Possible Fixed = constant(E);
    return Fixed.Cause == Limit::None && N && isLocal(variableOf(E))
               ? variable(*N)
               : Fixed;
  }
  if (Op->getOpcode() == BO_Comma)
    return valueOf(Op->getRHS());
  if (Op->getOpcode() == BO_Assign) {
    const Possible Given = constant(asWritten(Op->getRHS()));
    return {Given.Values, Given.truth() ? Limit::Assignment : Limit::None, E};
  }
  if (Op->isLogicalOp())
    return logical(*Op);
  if (formOf(Op->getOpcode()) != Form::Opaque)
    return outcomeOf({formOf(Op->getOpcode()), asWritten(Op->getLHS()),
                      asWritten(Op->getRHS())});
  return arithmetic(*Op);
}

Possible Evaluator::valueOf(const Expr *E) {
  E = asWritten(E);
  if (!E || E->getType().isNull() || E->isInstantiationDependent() ||
      E->containsErrors() || Operands == 0 || !F.takeSteps())
    return {};
  --Operands;
  Possible Value = F.unit().deeper([&] { return compute(E); });
  const auto *Op = dyn_cast<clang::BinaryOperator>(E);
  // In C, a truth is an `int`.
  const bool IsTruth =
      Op ? Op->isComparisonOp() || Op->isLogicalOp()
         : isa<clang::UnaryOperator>(E) &&
               cast<clang::UnaryOperator>(E)->getOpcode() == UO_LNot;
  const bool HasHole =
      Value.Values.isSignWrappedSet() || Value.Cause == Limit::NotNull;
  if (!HasHole || isa<ExplicitCastExpr>(E))
    Value = convert(Value, IsTruth ? AST.BoolTy : E->getType(), E, AST);
  // A macro may be what is tested, or differ in another configuration.
  if (Op && (Value.Cause == Limit::Operator || Value.Cause == Limit::Same) &&
      isFromMacro(Op->getOperatorLoc(), AST))
    Value.RestsOnName = true;
  for (const Claim &C : Assumed)
    narrow(Value, E, C, Limit::OtherSide);
  return Value;
}

Possible possibleValuesOf(const Expr *E, const Function &F) {
  return Evaluator(F, /*Remembers=*/false).valueOf(E);
}

Possible possibleOutcomeOf(const Claim &C, const Function &F) {
  return Evaluator(F, /*Remembers=*/false).outcomeOf(C);
}

Possible possibleOutcomeSoFar(const Claim &C, const Function &F) {
  return Evaluator(F, /*Remembers=*/true).outcomeOf(C);
}

Possible possibleEntryTo(const Node &Loop) {
  return Evaluator(*Loop.Owner, /*Remembers=*/false).entryTo(Loop);
}

} // namespace vacuity
