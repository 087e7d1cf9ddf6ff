#include "lib/analysis/unpinned-error/UnpinnedThrow.h"

#include "lib/analysis/handlers/Handlers.h"
#include "lib/analysis/unpinned-error/UnpinnedResult.h"
#include "lib/catalog/Errors.h"
#include "lib/catalog/Matchers.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

QualType typeExpectedBy(const Claim &C) {
  const std::optional<Call> Matcher =
      C.Relation == Form::Matches && !C.IsNegated ? callOf(C.Right)
                                                  : std::nullopt;
  if (!Matcher || !Matcher->Arguments.empty() ||
      !isNamed(Matcher->Callee, matcherTable().Throws) ||
      !Matcher->Callee->getTemplateSpecializationArgs())
    return {};
  const SmallVector<QualType> Types = typeArguments(
      Matcher->Callee->getTemplateSpecializationArgs()->asArray());
  return Types.empty() ? QualType() : Types.front();
}

bool isThrowPinnedElsewhere(const Node &Assertion) {
  for (const Node &N : Assertion.all().drop_front())
    if ((N.as<CXXCatchStmt>() && looksAtError(N)) ||
        (N.as<CallExpr>() && effectsOf(N).has(Effect::Rethrows) &&
         effectsOf(N).has(Effect::Asserts)))
      return true;

  const Node *Call = firstCallIn(*Assertion.Use->Operands.front());
  if (!Call)
    return false;
  if (isPinnedAside(*Call, Assertion, {Call}))
    return true;
  // The same call again, under a closer look.
  const auto IsLookedAt = [](const Node &N) {
    return callOf(N.Code) && N.findAbove([](const Node &Above) {
      return Above.as<CXXTryStmt>() && Above.unit().once(&Above, [&] {
        return any_of(handlersOf(Above),
                      [](const Node *Catch) { return looksAtError(*Catch); });
      });
    });
  };
  return any_of(nodesIn(Assertion.Owner->root().all(), IsLookedAt),
                [&](const Node *N) {
                  return calleeOf(N->Code) == calleeOf(Call->Code) &&
                         !Assertion.contains(*N) &&
                         sameCode(N->Code, Call->Code, N->ast());
                });
}

const Expr *ignoredDetailOf(const Node &Assertion) {
  const Node *Statement = Assertion.Use->Operands.front();
  const std::optional<Binary> Comma = binaryOf(Statement->Code);
  // `make(), use()` is two steps. A text or an error is no step.
  const Expr *Detail = Comma && Comma->Operator == BO_Comma
                           ? withoutCasts(Comma->Right)
                           : nullptr;
  if (!Detail)
    return nullptr;
  const FunctionDecl *Callee = calleeOf(Detail);
  const bool IsText =
      stringOf(Detail) ||
      (mayBeMessage(Detail) && !Detail->getType()->isVoidType() &&
       !(Callee && Assertion.files().originOf(*Callee) != Origin::Library));
  const bool IsError = isa<CXXConstructExpr>(Detail) &&
                       any_of(withBases(classOf(Detail->getType())),
                              [](const CXXRecordDecl *Base) {
                                return isNamed(Base, errorTable().Roots);
                              });
  const bool IsMatcher =
      Callee && Assertion.files().originOf(*Callee) == Origin::Framework;
  return IsText || IsError || IsMatcher ? Comma->Right : nullptr;
}

bool throwsItself(const Node &Assertion) {
  const EffectSet Effects = effectsWithin(Assertion);
  return Effects.has(Effect::Throws) &&
         !Effects.has(Effect::CallsSubject, Effect::Unknown);
}

SmallVector<const Node *> throwingStatements(const Node &Assertion) {
  SmallVector<const Node *> Statements(Assertion.Use->Operands.begin(),
                                       Assertion.Use->Operands.end());
  if (Assertion.Use->Claims == Form::Matches)
    return {};
  if (Statements.size() == 1 && Statements.front()->as<CompoundStmt>())
    Statements = Statements.front()->children();
  erase_if(Statements, [](const Node *Statement) {
    return none_of(Statement->all(), [&](const Node &N) {
      // To make an empty object is no step that anyone suspects.
      const bool IsDefault =
          N.as<CXXConstructExpr>() && callOf(N.Code)->Arguments.empty();
      return !N.IsDead && N.Scope == Statement->Scope && mayThrow(N) &&
             !IsDefault &&
             (callsSubject(N) ||
              (calleeOf(N.Code) && effectsOf(N).has(Effect::CallsSubject)));
    });
  });
  return Statements;
}

bool canCrash(const Node &Statement) {
  return !all_of(Statement.all(), [](const Node &N) {
    const auto *Assignment = N.as<BinaryOperator>();
    return isa_and_nonnull<CompoundStmt, NullStmt, DeclRefExpr, IntegerLiteral,
                           CXXBoolLiteralExpr>(N.Code) ||
           (Assignment && Assignment->getOpcode() == BO_Assign);
  });
}

bool matchesAnyOutput(const Expr *Pattern, const ASTContext &AST) {
  // A macro may stand for a real pattern on another platform.
  const StringRef Written = textOf(Pattern->getSourceRange(), AST);
  if (isFromMacro(Pattern->getBeginLoc(), AST) && !Written.contains('('))
    return false;
  if (const std::optional<StringRef> Text = stringOf(Pattern))
    return Text->empty() || errorTable().EmptyPatterns.contains(*Text);
  return isNamed(variableOf(withoutCasts(Pattern)), matcherTable().Wildcards);
}

} // namespace vacuity
