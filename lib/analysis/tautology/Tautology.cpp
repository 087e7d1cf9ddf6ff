#include "lib/analysis/tautology/Tautology.h"

#include "lib/analysis/Stability.h"
#include "lib/analysis/tautology/Evaluator.h"
#include "lib/analysis/tautology/Ranges.h"
#include "lib/analysis/tautology/SameValue.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/Matchers.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/facts/Model.h"
#include "lib/model/tree/DeadCode.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// The call just before \p Asker whose result goes elsewhere, or nowhere. It is
/// what an assertion on an older value was meant for.
static const Node *freshCallBefore(const Node &Asker, const Node &Since) {
  const Node *Before = Asker.previous();
  if (!Before || Before <= &Since || Before->Use ||
      !(Before->expr() || Before->as<DeclStmt>()))
    return nullptr;
  const Node *Call = find_if(Before->all(), [](const Node &N) {
    return N.as<CallExpr>() && !N.as<CXXOperatorCallExpr>();
  });
  return Call != Before->End && Call->expr()->getType()->isScalarType() &&
                 !prints(*Call) && !effectsOf(*Call).canFail() &&
                 !namesCleanUp(identifierOf(calleeOf(Call->Code))) &&
                 !(Call == Before && makerOf(*Call).has(Maker::Library))
             ? Call
             : nullptr;
}

/// What the evaluator's answer for \p C says of a mistake.
static std::optional<Tautology> knownOutcome(const Claim &C,
                                             const Node &Asker) {
  using Kind = Tautology::Kind;
  const Possible Outcome = possibleOutcomeOf(C, *Asker.Owner);
  if (Outcome.truth() != true)
    return std::nullopt;
  const Expr *Culprit = Outcome.Culprit;
  if (Outcome.Cause == Limit::Earlier) {
    // The same assertion again is a duplicate.
    const Node &Since = *Outcome.Since;
    const bool IsCopy =
        Since.Parent == Asker.Parent &&
        any_of(claimsOf(Since), [&](const Claim &Other) {
          return Asker.Use && Other.Relation == C.Relation &&
                 sameCode(Other.Left, C.Left, Asker.ast()) &&
                 (!C.Right || sameCode(Other.Right, C.Right, Asker.ast())) &&
                 Since.Use->Invocation.Spec == Asker.Use->Invocation.Spec;
        });
    if (IsCopy ||
        !macrosBehind(Culprit->getExprLoc(), Asker.ast().getSourceManager())
             .empty() ||
        !freshCallBefore(Asker, Since) ||
        hasDirectiveIn({Since.location(), Asker.location()}, Asker.unit()))
      return std::nullopt;
    return Tautology{Kind::Settled, Culprit, {}, &Since};
  }
  if (Outcome.RestsOnName)
    return std::nullopt;
  switch (Outcome.Cause) {
  case Limit::Type: {
    const bool IsAgainstZero = C.Right &&
                               Culprit->getType()->isUnsignedIntegerType() &&
                               (constantOf(C.Right, Asker.ast()) == 0 ||
                                constantOf(C.Left, Asker.ast()) == 0);
    return Tautology{IsAgainstZero ? Kind::Unsigned : Kind::Range, Culprit};
  }
  case Limit::NotNull:
    return Tautology{Culprit->getType()->isArrayType() ? Kind::Array
                                                       : Kind::Address,
                     Culprit};
  case Limit::Operator:
    return Tautology{C.Right ? Kind::Range : Kind::Bits, Culprit};
  case Limit::Assignment:
    return Tautology{Kind::Assignment, Culprit};
  case Limit::OtherSide:
    return Tautology{Kind::Exhaustive, Culprit};
  default:
    return std::nullopt;
  }
}

/// Whether \p E is a predicate that is named, and not called.
static bool isUncalled(const Expr *E, const SourceManager &SM) {
  const auto *Named = dyn_cast_or_null<FunctionDecl>(declarationNamedBy(E));
  return isa<LambdaExpr>(E) ||
         (Named && !Named->isWeak() && Named->param_empty() &&
          Named->getReturnType()->isIntegerType() &&
          macrosBehind(E->getBeginLoc(), SM).empty());
}

