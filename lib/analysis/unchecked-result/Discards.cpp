#include "lib/analysis/unchecked-result/Discards.h"

#include "lib/analysis/Stability.h"
#include "lib/analysis/UntouchedValue.h"
#include "lib/analysis/unchecked-result/Stores.h"
#include "lib/analysis/unpinned-error/FailureClaims.h"
#include "lib/catalog/Errors.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/TestNames.h"

#include "llvm/ADT/MapVector.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// Whether the author could have looked at the value of \p N, and did not.
static bool isDropped(const Node &N) {
  return !N.IsDead && isDiscarded(N) && !mayBeMeantToThrow(N) &&
         !N.expr()->getType().isNull() && !N.expr()->getType()->isVoidType() &&
         !N.expr()->isTypeDependent();
}

bool isDroppedComparison(const Node &N) {
  if (!N.expr() || !isDropped(N))
    return false;
  const FunctionDecl *Callee = calleeOf(N.Code);
  if (const std::optional<Binary> Op = binaryOf(N.Code))
    return formOf(Op->Operator) != Form::Opaque && !effectsOf(N).mayFail() &&
           !effectsOf(N).has(Effect::WritesState) &&
           N.expr()->getType()->isIntegerType();
  if (!Callee || !N.expr()->getType()->isIntegralOrEnumerationType() ||
      N.location().isMacroID())
    return false;
  const Call Called = *callOf(N.Code);
  return isNamed(Callee, libraryTable().ThreeWayComparisons) ||
         isNamed(Callee, libraryTable().SequenceComparisons) ||
         (Called.Arguments.size() + (Called.Object ? 1 : 0) >= 2 &&
          namesComparison(identifierOf(Callee)) && onlyAsks(N) &&
          !effectsOf(N).mayFail() &&
          !effectsOf(N).has(Effect::Prints, Effect::CompiledOut));
}

bool isDroppedVerdict(const Node &N) {
  const Function *Helper =
      N.as<CallExpr>() && isDropped(N) ? functionCalledBy(N) : nullptr;
  if (!Helper || !Helper->IsTestCode || N.location().isMacroID() ||
      N.Owner->Runs == Duty::TearDown ||
      !N.expr()->getType()->isIntegralOrEnumerationType())
    return false;
  const EffectSet Effects = effectsOf(*Helper);
  return (failsByResult(*Helper) ||
          (Helper->AsTest && returnsVerdict(*Helper))) &&
         !Effects.has(Effect::Asserts, Effect::Arms, Effect::Unknown,
                      Effect::WritesState) &&
         Effects.has(Effect::CallsSubject) &&
         !namesCleanUp(identifierOf(&Helper->declaration()));
}

namespace {
/// What test code takes the result of a function for.
enum class Reading : uint8_t { Nothing, Status, Value };
} // namespace

static Reading readingOf(const Node &Called, const Claim &C) {
  const ASTContext &AST = Called.ast();
  for (const Claim &Side : {C, C.mirrored()}) {
    const Expr *Asked = Side.Left;
    if (const std::optional<Call> Member = callOf(Asked);
        Member && Member->Object && isVerdictMember(Member->Callee))
      Asked = Member->Object;
    const Node *Value = Called.Owner->nodeOf(Asked);
    if (!Value || none_of(sourcesOf(*Value), [&](const ValueSource &Source) {
          return Source.At == &Called &&
                 Source.How == Definition::Kind::Assignment;
        }))
      continue;
    const QualType Type = Called.expr()->getType();
    if (!Side.Right)
      return Type->isPointerType() ? Reading::Value : Reading::Status;
    const std::optional<int64_t> Expected = constantOf(Side.Right, AST);
    const StringRef Name = textOf(Side.Right->getSourceRange(), AST);
    if (Type->isBooleanType() || (Expected && namesSuccess(Name)) ||
        (Expected == 0 && Type->isSignedIntegerType() &&
         !Type->isEnumeralType() && Side.Relation != Form::Greater))
      return Reading::Status;
    // A test of a failure says nothing of what success is.
    return Expected && !isLiteral(*Called.Owner->nodeOf(Side.Right))
               ? Reading::Nothing
           : Expected < 0 && Expected ? Reading::Nothing
                                      : Reading::Value;
  }
  return Reading::Nothing;
}

static Reading readingOf(const Node &Called) {
  const Fate Later = fateOf(Called);
  SmallVector<Claim> Claims;
  for (const Node *Assertion : Later.Assertions) {
    append_range(Claims, claimsOf(*Assertion));
    if (const Expr *First = Assertion->Use->Operands.front()->expr();
        First && Assertion->Use->Claims == Form::Opaque &&
        namesStatusAssertion(Assertion->Use->spec().Name))
      Claims.push_back({Form::True, First});
  }
  for (const Node *Branch : Later.Branches)
    if (Branch->as<IfStmt>() && any_of(Branch->all(), [](const Node &N) {
          return alwaysFails(N) || (N.as<ReturnStmt>() && !returnsSuccess(N));
        }))
      append_range(Claims, claimsOf(Branch->condition(), false));
  for (const Claim &C : Claims)
    if (C.Relation != Form::Matches &&
        (!C.Right ||
         (Called.Owner->nodeOf(C.Left) && Called.Owner->nodeOf(C.Right))))
      if (const Reading Is = readingOf(Called, C); Is != Reading::Nothing)
        return Is;
  return Reading::Nothing;
}

/// Whether the test goes on, and does not try to ask for the outcome in another
/// way.
static bool goesOnUnaware(const Node &Called) {
  const Node *Next = assertionAfter(Called);
  return Next && !alwaysFails(*Next) &&
         !(Next->has(Role::Assertion) && untouchedLocal(*Next)) &&
         none_of(Next->all(), [](const Node &N) {
           return hasWord(identifierOf(declarationNamedBy(N.Code)),
                          errorTable().DetailWords);
         });
}

std::vector<DroppedStatus> droppedStatuses(Model &M) {
  struct Calls {
    SmallVector<const Node *, 1> Dropped;
    SmallVector<const Node *, 1> Used;
  };
  MapVector<const FunctionDecl *, Calls> ByCallee;
  for (const Function &F : M.functions())
    for (const Node *N : F.find<CallExpr>())
      if (F.IsTestCode && !N->as<CXXOperatorCallExpr>() && callsSubject(*N) &&
          !N->expr()->getType()->isVoidType()) {
        Calls &Of = ByCallee[calleeOf(N->Code)->getCanonicalDecl()];
        (isDiscarded(*N) ? Of.Dropped : Of.Used).push_back(N);
      }

  std::vector<DroppedStatus> Found;
  for (const auto &[Callee, Of] : ByCallee) {
    if (Of.Dropped.empty() || Of.Dropped.size() > Of.Used.size() ||
        namesCleanUp(identifierOf(Callee)))
      continue;
    SmallVector<const Node *> Judged;
    bool IsValue = false;
    for (const Node *Used : Of.Used) {
      const Reading Is = readingOf(*Used);
      IsValue |= Is == Reading::Value;
      if (Is == Reading::Status)
        Judged.push_back(Used);
    }
    if (IsValue || Judged.size() < Of.Dropped.size())
      continue;
    for (const Node *Dropped : Of.Dropped)
      if (isDropped(*Dropped) && Dropped->location().isFileID() &&
          Dropped->Owner->Runs != Duty::TearDown &&
          !isDroppedComparison(*Dropped) && goesOnUnaware(*Dropped))
        Found.push_back({Dropped, Judged.front()});
  }
  return Found;
}

} // namespace vacuity
