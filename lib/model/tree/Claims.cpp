#include "lib/model/tree/Claims.h"

#include "lib/catalog/Matchers.h"

#include "clang/Basic/Builtins.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
struct Comparison {
  BinaryOperatorKind Operator;
  Form Relation;
  Form Opposite;
  Form Mirror;
};
} // namespace

static constexpr Comparison Comparisons[] = {
    {BO_EQ, Form::Equal, Form::NotEqual, Form::Equal},
    {BO_NE, Form::NotEqual, Form::Equal, Form::NotEqual},
    {BO_LT, Form::Less, Form::GreaterEqual, Form::Greater},
    {BO_LE, Form::LessEqual, Form::Greater, Form::GreaterEqual},
    {BO_GT, Form::Greater, Form::LessEqual, Form::Less},
    {BO_GE, Form::GreaterEqual, Form::Less, Form::LessEqual},
};

static const Comparison *comparison(Form Relation) {
  const auto *Found = find_if(
      Comparisons, [&](const Comparison &C) { return C.Relation == Relation; });
  return Found == std::end(Comparisons) ? nullptr : Found;
}

bool isComparison(Form Relation) { return comparison(Relation) != nullptr; }

Form formOf(BinaryOperatorKind Operator) {
  for (const Comparison &C : Comparisons)
    if (C.Operator == Operator)
      return C.Relation;
  return Form::Opaque;
}

Form negate(Form Relation) {
  if (Relation == Form::True || Relation == Form::False)
    return Relation == Form::True ? Form::False : Form::True;
  return isComparison(Relation) ? comparison(Relation)->Opposite : Form::Opaque;
}

Claim Claim::mirrored() const {
  return isComparison(Relation)
             ? Claim{comparison(Relation)->Mirror, Right, Left}
             : *this;
}

/// The operand of a `!`, built in or overloaded.
static const Expr *negated(const Expr *E) {
  if (const auto *Not = dyn_cast<UnaryOperator>(E))
    return Not->getOpcode() == UO_LNot ? Not->getSubExpr() : nullptr;
  const auto *Not = dyn_cast<CXXOperatorCallExpr>(E);
  return Not && Not->getOperator() == OO_Exclaim ? Not->getArg(0) : nullptr;
}

static std::optional<Claim> withoutMatcher(const Claim &C) {
  const MatcherTable &Table = matcherTable();
  const std::optional<Call> Matcher = callOf(C.Right);
  const Expr *Argument = Matcher && Matcher->Arguments.size() == 1
                             ? Matcher->Arguments.front()
                             : nullptr;
  const auto Signed = [&](Form Relation) {
    return C.IsNegated ? negate(Relation) : Relation;
  };
  if (Argument && isNamed(Matcher->Callee, Table.Negations))
    return Claim{Form::Matches, C.Left, Argument, !C.IsNegated};
  for (const MatcherTable::Row &Row : Table.Relations)
    if (Matcher && isNamed(Matcher->Callee, Row.Names) &&
        isComparison(Row.Claims) == (Argument != nullptr))
      return Claim{Signed(Row.Claims), C.Left, Argument};
  // A plain value stands for equality with it.
  if (C.Right->getType()->isScalarType() ||
      C.Right->getType().getCanonicalType().getUnqualifiedType() ==
          C.Left->getType().getCanonicalType().getUnqualifiedType())
    return Claim{Signed(Form::Equal), C.Left, C.Right};
  return std::nullopt;
}

std::optional<Claim> withoutZero(const Claim &C) {
  if (C.Relation != Form::Equal && C.Relation != Form::NotEqual)
    return std::nullopt;
  const auto *Zero = dyn_cast<IntegerLiteral>(asWritten(C.Right));
  const Expr *Left = asWritten(C.Left);
  if (!Zero || !Zero->getValue().isZero() ||
      !isa<BinaryOperator, UnaryOperator>(Left) || Left->isTypeDependent() ||
      !Left->isKnownToHaveBooleanValue())
    return std::nullopt;
  return Claim{C.Relation == Form::Equal ? Form::False : Form::True, Left};
}

