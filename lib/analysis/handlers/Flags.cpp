#include "lib/analysis/handlers/Flags.h"

#include "lib/analysis/handlers/Handlers.h"
#include "lib/catalog/Library.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
/// A change in a `try` or its handlers, and what becomes of it afterwards.
struct Write {
  const ValueDecl *Variable;
  const Node *Operation;
  Fate Later;
};
} // namespace

/// Whether \p Later hands a variable to the function that \p Earlier did, for
/// another failure.
static bool repeatsFailingCall(const Access &Later, const Access &Earlier) {
  return Later.Is == Access::Kind::PassOut && Earlier.Is == Later.Is &&
         calleeOf(Later.Operation->Code) == calleeOf(Earlier.Operation->Code) &&
         Later.Operation->findAbove(expectsThrow);
}

/// Whether \p W, which is made at \p Change, may be judged after \p Try.
static bool mayBeJudged(const Write &W, const Node &Change, const Node &Try) {
  const Test *T = Try.Owner->AsTest;
  if (!T || !isa<FieldDecl>(W.Variable) || !blockOf(Try).contains(Change))
    return W.Later.mayBeJudged();
  // A test prepares its fixture's members; only it and its helpers read them.
  // An object that is only handed out is no flag for a fixture out of sight.
  const bool IsFlag = !classOf(W.Variable->getType()) ||
                      accessOf(Change).Is != Access::Kind::PassOut;
  return !W.Later.Assertions.empty() || !W.Later.Branches.empty() ||
         effectsAround(*T).canFail() ||
         (IsFlag && effectsAround(*T).mayFail()) ||
         !nodesIn({Try.End, Try.Owner->root().End}, [](const Node &N) {
            return !N.Use && effectsOf(N).mayFail();
          }).empty();
}

/// The changes in \p Region to variables that outlive \p Try and may be judged.
static SmallVector<Write> judgedWrites(const Node &Region, const Node &Try) {
  SmallVector<Write> Writes;
  for (const Node &N : Region.all()) {
    const ValueDecl *Variable = variableOf(N.Code);
    if (!Variable || N.IsDead || isNamed(Variable, libraryTable().Streams))
      continue;
    const Access Use = accessOf(N);
    const Node *Declaration = N.Owner->declarationOf(Variable);
    // The subject's own objects are what the test is about, and no flags.
    const CXXRecordDecl *Class = classOf(Variable->getType());
    const bool IsWorkedOn = (Use.Is == Access::Kind::PassOut ||
                             (Use.Is == Access::Kind::Modify &&
                              Use.Operation->as<CXXOperatorCallExpr>() &&
                              callsSubject(*Use.Operation))) &&
                            Class && blockOf(Try).contains(N) &&
                            N.files().originOf(*Class) == Origin::Subject;
    const bool IsTold =
        Use.Is == Access::Kind::Operate && !blockOf(Try).contains(N);
    if (!(Use.changesValue() || IsTold) || IsWorkedOn ||
        prints(*Use.Operation) || (Declaration && Try.contains(*Declaration)))
      continue;
    const Write W = {
        Variable, Use.Operation,
        fateOf(*Variable, *Use.Operation, [&](const Node &Mention) {
          return Try.contains(Mention) ||
                 repeatsFailingCall(accessOf(Mention), Use);
        })};
    if (mayBeJudged(W, N, Try))
      Writes.push_back(W);
  }
  return Writes;
}

bool recordsOutcome(const Node &Try) { return !judgedWrites(Try, Try).empty(); }

using Lookup = function_ref<std::optional<int64_t>(const Expr *)>;

/// Whether all of \p Claims hold, given the values that \p ValueOf knows.
static std::optional<bool> allHold(ArrayRef<Claim> Claims,
                                   const ASTContext &AST, Lookup ValueOf) {
  if (Claims.empty())
    return std::nullopt;
  for (const Claim &C : Claims) {
    const std::optional<int64_t> Left = ValueOf(withoutCasts(C.Left));
    const std::optional<int64_t> Right = ValueOf(withoutCasts(C.Right));
    std::optional<bool> Holds;
    if (!Left != !Right)
      Holds = evaluate(C, AST, withoutCasts(Left ? C.Left : C.Right),
                       Left ? *Left : *Right);
    else if (Left &&
             (C.Relation == Form::Equal || C.Relation == Form::NotEqual))
      Holds = (*Left == *Right) == (C.Relation == Form::Equal);
    if (!Holds || !*Holds)
      return Holds;
  }
  return true;
}

