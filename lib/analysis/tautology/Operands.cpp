#include "lib/analysis/tautology/Operands.h"

#include "lib/analysis/Stability.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/Matchers.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// Whether \p E is a predicate that is named, and not called.
static bool isUncalled(const Expr *E, const ASTContext &AST) {
  const auto *Named = dyn_cast_or_null<FunctionDecl>(declarationNamedBy(E));
  return isa<LambdaExpr>(E) ||
         (Named && !Named->isWeak() && Named->param_empty() &&
          Named->getReturnType()->isIntegerType() &&
          !isFromMacro(E->getBeginLoc(), AST));
}

std::optional<Possible> truthByKind(const Expr *E, const Function &F) {
  const SourceManager &SM = F.ast().getSourceManager();
  if (const auto *Op = dyn_cast<clang::BinaryOperator>(E);
      Op && Op->isCommaOp())
    E = asWritten(Op->getRHS());
  if (isa<clang::StringLiteral>(E)) {
    // A macro's string may be null in another configuration.
    const Node *N = F.nodeOf(E);
    const Node *Assertion = N ? N->above(Role::Assertion) : nullptr;
    Possible Text = Possible::between(1, 1, Limit::Text, E);
    Text.RestsOnName =
        macrosBehind(E->getBeginLoc(), SM).size() >
        (Assertion ? macrosBehind(Assertion->location(), SM).size() : 0);
    return Text;
  }
  if (!notFoundBy(calleeOf(E)).empty())
    return Possible::between(1, 1, Limit::Position, E);
  if (isUncalled(E, F.ast()))
    return Possible::between(1, 1, Limit::Uncalled, E);
  return std::nullopt;
}

StringRef notFoundBy(const FunctionDecl *Search) {
  for (const PositionSearch &Row : libraryTable().PositionSearches)
    if (isNamed(Search, Row.Methods))
      return Row.NotFound;
  return {};
}

static const EnumConstantDecl *enumeratorOf(const Expr *E) {
  return dyn_cast_or_null<EnumConstantDecl>(declarationNamedBy(E));
}

std::optional<Possible> enumeratorsOf(const Expr *E, Form Relation,
                                      const Expr *Other) {
  const EnumConstantDecl *Named = enumeratorOf(Other);
  const auto *Enum = Named ? E->getType()->getAs<EnumType>() : nullptr;
  if (!Enum || enumeratorOf(E))
    return std::nullopt;
  const auto ValueOf = [](const EnumConstantDecl *Each) {
    return Each->getInitVal().extOrTrunc(64).getSExtValue();
  };
  SmallVector<int64_t> Values;
  int64_t Bits = 0;
  for (const EnumConstantDecl *Each : Enum->getDecl()->enumerators())
    Bits |= Values.emplace_back(ValueOf(Each));
  sort(Values);
  // An upper bound looks out for garbage, and so does a second name for the
  // lower one, as in `First = Red`.
  if (Values.size() < 2 ||
      (Named->getDeclContext() == Enum->getDecl()
           ? count(Values, ValueOf(Named)) > 1 ||
                 (Relation != Form::GreaterEqual && Relation != Form::Less)
           : Relation != Form::NotEqual))
    return std::nullopt;
  // Flags combine into values that have no name.
  if (Values.front() >= 0 &&
      Values.back() > static_cast<int64_t>(Values.size()) &&
      (ValueOf(Named) & ~Bits) == 0)
    return std::nullopt;
  return Possible::between(Values.front(), Values.back(), Limit::Enumerators,
                           E);
}

bool matchesEverything(const Expr *Matcher, const ASTContext &AST) {
  const MatcherTable &Table = matcherTable();
  Matcher = withoutCasts(Matcher);
  const std::optional<Call> Made = callOf(Matcher);
  if (!Made)
    return isNamed(variableOf(Matcher), Table.Wildcards);
  if (isNamed(Made->Callee, Table.Lenient))
    return any_of(Made->Arguments, [&](const Expr *Part) {
      return matchesEverything(Part, AST);
    });
  const auto *Text = Made->Arguments.empty()
                         ? nullptr
                         : dyn_cast<clang::StringLiteral>(
                               withoutCasts(Made->Arguments.front()));
  return isNamed(Made->Callee, Table.Substrings) && Text &&
         Text->getLength() == 0 && !isFromMacro(Text->getBeginLoc(), AST);
}

/// \p E as a comparison of an integer with a constant on the right.
static std::optional<Claim> boundIn(const Expr *E, bool Outcome,
                                    const ASTContext &AST) {
  const SmallVector<Claim, 1> Claims = claimsOf(E, Outcome);
  if (Claims.size() == 1 && isComparison(Claims.front().Relation))
    for (const Claim &Side : {Claims.front(), Claims.front().mirrored()})
      if (constantOf(Side.Right, AST) && !constantOf(Side.Left, AST) &&
          Side.Left->getType()->isIntegralOrEnumerationType())
        return Side;
  return std::nullopt;
}

const Expr *bareAlternative(const clang::BinaryOperator &Or,
                            const ASTContext &AST) {
  const Expr *Bare = asWritten(Or.getRHS());
  const Expr *Before = asWritten(Or.getLHS());
  if (const auto *Chain = dyn_cast<clang::BinaryOperator>(Before);
      Chain && Chain->getOpcode() == BO_LOr)
    Before = Chain->getRHS();
  const std::optional<int64_t> Value = constantOf(Bare, AST);
  if (Value.value_or(0) == 0 || Bare->isKnownToHaveBooleanValue())
    return nullptr;
  const std::optional<Claim> Compared = boundIn(Before, true, AST);
  if (!Compared || Compared->Relation != Form::Equal)
    return nullptr;
  // A switch is 1, and so may be a sibling of the first value.
  const auto FirstWord = [&](const Expr *E) {
    const SmallVector<std::string> Words =
        splitWords(textOf(E->getSourceRange(), AST));
    return Words.empty() ? "" : Words.front();
  };
  const EnumConstantDecl *First = enumeratorOf(Compared->Right);
  const EnumConstantDecl *Second = enumeratorOf(Bare);
  return *Value != 1 || FirstWord(Bare) == FirstWord(Compared->Right) ||
                 (First && Second &&
                  First->getDeclContext() == Second->getDeclContext())
             ? Bare
             : nullptr;
}

bool isLeftEmpty(const Expr *E, const Function &F) {
  const ValueDecl *Variable = variableOf(asWritten(E));
  const Node *Initial = isLocal(Variable) ? F.declarationOf(Variable) : nullptr;
  return Initial && Initial->Initialises && Initial->as<CXXConstructExpr>() &&
         callOf(Initial->Code)->Arguments.empty() &&
         isNamed(classOf(Variable->getType()), libraryTable().Containers) &&
         !Variable->getType().isConstQualified() &&
         F.mentionsOf(Variable,
                      [](const Node &Mention) {
                        return isWrite(Mention) ||
                               // A map makes the element that it is asked for.
                               (Mention.Parent->as<CXXOperatorCallExpr>() &&
                                identifierOf(classOf(Mention.expr()->getType()))
                                    .ends_with("map"));
                      })
             .empty() &&
         !hasDirectiveIn(Variable->getSourceRange(), F.unit()) &&
         !isShared(*Variable, F);
}

} // namespace vacuity
