#include "lib/analysis/tautology/Tautology.h"

#include "lib/analysis/tautology/Evaluator.h"
#include "lib/analysis/tautology/SameValue.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/tree/DeadCode.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

using Kind = Tautology::Kind;

/// Whether \p Before is a statement with a call whose result goes elsewhere, or
/// nowhere. That result is what an assertion on an older value was meant for.
static bool hasFreshCall(const Node *Before) {
  if (!Before || Before->Use || !(Before->expr() || Before->as<DeclStmt>()))
    return false;
  const Node *Call = find_if(Before->all(), [](const Node &N) {
    return N.as<CallExpr>() && !N.as<CXXOperatorCallExpr>();
  });
  return Call != Before->End && Call->expr()->getType()->isScalarType() &&
         !prints(*Call) && !effectsOf(*Call).canFail() &&
         !namesCleanUp(identifierOf(calleeOf(Call->Code))) &&
         !(Call == Before && makerOf(*Call).has(Maker::Library));
}

static std::optional<Tautology> settledEarlier(const Claim &C,
                                               const Node &Asker) {
  const Node *Before = Asker.previous();
  const Possible Outcome =
      hasFreshCall(Before) ? possibleOutcomeSoFar(C, *Asker.Owner) : Possible();
  if (Outcome.truth() != true || Outcome.Cause != Limit::Earlier ||
      Before <= Outcome.Since)
    return std::nullopt;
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
  if (IsCopy || isFromMacro(Outcome.Culprit->getExprLoc(), Asker.ast()) ||
      hasDirectiveIn({Since.location(), Asker.location()}, Asker.unit()))
    return std::nullopt;
  return Tautology{Kind::Settled, Outcome.Culprit, &Since};
}

/// Whether \p Asker is one half of a check that \p Value is within its range.
static bool hasOtherBound(const Expr *Value, const Node &Asker) {
  return any_of(Asker.Parent->children(), [&](const Node *Sibling) {
    return any_of(claimsOf(*Sibling), [&](const Claim &Other) {
      return Other.Right && Other.Relation != Form::Equal &&
             Other.Left != Value && Other.Right != Value &&
             (sameCode(Other.Left, Value, Asker.ast()) ||
              sameCode(Other.Right, Value, Asker.ast()));
    });
  });
}

/// \p Assertion, with the assertions just before and after it.
static NodeList withNeighbours(const Node &Assertion) {
  const NodeList All = Assertion.Owner->find(Role::Assertion);
  const size_t Own = lower_bound(All, &Assertion) - All.begin();
  return All.take_front(Own + 2).drop_front(std::max<size_t>(Own, 1) - 1);
}