/// The constant that \p Call passes for the parameter \p E.
static std::optional<int64_t> argumentFor(const Expr *E, const Node *Call) {
  const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(variableOf(E));
  const auto *Called = Call ? Call->as<CallExpr>() : nullptr;
  if (!Parameter || !Called ||
      Parameter->getFunctionScopeIndex() >= Called->getNumArgs())
    return std::nullopt;
  return constantOf(Called->getArg(Parameter->getFunctionScopeIndex()),
                    Call->ast());
}

static SmallVector<const Node *> callsOf(const Function &F) {
  SmallVector<const Node *> Calls;
  for (const Node *Mention : modelOf(F).mentionsOf(F))
    if (isCallee(*Mention))
      Calls.push_back(Mention->Parent);
  return Calls;
}

const Node *callerThatSatisfies(const Node &Assertion) {
  for (const Node *Call : callsOf(*Assertion.Owner))
    if (allHold(claimsOf(Assertion), Call->ast(),
                [&](const Expr *E) { return argumentFor(E, Call); }) == true)
      return Call;
  return nullptr;
}

/// Whether the assertion or branch \p Judge passes if \p Flag is \p Value, when
/// its function is called by \p Call.
static std::optional<bool> passes(const Node &Judge, const ValueDecl *Flag,
                                  int64_t Value, const Node *Call = nullptr) {
  const auto ValueOf = [&](const Expr *E) {
    return variableOf(E) == Flag ? Value : argumentFor(E, Call);
  };
  if (Judge.Use)
    return allHold(claimsOf(Judge), Judge.ast(), ValueOf);
  const auto *If = Judge.as<IfStmt>();
  const Node *Then =
      If && !If->getElse() ? Judge.Owner->nodeOf(If->getThen()) : nullptr;
  if (!Then || none_of(Then->all(), alwaysFails))
    return std::nullopt;
  return allHold(claimsOf(If->getCond(), false), Judge.ast(), ValueOf);
}

/// What is content after \p W: \p Judge, or a call that tells it to be.
static const Node *accepting(const Node &Judge, const Write &W) {
  const std::optional<Binary> Op = binaryOf(W.Operation->Code);
  if (Op && Op->Operator == BO_Assign) {
    const std::optional<int64_t> Value = constantOf(Op->Right, Judge.ast());
    if (!Value || passes(Judge, W.Variable, *Value) == true)
      return Value ? &Judge : nullptr;
    for (const Node *Call : callsOf(*Judge.Owner))
      if (passes(Judge, W.Variable, *Value, Call) == true)
        return Call;
    return nullptr;
  }
  // A count of errors, which must not stay at zero.
  const auto *Unary = W.Operation->as<UnaryOperator>();
  const Node *Initial = Judge.Owner->declarationOf(W.Variable);
  return ((Unary && Unary->isIncrementOp()) ||
          (Op && Op->Operator == BO_AddAssign &&
           constantOf(Op->Right, Judge.ast()) == 1)) &&
                 Initial && constantOf(Initial->expr(), Judge.ast()) == 0 &&
                 passes(Judge, W.Variable, 0) == false &&
                 W.Variable->getType()->isIntegerType()
             ? &Judge
             : nullptr;
}