/// Replaces \p C by simpler claims, if there are any.
static bool simplify(const Claim &C, SmallVectorImpl<Claim> &Simpler) {
  if (C.Relation == Form::Matches) {
    const std::optional<Claim> Plain = withoutMatcher(C);
    if (Plain)
      Simpler.push_back(*Plain);
    return Plain.has_value();
  }
  if (const std::optional<Claim> Truth = withoutZero(C)) {
    Simpler.push_back(*Truth);
    return true;
  }
  if (C.Right) {
    for (const Claim &Side : {C, C.mirrored()})
      if (const auto *Literal = dyn_cast<CXXBoolLiteralExpr>(Side.Right))
        if ((C.Relation == Form::Equal || C.Relation == Form::NotEqual) &&
            Side.Left->getType()->isBooleanType()) {
          Simpler.push_back({Literal->getValue() == (C.Relation == Form::Equal)
                                 ? Form::True
                                 : Form::False,
                             Side.Left});
          return true;
        }
    return false;
  }

  const bool Holds = C.Relation == Form::True;
  const auto *Cast = dyn_cast<ExplicitCastExpr>(C.Left);
  const std::optional<Binary> Op = binaryOf(C.Left);
  if (const Expr *Inner = negated(C.Left)) {
    Simpler.push_back({negate(C.Relation), Inner});
  } else if (Cast && Cast->getType()->isBooleanType()) {
    Simpler.push_back({C.Relation, Cast->getSubExpr()});
  } else if (Op && Op->Operator == (Holds ? BO_LAnd : BO_LOr)) {
    Simpler.push_back({C.Relation, Op->Right});
    Simpler.push_back({C.Relation, Op->Left});
  } else if (Op && formOf(Op->Operator) != Form::Opaque) {
    Simpler.push_back(
        {Holds ? formOf(Op->Operator) : negate(formOf(Op->Operator)), Op->Left,
         Op->Right});
  } else {
    return false;
  }
  return true;
}

static SmallVector<Claim, 1> simplest(const Claim &Whole) {
  SmallVector<Claim, 1> Claims;
  SmallVector<Claim> Pending = {Whole};
  while (!Pending.empty()) {
    Claim C = Pending.pop_back_val();
    C.Left = asWritten(C.Left);
    C.Right = asWritten(C.Right);
    if (!C.Left || C.Left->getType().isNull() ||
        (C.Right && C.Right->getType().isNull()))
      return {};
    if (const auto *Hint = dyn_cast<CallExpr>(C.Left);
        Hint && !C.Right &&
        Hint->getBuiltinCallee() == Builtin::BI__builtin_expect)
      Pending.push_back({C.Relation, Hint->getArg(0)});
    else if (!simplify(C, Pending))
      Claims.push_back(C);
  }
  return Claims;
}

SmallVector<Claim, 1> claimsOf(const Expr *Condition, bool Outcome) {
  return simplest({Outcome ? Form::True : Form::False, Condition});
}

SmallVector<Claim, 1> claimsOf(const Node &Assertion) {
  if (!Assertion.has(Role::Assertion) || !isAboutValues(Assertion.Use->Claims))
    return {};
  const MacroUse &Use = *Assertion.Use;
  return simplest(
      {Use.Claims, Use.Operands[0]->expr(),
       operandsOf(Use.Claims) == 2 ? Use.Operands[1]->expr() : nullptr});
}

std::optional<bool> evaluate(const Claim &C, const ASTContext &AST,
                             const Expr *Unknown, int64_t Value) {
  const auto ValueOf = [&](const Expr *E) -> std::optional<int64_t> {
    if (Unknown && (withoutCasts(E) == Unknown))
      return Value;
    if (C.Right)
      return constantOf(E, AST);
    return truthOf(E, AST);
  };
  const std::optional<int64_t> Left = ValueOf(C.Left);
  if (!Left || C.Relation == Form::Matches)
    return std::nullopt;
  if (!C.Right)
    return (*Left != 0) == (C.Relation == Form::True);
  const std::optional<int64_t> Right = ValueOf(C.Right);
  if (!Right)
    return std::nullopt;
  if (*Left == *Right)
    return C.Relation == Form::Equal || C.Relation == Form::LessEqual ||
           C.Relation == Form::GreaterEqual;
  if (C.Relation == Form::Equal || C.Relation == Form::NotEqual)
    return C.Relation == Form::NotEqual;
  // Large unsigned values come out negative here.
  if (*Left < 0 || *Right < 0)
    return std::nullopt;
  return (*Left < *Right) ==
         (C.Relation == Form::Less || C.Relation == Form::LessEqual);
}

} // namespace vacuity