/// What the evaluator's answer for \p C says of a mistake.
static std::optional<Tautology> knownOutcome(const Claim &C,
                                             const Node &Asker) {
  const Possible Outcome = possibleOutcomeOf(C, *Asker.Owner);
  if (!Outcome.truth())
    return settledEarlier(C, Asker);
  if (Outcome.truth() == false || Outcome.RestsOnName)
    return std::nullopt;
  const Expr *Culprit = Outcome.Culprit;
  const auto Fault = [&](Kind Is) { return Tautology{Is, Culprit}; };
  switch (Outcome.Cause) {
  case Limit::Type:
    return Fault(C.Right && Culprit->getType()->isUnsignedIntegerType() &&
                         (constantOf(C.Right, Asker.ast()) == 0 ||
                          constantOf(C.Left, Asker.ast()) == 0)
                     ? Kind::Unsigned
                     : Kind::Range);
  case Limit::Enumerators:
    // A guard, or a pair of bounds, looks out for garbage.
    if (C.Relation != Form::NotEqual &&
        (!C.Right || !Asker.Use || hasOtherBound(Culprit, Asker)))
      return std::nullopt;
    return Fault(Kind::Enumerators);
  case Limit::NotNull:
    return Fault(Culprit->getType()->isArrayType() ? Kind::Array
                                                   : Kind::Address);
  case Limit::Operator:
    return Fault(C.Right ? Kind::Range : Kind::Bits);
  case Limit::Assignment:
    return Fault(Kind::Assignment);
  case Limit::OtherSide:
    return Fault(Kind::Exhaustive);
  case Limit::Same:
    return Fault(Kind::Self);
  case Limit::Text:
    return Fault(Kind::String);
  case Limit::Uncalled:
    return Fault(Kind::Uncalled);
  case Limit::Position:
    // Where another assertion asks for the same position, this one says that it
    // is not zero.
    if (Asker.Use && any_of(withNeighbours(Asker), [&](const Node *Other) {
          return any_of(claimsOf(*Other), [&](const Claim &Its) {
            return Its.Right && (sameCode(Its.Left, Culprit, Asker.ast()) ||
                                 sameCode(Its.Right, Culprit, Asker.ast()));
          });
        }))
      return std::nullopt;
    return Fault(Kind::Position);
  case Limit::Wildcard:
    return Fault(Kind::Matcher);
  case Limit::Decided:
    return Fault(Kind::OrTrue);
  case Limit::BareConstant:
    return Fault(Kind::OrConstant);
  default:
    return std::nullopt;
  }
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

/// Whether \p C assigns a value that the test had already. To assert what a
/// call gives as it is stored is an idiom.
static bool assignsAgain(const Claim &C, const ASTContext &AST) {
  const auto *Op = dyn_cast<clang::BinaryOperator>(C.Left);
  if (C.Relation != Form::True || !Op || Op->getOpcode() != BO_Assign ||
      Op->isInstantiationDependent())
    return false;
  const Expr *Given = withoutCasts(Op->getRHS());
  return !isFromMacro(Op->getOperatorLoc(), AST) &&
         !truthOf(Op->getRHS(), AST) && !callOf(Given) &&
         !isa<CXXNewExpr>(Given) &&
         !(isLocal(variableOf(asWritten(Op->getLHS()))) &&
           Op->getType()->isPointerType());
}

/// A known outcome, or a claim that can fail and is not the one that was meant.
static std::optional<Tautology> slipIn(const Claim &C, const Node &Assertion) {
  if (const std::optional<Tautology> Found = knownOutcome(C, Assertion))
    return Found;
  if (assignsAgain(C, Assertion.ast()))
    return Tautology{Kind::AssignsAgain, C.Left};
  if (const Expr *Compared = givenTwiceByHelper(C, Assertion))
    return Tautology{Kind::SameArguments, Compared};
  for (const Claim &Side : {C, C.mirrored()})
    if (C.Right && takesOrderForStatus(Side, Assertion.ast()))
      return Tautology{Kind::OneSided, Side.Left};
  return std::nullopt;
}

/// The first fault, if \p FaultIn finds one in each claim. Literals that are
/// true do not count by themselves, and do no harm.
static std::optional<Tautology>
faultInAll(ArrayRef<Claim> Claims, const Node &Asker,
           function_ref<std::optional<Tautology>(const Claim &, const Node &)>
               FaultIn) {
  std::optional<Tautology> First;
  for (const Claim &C : Claims) {
    const std::optional<Tautology> Found = FaultIn(C, Asker);
    if (!Found &&
        (C.Right || literalTruth(C.Left, Asker.ast().getSourceManager()) !=
                        (C.Relation == Form::True)))
      return std::nullopt;
    // In `x && "message"`, the string is no mistake.
    if (Found && !First && (Found->Is != Kind::String || Claims.size() == 1))
      First = Found;
  }
  return First;
}

/// What \p Assertion claims. If that is out of sight, and it is given one
/// condition, then that condition: were it to be false, a test in which it is
/// always true would not pass.
static SmallVector<Claim, 1> likelyClaimsOf(const Node &Assertion) {
  const MacroUse &Use = *Assertion.Use;
  if (Use.Claims != Form::Opaque || Use.Operands.size() != 1 ||
      !Use.Operands.front()->as<CallExpr>())
    return claimsOf(Assertion);
  const SourceManager &SM = Assertion.ast().getSourceManager();
  const Expr *Condition = nullptr;
  for (const Node *Argument : Use.Operands.front()->children()) {
    if (isCallee(*Argument) ||
        SM.getFileLoc(Argument->location()) ==
            SM.getFileLoc(Assertion.location()) ||
        stringOf(Argument->expr()))
      continue;
    const auto *Op = Argument->as<clang::BinaryOperator>();
    if (Condition || !Op ||
        !(Op->isComparisonOp() || Op->isLogicalOp() ||
          Op->getOpcode() == BO_Assign))
      return {};
    Condition = Argument->expr();
  }
  return Condition && Use.spec().isHomeMade() ? claimsOf(Condition, true)
                                              : SmallVector<Claim, 1>();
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
  std::optional<Tautology> Found =
      faultInAll(likelyClaimsOf(Assertion), Assertion, slipIn);
  if (const Expr *Compared = Found ? nullptr : nearItself(Assertion))
    Found = Tautology{Kind::Self, Compared};
  if (const Expr *Compared = Found ? nullptr : askedInPlaceOfTwin(Assertion))
    Found = Tautology{Kind::Twin, Compared};
  if (const Expr *Pointer = Found ? nullptr : pointerForStatus(Assertion))
    Found = Tautology{Kind::PointerForStatus, Pointer};
  return Found && !isPartOfLargerMacro(Assertion) ? Found : std::nullopt;
}

std::optional<Tautology> knownOutcomeOf(const Node &Branch, bool Outcome) {
  return faultInAll(claimsOf(Branch.condition(), Outcome), Branch,
                    knownOutcome);
}

bool isHalfOfRange(const Tautology &Fault, const Node &Assertion) {
  if (Fault.Is != Kind::Unsigned && Fault.Is != Kind::Range &&
      Fault.Is != Kind::Enumerators)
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
