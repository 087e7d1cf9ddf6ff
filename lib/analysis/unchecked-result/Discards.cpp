#include "lib/analysis/unchecked-result/Discards.h"

#include "lib/analysis/Stability.h"
#include "lib/analysis/UntouchedValue.h"
#include "lib/analysis/unchecked-result/Stores.h"
#include "lib/analysis/unpinned-error/FailureClaims.h"
#include "lib/catalog/Errors.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/Matchers.h"
#include "lib/catalog/TestNames.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallSet.h"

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
  if (Callee && N.location().isFileID() &&
      (isNamed(Callee, matcherTable().Substrings) ||
       isNamed(Callee, matcherTable().Ordered) ||
       any_of(matcherTable().Relations, [&](const MatcherTable::Row &Row) {
         return isNamed(Callee, Row.Names);
       })))
    return true;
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
  const CalleeSummary Helper(N.as<CallExpr>() && isDropped(N) ? calleeOf(N.Code)
                                                              : nullptr,
                             modelOf(N));
  if (!Helper || !Helper.isTestCode() || N.location().isMacroID() ||
      N.Owner->Runs == Duty::TearDown ||
      !N.expr()->getType()->isIntegralOrEnumerationType())
    return false;
  const EffectSet Effects = Helper.effects();
  return Helper.failsByResult() &&
         !Effects.has(Effect::Asserts, Effect::Arms, Effect::Unknown,
                      Effect::WritesState) &&
         Effects.has(Effect::CallsSubject) &&
         !namesCleanUp(identifierOf(calleeOf(N.Code)));
}

namespace {
/// What test code takes the result of a function for. OtherStatus is a `bool`
/// that is to be false.
enum class Reading : uint8_t { Nothing, Status, OtherStatus, Value };
} // namespace

/// What \p Side takes its left operand for, which is a result of \p Type.
static Reading readingOf(const Claim &Side, QualType Type, const Function &F) {
  if (!Side.Right && Type->isPointerType())
    return Reading::Value;
  if (!Side.Right)
    return Type->isBooleanType() && Side.Relation == Form::False
               ? Reading::OtherStatus
               : Reading::Status;
  const std::optional<int64_t> Expected = constantOf(Side.Right, F.ast());
  if (Type->isBooleanType() ||
      (Expected &&
       namesSuccess(textOf(Side.Right->getSourceRange(), F.ast()))) ||
      (Expected == 0 && Type->isSignedIntegerType() &&
       !Type->isEnumeralType() && Side.Relation != Form::Greater))
    return Reading::Status;
  // A test of a failure says nothing of what success is.
  return Expected && (*Expected < 0 || !isLiteral(*F.nodeOf(Side.Right)))
             ? Reading::Nothing
             : Reading::Value;
}

/// What must hold for \p F to pass, by its assertions and by its branches.
static SmallVector<Claim> claimsIn(const Function &F) {
  SmallVector<Claim> Claims;
  for (const Node *Assertion : F.find(Role::Assertion)) {
    const MacroUse &Use = *Assertion->Use;
    append_range(Claims, claimsOf(*Assertion));
    // With nothing to compare it with, its operand can only be a status.
    if (Use.Claims == Form::Opaque && !Use.Operands.empty() &&
        Use.Operands.front()->expr() &&
        (Use.Operands.size() == 1 ||
         Use.spec().Owner->TakesStatus.matches(Use.spec().Name)))
      Claims.push_back({Form::True, Use.Operands.front()->expr()});
  }
  const auto Fails = [](const Node &N) {
    return alwaysFails(N) || (N.as<ReturnStmt>() && !returnsSuccess(N));
  };
  for (const Node *Branch : F.find<IfStmt>())
    if (!nodesIn(Branch->all(), Fails).empty())
      append_range(Claims, claimsOf(Branch->condition(), false));
  return Claims;
}

/// For each call in \p F, what the first claim about its result takes it for.
static DenseMap<const Node *, Reading> readingsIn(const Function &F) {
  DenseMap<const Node *, Reading> Readings;
  Definitions::Known Told;
  for (const Claim &C : claimsIn(F))
    for (const Claim &Side : {C, C.mirrored()}) {
      const Expr *Asked = Side.Left;
      if (const std::optional<Call> Member = callOf(Asked);
          Member && Member->Object && isVerdictMember(Member->Callee))
        Asked = Member->Object;
      const Node *Value = F.nodeOf(Asked);
      if (C.Relation == Form::Matches || !Value ||
          (Side.Right && !F.nodeOf(Side.Right)) ||
          readingOf(Side, Asked->getType(), F) == Reading::Nothing)
        continue;
      for (const ValueSource &Source :
           sourcesOf(*Value, Trace::ToOutputs, &Told))
        if (Source.How == Definition::Kind::Assignment &&
            Source.At->as<CallExpr>())
          Readings.try_emplace(
              Source.At, readingOf(Side, Source.At->expr()->getType(), F));
    }
  return Readings;
}

static Reading readingOf(const Node &Called) {
  const Function &F = *Called.Owner;
  return F.unit().once(&F, [&] { return readingsIn(F); }).lookup(&Called);
}

/// Whether the test goes on, and does not try to ask for the outcome in another
/// way.
static bool goesOnUnaware(const Node &Called) {
  const Node *Next = assertionAfter(Called);
  // The call in which a home-made assertion ends runs before it.
  if (const Node *Around = Next ? Next->above(Role::Assertion) : nullptr)
    Next = Around;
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
    SmallSet<Reading, 3> Readings;
    for (const Node *Used : Of.Used)
      if (const Reading Is = readingOf(*Used); Is != Reading::Nothing) {
        Readings.insert(Is);
        Judged.push_back(Used);
      }
    // A truth that is expected both ways may only describe what was done.
    if (Readings.contains(Reading::Value) || Readings.size() > 1 ||
        Judged.size() < Of.Dropped.size())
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