static bool matchesEverything(const Expr *Matcher, const SourceManager &SM) {
  const MatcherTable &Table = matcherTable();
  Matcher = withoutCasts(Matcher);
  const std::optional<Call> Made = callOf(Matcher);
  if (!Made)
    return isNamed(variableOf(Matcher), Table.Wildcards);
  if (isNamed(Made->Callee, Table.Lenient))
    return any_of(Made->Arguments, [&](const Expr *Part) {
      return matchesEverything(Part, SM);
    });
  const auto *Text = Made->Arguments.empty()
                         ? nullptr
                         : dyn_cast<clang::StringLiteral>(
                               withoutCasts(Made->Arguments.front()));
  return isNamed(Made->Callee, Table.Substrings) && Text &&
         Text->getLength() == 0 &&
         macrosBehind(Text->getBeginLoc(), SM).empty();
}

/// Whether a macro for statuses, which takes what is not negative for success,
/// is given the result of `strcmp` or its kin.
static bool takesOrderForStatus(const Claim &C, const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  return C.Relation == Form::GreaterEqual &&
         isNamed(calleeOf(C.Left), libraryTable().ThreeWayComparisons) &&
         constantOf(C.Right, AST) == 0 &&
         macrosBehind(C.Right->getBeginLoc(), SM).size() >
             macrosBehind(C.Left->getBeginLoc(), SM).size();
}

static std::optional<Tautology> tautologyIn(const Claim &C,
                                            const Node &Assertion);

/// Literals that are true do not count by themselves, and do no harm.
static std::optional<Tautology> tautologyIn(ArrayRef<Claim> Claims,
                                            const Node &Assertion) {
  std::optional<Tautology> First;
  for (const Claim &C : Claims) {
    const std::optional<Tautology> Found = tautologyIn(C, Assertion);
    if (!Found &&
        (C.Right || literalTruth(C.Left, Assertion.ast().getSourceManager()) !=
                        (C.Relation == Form::True)))
      return std::nullopt;
    // In `x && "message"`, the string is no mistake.
    if (Found && !First &&
        (Found->Is != Tautology::Kind::String || Claims.size() == 1))
      First = Found;
  }
  return First;
}

static std::optional<Tautology> tautologyInCondition(const Expr *E, bool Holds,
                                                     const Node &Assertion) {
  ASTContext &AST = Assertion.ast();
  const std::optional<Binary> Op = binaryOf(E);
  const bool IsBuiltIn = Op && !Op->Overload;
  if (IsBuiltIn && Op->Operator == (Holds ? BO_LOr : BO_LAnd))
    for (const Expr *Side : {asWritten(Op->Left), asWritten(Op->Right)}) {
      if (literalTruth(Side, AST.getSourceManager()) == Holds ||
          (Holds && isa<clang::StringLiteral>(Side)))
        return Tautology{Tautology::Kind::OrTrue, Side};
      const std::optional<Tautology> Inner = Assertion.unit().deeper(
          [&] { return tautologyIn(claimsOf(Side, Holds), Assertion); });
      if (Inner)
        return Inner;
    }
  if (const Expr *Bare = IsBuiltIn && Holds && Op->Operator == BO_LOr
                             ? bareAlternative(*Op, AST)
                             : nullptr)
    return Tautology{Tautology::Kind::OrConstant, Bare};
  if (!Holds)
    return std::nullopt;
  // To assert what a call gives as it is stored is an idiom.
  if (IsBuiltIn && Op->Operator == BO_Assign && Assertion.Use &&
      macrosBehind(Op->Location, AST.getSourceManager()).empty() &&
      !truthOf(Op->Right, AST) && !callOf(withoutCasts(Op->Right)) &&
      !isa<CXXNewExpr>(withoutCasts(Op->Right)) &&
      !(isLocal(variableOf(asWritten(Op->Left))) &&
        Op->Left->getType()->isPointerType()))
    return Tautology{Tautology::Kind::AssignsAgain, E};
  const Expr *Last =
      IsBuiltIn && Op->Operator == BO_Comma ? asWritten(Op->Right) : E;
  if (isa<clang::StringLiteral>(Last) &&
      macrosBehind(Last->getBeginLoc(), AST.getSourceManager()).size() <=
          macrosBehind(Assertion.location(), AST.getSourceManager()).size())
    return Tautology{Tautology::Kind::String, Last};
  for (const PositionSearch &Search : libraryTable().PositionSearches)
    if (isNamed(calleeOf(E), Search.Methods))
      return Tautology{Tautology::Kind::Position, E, Search.NotFound};
  if (isUncalled(E, AST.getSourceManager()))
    return Tautology{Tautology::Kind::Uncalled, E};
  return std::nullopt;
}

