#include "lib/gate/parse/Conditions.h"

#include "lib/analysis/Stability.h"
#include "lib/analysis/tautology/Evaluator.h"
#include "lib/analysis/unpinned-error/FailureClaims.h"
#include "lib/analysis/unpinned-error/UnpinnedThrow.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/Matchers.h"
#include "lib/catalog/Tolerances.h"

#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace llvm;

namespace vacuity::gate {

using Kind = Condition::Kind;

/// As it is written, or as it expands if a macro has put it together.
static std::string codeOf(const Expr *E, const Node &At) {
  if (!E)
    return "";
  const ASTContext &AST = At.ast();
  if (Lexer::makeFileCharRange(
          CharSourceRange::getTokenRange(E->getSourceRange()),
          AST.getSourceManager(), AST.getLangOpts())
          .isValid())
    return textOf(E->getSourceRange(), AST).str();
  std::string Code;
  raw_string_ostream Out(Code);
  E->printPretty(Out, nullptr, AST.getPrintingPolicy());
  return Code;
}

/// The one value that \p E can have, if that is known.
static std::optional<double> numberOf(const Expr *E, const Node &At) {
  const ValueDecl *Local = variableOf(asWritten(E));
  // A local that is also an input moves with what it bounds.
  if (!E || E->isInstantiationDependent() ||
      (isLocal(Local) && !At.Owner->mentionsOf(Local, isHandedOver).empty()))
    return std::nullopt;
  if (const Possible Known = possibleValuesOf(E, *At.Owner);
      Known.Values.isSingleElement())
    return Known.Values.getLower().signedRoundToDouble();
  // The evaluator follows whole numbers only.
  if (const Node *Initial =
          isLocal(Local) ? At.Owner->declarationOf(Local) : nullptr;
      Initial && Initial->Initialises && Initial->expr() &&
      isSettled(*Local, *At.Owner))
    E = Initial->expr();
  APFloat Value(0.0);
  bool IsInexact = false;
  if (E->isInstantiationDependent() || !E->EvaluateAsFloat(Value, At.ast()) ||
      !Value.isFinite())
    return std::nullopt;
  Value.convert(APFloat::IEEEdouble(), APFloat::rmTowardZero, &IsInexact);
  // `0.1`, `0.1f` and `1 - 0.9` are meant as one number, so the digits that the
  // type does not hold are rounded off.
  const bool IsFloat =
      E->getType()->isSpecificBuiltinType(BuiltinType::Float) ||
      asWritten(E)->getType()->isSpecificBuiltinType(BuiltinType::Float);
  double Rounded = 0;
  to_float(
      formatv(IsFloat ? "{0:e6}" : "{0:e14}", Value.convertToDouble()).str(),
      Rounded);
  return Rounded;
}

static bool isConstant(const Expr *E, const Node &At) {
  return stringOf(E) || numberOf(E, At);
}

/// The tolerance that \p E, such as `Approx(1).margin(0.1)`, comes with. Its
/// value may be unknown.
static std::optional<std::optional<double>> toleranceIn(const Expr *E,
                                                        const Node &At) {
  const std::optional<Call> Called = callOf(E);
  if (!Called || !Called->Callee)
    return std::nullopt;
  for (const auto &[Names, Position] : toleranceTable().Calls)
    if (Position + 1 == Called->Arguments.size() &&
        At.files().originOf(*Called->Callee) == Origin::Framework &&
        Names.matches(identifierOf(Called->Callee)))
      return std::make_optional(numberOf(Called->Arguments[Position], At));
  if (const auto *Made = dyn_cast<CXXConstructExpr>(withoutCasts(E));
      Made && isNamed(Made->getConstructor(), matcherTable().Approximations))
    return toleranceTable().OfApproximation;
  return std::nullopt;
}

/// So that one claim has one form: `n > 0` is `n >= 1` for a whole number.
static void normalise(Condition &C, QualType Type) {
  if (!C.Number || !Type->isIntegralOrEnumerationType())
    return;
  double &Value = *C.Number;
  if (C.Is == Kind::Less || C.Is == Kind::Greater) {
    Value += C.Is == Kind::Less ? -1 : 1;
    C.Is = C.Is == Kind::Less ? Kind::LessEqual : Kind::GreaterEqual;
  } else if (Type->isBooleanType() && Value == 1 &&
             (C.Is == Kind::Equal || C.Is == Kind::NotEqual)) {
    Value = 0;
    C.Is = C.Is == Kind::Equal ? Kind::NotEqual : Kind::Equal;
  } else if (Type->isUnsignedIntegerType() && !Type->isBooleanType() &&
             C.Is == Kind::NotEqual && Value == 0) {
    Value = 1;
    C.Is = Kind::GreaterEqual;
  }
}

/// That \p A and \p B agree for a constant \p Length is a lower bound on how
/// far they agree. A length that takes in all of an array is no limit.
static std::optional<Condition>
agreementOf(const Expr *A, const Expr *B, const Expr *Length, const Node &At) {
  std::optional<double> Count = numberOf(Length, At);
  SmallVector<std::string, 2> Sides;
  for (const Expr *Side : {asWritten(A), asWritten(B)}) {
    const QualType Type = Side->getType();
    if (!Count || Type->isDependentType() ||
        !(Type->isPointerType() || Type->isArrayType()))
      return std::nullopt;
    if (const ConstantArrayType *Array =
            At.ast().getAsConstantArrayType(Type)) {
      const uint64_t Size = Array->getSize().getZExtValue();
      const uint64_t Bytes = At.ast().getTypeSizeInChars(Type).getQuantity();
      if (*Count == double(Size) || *Count == double(Bytes) ||
          (Size == Bytes && *Count == double(Size - 1)))
        *Count = std::numeric_limits<float>::max();
    }
    Sides.push_back(codeOf(Side, At));
  }
  sort(Sides);
  return Condition{Kind::GreaterEqual, join(Sides, ", "), codeOf(Length, At),
                   Count};
}

/// The same for a claim that has a length, or says that `memcmp` gives zero.
static std::optional<Condition> agreementIn(const Claim &C, const Node &At) {
  if (const NodeList Lengths = At.Use ? At.Use->qualifiers() : NodeList();
      !Lengths.empty())
    return C.Relation == Form::Equal && Lengths.size() == 1
               ? agreementOf(C.Left, C.Right, Lengths.front()->expr(), At)
               : std::nullopt;
  for (const Claim &Side : {C, C.mirrored()})
    if (const std::optional<Call> Compares = callOf(Side.Left);
        Compares && Compares->Arguments.size() == 3 &&
        isNamed(Compares->Callee, libraryTable().ThreeWayComparisons) &&
        (C.Relation == Form::False ||
         (C.Relation == Form::Equal && constantOf(Side.Right, At.ast()) == 0)))
      return agreementOf(Compares->Arguments[0], Compares->Arguments[1],
                         Compares->Arguments[2], At);
  return std::nullopt;
}

static Condition comparisonOf(Claim C, const Node &At) {
  static constexpr std::pair<Form, Kind> Kinds[] = {
      {Form::Equal, Kind::Equal},     {Form::NotEqual, Kind::NotEqual},
      {Form::Less, Kind::Less},       {Form::LessEqual, Kind::LessEqual},
      {Form::Greater, Kind::Greater}, {Form::GreaterEqual, Kind::GreaterEqual}};
  const auto Rank = [&](const Expr *E) {
    return std::pair(isConstant(E, At) || toleranceIn(E, At), codeOf(E, At));
  };
  if (Rank(C.Right) < Rank(C.Left))
    C = C.mirrored();
  Condition Made{Kind::Other, codeOf(C.Left, At), codeOf(C.Right, At),
                 numberOf(C.Right, At)};
  for (const auto &[Relation, Is] : Kinds)
    if (Relation == C.Relation)
      Made.Is = Is;
  if (const auto Tolerance = toleranceIn(C.Right, At);
      Tolerance && Made.Is == Kind::Equal)
    return {Kind::Near, Made.Subject, Made.Object, *Tolerance};
  for (const Node *Qualifier : At.Use ? At.Use->qualifiers() : NodeList()) {
    if (const auto Tolerance = toleranceIn(withoutCasts(Qualifier->expr()), At);
        Tolerance && Made.Is == Kind::Equal)
      return {Kind::Near, Made.Subject, Made.Object, *Tolerance};
    Made.Object += ", " + Qualifier->text().str();
    Made.Number.reset();
  }
  normalise(Made, C.Left->getType());
  return Made;
}

static Condition matchOf(const Claim &C, const Node &At) {
  Condition Made{Kind::Other, codeOf(C.Left, At), codeOf(C.Right, At)};
  const std::optional<Call> Matcher = callOf(C.Right);
  if (C.IsNegated || !Matcher)
    return Made;
  if (const auto Tolerance = toleranceIn(C.Right, At))
    return {Kind::Near, Made.Subject, Made.Object, *Tolerance};
  if (isNamed(Matcher->Callee, matcherTable().Substrings) &&
      !Matcher->Arguments.empty())
    return {Kind::Contains, Made.Subject,
            codeOf(Matcher->Arguments.front(), At)};
  return Made;
}

/// What \p C says of two texts through `strcmp`, `strncmp` or `strstr`.
static std::optional<Condition> textClaimIn(const Claim &C, const Node &At) {
  const LibraryTable &Library = libraryTable();
  for (const Claim &Side : {C, C.Right ? C.mirrored() : C}) {
    const std::optional<Call> Called = callOf(Side.Left);
    if (!Called || Called->Arguments.size() < 2 ||
        (Side.Right && numberOf(Side.Right, At) != 0.0))
      continue;
    const bool IsZero = C.Relation == Form::False || C.Relation == Form::Equal;
    const Expr *Text = asWritten(Called->Arguments[0]);
    const Expr *Part = asWritten(Called->Arguments[1]);
    if (isNamed(Called->Callee, Library.FindsText) &&
        (C.Relation == Form::True || C.Relation == Form::NotEqual))
      return Condition{Kind::Contains, codeOf(Text, At), codeOf(Part, At)};
    if (!IsZero || !isNamed(Called->Callee, Library.ComparesTexts))
      continue;
    if (stringOf(Text))
      std::swap(Text, Part);
    const std::optional<StringRef> Literal = stringOf(Part);
    const std::optional<int64_t> Length =
        constantOf(Called->Arguments.back(), At.ast());
    if (Called->Arguments.size() == 2 ||
        (Literal && Length > int64_t(Literal->size())))
      return comparisonOf({Form::Equal, Text, Part}, At);
    if (Literal && Length)
      return Condition{Kind::Contains, codeOf(Text, At),
                       ("\"" + Literal->take_front(*Length) + "\"").str()};
  }
  return std::nullopt;
}

Condition conditionOf(const Claim &C, const Node &At) {
  if (std::optional<Condition> OfTexts = textClaimIn(C, At))
    return std::move(*OfTexts);
  if (std::optional<Condition> Agreement = agreementIn(C, At))
    return std::move(*Agreement);
  if (C.Right && C.Relation != Form::Matches)
    return comparisonOf(C, At);
  if (const auto Failure = At.Use ? asFailureClaim(C, At) : std::nullopt;
      Failure && Failure->Value != C.Left)
    return {Kind::Failed, codeOf(Failure->Value, At), ""};
  if (C.Right)
    return matchOf(C, At);

  const bool Holds = C.Relation == Form::True;
  if (const std::optional<Binary> Op = binaryOf(C.Left);
      Op && Op->Operator == (Holds ? BO_LOr : BO_LAnd)) {
    Condition Any{Kind::AnyOf, "", ""};
    for (const Expr *Side : {Op->Left, Op->Right}) {
      const SmallVector<Claim, 1> Parts = claimsOf(Side, Holds);
      Condition One =
          Parts.size() == 1
              ? At.unit().deeper([&] { return conditionOf(Parts.front(), At); })
              : Condition{Kind::Other, codeOf(Side, At), ""};
      if (One.Is == Kind::AnyOf && Any.Alternatives.empty())
        Any.Alternatives = std::move(One.Alternatives);
      else if (One.Is == Kind::AnyOf)
        append_range(Any.Alternatives, One.Alternatives);
      else
        Any.Alternatives.push_back(std::move(One));
    }
    return Any;
  }
  if (Holds && isVerdictMember(calleeOf(C.Left)))
    return {Kind::Other, codeOf(C.Left, At), ""};
  Condition Made{Holds ? Kind::NotEqual : Kind::Equal, codeOf(C.Left, At), "0",
                 0.0};
  normalise(Made, C.Left->getType());
  return Made;
}

Condition conditionOf(const Node &Assertion) {
  const MacroUse &Use = *Assertion.Use;
  SmallVector<const Node *, 2> Operands(Use.Operands);
  Condition Made;
  for (const auto &[Names, Position] : toleranceTable().Assertions)
    if (Made.Is != Kind::Near && Position < Operands.size() &&
        Operands.size() > 1 && Names.matches(Use.spec().Name)) {
      Made.Is = Kind::Near;
      Made.Number = numberOf(Operands[Position]->expr(), Assertion);
      Operands.erase(Operands.begin() + Position);
    }
  // A range is its middle, with a tolerance.
  if (Operands.size() == 3 &&
      toleranceTable().Ranges.matches(Use.spec().Name)) {
    const auto Least = numberOf(Operands[1]->expr(), Assertion);
    const auto Most = numberOf(Operands[2]->expr(), Assertion);
    Made.Is = Kind::Near;
    if (Least && Most)
      Made.Number = (*Most - *Least) / 2;
  }
  if (Operands.empty())
    return {Kind::Other, Assertion.text().str(), ""};
  if (Operands.size() == 2 && Operands.front()->expr() &&
      isConstant(Operands.front()->expr(), Assertion))
    std::swap(Operands.front(), Operands.back());
  Made.Subject = Operands.front()->text();
  for (const Node *Operand : drop_begin(Operands))
    Made.Object += (Made.Object.empty() ? "" : ", ") + Operand->text().str();

  if (Use.spec().expectsThrow()) {
    Made.Is = Kind::Throws;
    for (const CXXRecordDecl *Class : withBases(classOf(Use.Expected)))
      Made.Types.push_back(qualifiedName(*Class));
    if (Made.Types.empty() && !Use.Expected.isNull())
      Made.Types = {Use.Expected.getAsString()};
  } else if (Use.Claims == Form::Death && Operands.back()->expr()) {
    Made.Is = Kind::Dies;
    if (matchesAnyOutput(Operands.back()->expr(), Assertion.ast()))
      Made.Object.clear();
  }
  return Made;
}

} // namespace vacuity::gate