FlagVerdict flagsAfter(const Node &Catch) {
  const Node &Try = *Catch.Parent;
  FlagVerdict Verdict;
  const SmallVector<Write> Own = judgedWrites(Catch, Try);
  for (const Write &W : judgedWrites(Try, Try)) {
    // What `main` then returns is judged at its `return`.
    if (Try.Owner->Runs == Duty::Main && W.Later.Assertions.empty() &&
        W.Later.Branches.empty())
      continue;
    const bool IsSetHere = any_of(
        Own, [&](const Write &Other) { return Other.Variable == W.Variable; });
    // What the block counts up too does not say that an error came.
    Verdict.MayFail |= !IsSetHere || (!Catch.contains(*W.Operation) &&
                                      blockOf(Try).contains(*W.Operation) &&
                                      !binaryOf(W.Operation->Code));
  }
  for (const Write &W : Own) {
    Verdict.MayFail |= W.Later.Escapes || W.Later.IsReturned;
    for (const Node *Judge :
         concat<const Node *const>(W.Later.Assertions, W.Later.Branches)) {
      const Node *Content = accepting(*Judge, W);
      Verdict.MayFail |= !Content;
      Verdict.Accepts = Verdict.Accepts ? Verdict.Accepts : Content;
    }
  }
  return Verdict;
}

/// Whether \p Return gives zero if its variables are as they started.
static bool startsAsSuccess(const Node &Return) {
  const Expr *Status = withoutCasts(Return.as<ReturnStmt>()->getRetValue());
  const auto FirstValue = [&](const Expr *E) -> std::optional<int64_t> {
    const auto *Variable = dyn_cast_or_null<VarDecl>(variableOf(E));
    if (!Variable || Variable->getType().isConstQualified() ||
        !Variable->getType()->isIntegerType())
      return std::nullopt;
    if (Variable->getAnyInitializer())
      return constantOf(Variable->getAnyInitializer(), Return.ast());
    return Variable->hasGlobalStorage() && Variable->hasDefinition()
               ? std::optional<int64_t>(0)
               : std::nullopt;
  };
  const auto Gives = [&](const Expr *E, bool Outcome) {
    const SmallVector<Claim, 1> Claims = claimsOf(E, Outcome);
    return none_of(Claims,
                   [&](const Claim &C) {
                     return FirstValue(C.Left) && FirstValue(C.Right);
                   }) &&
           allHold(Claims, Return.ast(), FirstValue) == true;
  };
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Status))
    return (Gives(Choice->getCond(), true) &&
            constantOf(Choice->getTrueExpr(), Return.ast()) == 0) ||
           (Gives(Choice->getCond(), false) &&
            constantOf(Choice->getFalseExpr(), Return.ast()) == 0);
  return constantOf(Status, Return.ast()) == 0 || Gives(Status, false);
}

const Node *acceptsReturn(const Node &Return) {
  const Function &F = *Return.Owner;
  if (F.Runs == Duty::Main && Return.Scope == &F.root())
    return startsAsSuccess(Return) ? &Return : nullptr;
  const std::optional<int64_t> Value =
      constantOf(Return.as<ReturnStmt>()->getRetValue(), Return.ast());
  if (!Value || Return.Scope != &F.root())
    return nullptr;
  if (F.AsTest)
    return F.declaration().getAsFunction()->getReturnType()->isBooleanType() ||
                   returnsVerdict(F)
               ? nullptr
               : &Return;
  // Like `main`, it may return only a status.
  if (*Value == 0 && returnsVerdict(F) &&
      !F.declaration().getAsFunction()->getReturnType()->isBooleanType() &&
      all_of(F.find<ReturnStmt>(),
             [](const Node *Each) {
               return Each->Scope->Parent ||
                      isa_and_nonnull<IntegerLiteral>(
                          withoutCasts(Each->as<ReturnStmt>()->getRetValue()));
             }) &&
      returnsSuccess(Return) && Return.Parent->Parent == &F.root())
    return &Return;
  const Node *Content = nullptr;
  for (const Node *Mention : modelOf(F).mentionsOf(F)) {
    const Node &Call = *Mention->Parent;
    const Node *Assertion =
        Call.findAbove([](const Node &N) { return N.Use != nullptr; });
    if (!Assertion)
      return nullptr;
    // A caller that wants the other answer is not misled.
    const std::optional<bool> Holds =
        allHold(claimsOf(*Assertion), Return.ast(), [&](const Expr *E) {
          return E && E == Call.Code ? Value : std::nullopt;
        });
    if (!Holds)
      return nullptr;
    if (*Holds && !Content)
      Content = Assertion;
  }
  return Content;
}

} // namespace vacuity