static std::optional<Tautology> tautologyIn(const Claim &C,
                                            const Node &Assertion) {
  if (C.Left->isInstantiationDependent() ||
      (C.Right && C.Right->isInstantiationDependent()))
    return std::nullopt;
  if (C.Relation == Form::Matches) {
    if (!C.IsNegated &&
        matchesEverything(C.Right, Assertion.ast().getSourceManager()))
      return Tautology{Tautology::Kind::Matcher, C.Right};
    return std::nullopt;
  }
  if (const Expr *Compared = comparedWithItself(C, Assertion))
    return Tautology{Tautology::Kind::Self, Compared};
  if (const Expr *Compared = givenTwiceByHelper(C, Assertion))
    return Tautology{Tautology::Kind::SameArguments, Compared};
  if (const std::optional<Tautology> Found =
          C.Right ? std::nullopt
                  : tautologyInCondition(C.Left, C.Relation == Form::True,
                                         Assertion))
    return Found;
  if (const std::optional<Tautology> Found = knownOutcome(C, Assertion);
      Found || !C.Right)
    return Found;
  for (const Claim &Side : {C, C.mirrored()}) {
    if (holdsForWholeType(Side, Assertion))
      return Tautology{Tautology::Kind::Range, Side.Left};
    if (takesOrderForStatus(Side, Assertion.ast()))
      return Tautology{Tautology::Kind::OneSided, Side.Left};
  }
  return std::nullopt;
}

static const Expr *pointerForStatus(const Node &Assertion) {
  const MacroUse &Use = *Assertion.Use;
  const Expr *First =
      Use.Operands.empty() ? nullptr : Use.Operands.front()->expr();
  return First && First->getType()->isPointerType() &&
                 Use.spec().Owner->TakesStatus.matches(Use.spec().Name)
             ? First
             : nullptr;
}

/// \p Assertion, with the assertions just before and after it.
static NodeList withNeighbours(const Node &Assertion) {
  const NodeList All = Assertion.Owner->find(Role::Assertion);
  const size_t Own = lower_bound(All, &Assertion) - All.begin();
  return All.take_front(Own + 2).drop_front(std::max<size_t>(Own, 1) - 1);
}

/// Whether \p Assertion is one of several that a project's macro makes, so that
/// it cannot be left out for one use.
static bool isPartOfLargerMacro(const Node &Assertion) {
  const SourceManager &SM = Assertion.ast().getSourceManager();
  const SourceLocation Written = SM.getFileLoc(Assertion.location());
  return Assertion.location().isMacroID() &&
         Assertion.unit()
                 .once(Assertion.Owner,
                       [&] {
                         DenseMap<SourceLocation, unsigned> Counts;
                         for (const Node &N : Assertion.Owner->root().all())
                           if (N.has(Role::Assertion))
                             ++Counts[SM.getFileLoc(N.location())];
                         return Counts;
                       })
                 .lookup(Written) > 1;
}

std::optional<Tautology> tautologyIn(const Node &Assertion) {
  std::optional<Tautology> Found = tautologyIn(claimsOf(Assertion), Assertion);
  if (const Expr *Compared = Found ? nullptr : nearItself(Assertion))
    Found = Tautology{Tautology::Kind::Self, Compared};
  if (const Expr *Compared = Found ? nullptr : askedInPlaceOfTwin(Assertion))
    Found = Tautology{Tautology::Kind::Twin, Compared};
  if (const Expr *Pointer = Found ? nullptr : pointerForStatus(Assertion))
    Found = Tautology{Tautology::Kind::PointerForStatus, Pointer};
  return Found && !isPartOfLargerMacro(Assertion) ? Found : std::nullopt;
}

std::optional<Tautology> tautologyIn(const Node &Branch, bool Outcome) {
  return tautologyIn(claimsOf(Branch.condition(), Outcome), Branch);
}

bool isHalfOfRange(const Tautology &Fault, const Node &Assertion) {
  if (Fault.Is != Tautology::Kind::Unsigned &&
      Fault.Is != Tautology::Kind::Range)
    return false;

  const auto BoundsAbove = [&](const Claim &C) {
    return (C.Relation == Form::Less || C.Relation == Form::LessEqual) &&
           sameCode(withoutCasts(C.Left), withoutCasts(Fault.Culprit),
                    Assertion.ast());
  };
  return any_of(withNeighbours(Assertion), [&](const Node *Other) {
    // The upper half is itself at fault if it stands alone.
    return !tautologyIn(*Other) &&
           any_of(claimsOf(*Other), [&](const Claim &C) {
             return BoundsAbove(C) || BoundsAbove(C.mirrored());
           });
  });
}

} // namespace vacuity
