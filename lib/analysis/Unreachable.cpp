#include "lib/analysis/Unreachable.h"

#include "lib/analysis/Stability.h"
#include "lib/analysis/handlers/Handlers.h"
#include "lib/analysis/tautology/Evaluator.h"
#include "lib/analysis/tautology/Tautology.h"
#include "lib/catalog/TestNames.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

using Reason = Unreached::Reason;

/// Whether \p N is an assertion that is written out: `if (rc) return FAILED;`.
static bool isGuard(const Node &N) {
  return N.as<IfStmt>() && N.location().isFileID() &&
         any_of(N.all(), [](const Node &Inner) {
           return alwaysFails(Inner) ||
                  (Inner.as<ReturnStmt>() && !returnsSuccess(Inner) &&
                   effectsWithin(*Inner.Parent).has(Effect::Prints));
         });
}

/// The first assertion in \p Code that is meant to pass, before any label.
static const Node *firstAssertionIn(ArrayRef<Node> Code) {
  for (const Node &N : Code) {
    const Node *Switch = N.as<SwitchCase>() ? N.above<SwitchStmt>() : nullptr;
    if (N.as<LabelStmt>() || (Switch && Switch < Code.begin()))
      return nullptr;
    if (isGuard(N) || ((N.has(Role::Assertion) || N.has(Role::Mock)) &&
                       !alwaysFails(N) && !N.Use->isCompiledOut()))
      return &N;
  }
  // Failing that, a call of a test or of a helper that asserts.
  const Node *Call = find_if(Code, [](const Node &N) {
    const CalleeSummary Helper(N.as<CallExpr>() ? calleeOf(N.Code) : nullptr,
                               modelOf(N));
    return Helper && Helper.effects().has(Effect::Asserts) &&
           !Helper.alwaysFails() && N.location().isFileID() &&
           !namesCleanUp(identifierOf(calleeOf(N.Code)));
  });
  return Call == Code.end() ? nullptr : Call;
}

static ArrayRef<Node> restOfBlock(const Node &Statement) {
  return {Statement.End, Statement.Parent->End};
}

namespace {
/// The ways in which control can come out of a statement.
struct Ways {
  bool GoesOn = false;
  bool GoesOnFailed = false;
  bool Leaves = false;
};
} // namespace

/// It reads the tree, and not the paths, so that no constant of this
/// configuration closes a way.
static Ways waysOutOf(const Node &Statement) {
  if (Statement.has(Role::Fail))
    return {false, !Statement.Use->isFatal(), Statement.Use->isFatal()};
  if (Statement.as<ReturnStmt>())
    return {false, false, true};
  if (const auto *If = Statement.as<IfStmt>(); If && !If->isConstexpr()) {
    const Node *Then = Statement.Owner->nodeOf(If->getThen());
    const Node *Else = Statement.Owner->nodeOf(If->getElse());
    const Ways A = Then ? waysOutOf(*Then) : Ways{true};
    const Ways B = Else ? Else->unit().deeper([&] { return waysOutOf(*Else); })
                        : Ways{true};
    if (truthOf(If->getCond(), Statement.ast()))
      return {true};
    return {A.GoesOn || B.GoesOn, A.GoesOnFailed || B.GoesOnFailed,
            A.Leaves || B.Leaves};
  }
  // GoogleTest's EXPECT_NO_FATAL_FAILURE runs its operand in place.
  const bool Wraps = Statement.has(Role::Assertion) &&
                     Statement.Use->Claims == Form::Opaque &&
                     Statement.Use->Operands.size() == 1 &&
                     Statement.Use->Operands.front()->has(Role::Fail);
  if (Wraps || Statement.as<DoStmt>())
    return Statement.holds<BreakStmt, ContinueStmt>()
               ? Ways{true}
               : waysOutOf(*Statement.firstChild());
  Ways Out{true};
  if (Statement.as<CompoundStmt>())
    for (const Node *Child : Statement.children()) {
      if (isa_and_nonnull<LabelStmt, SwitchCase, GotoStmt>(Child->Code))
        return {true};
      const Ways Next = waysOutOf(*Child);
      Out = {Out.GoesOn && Next.GoesOn,
             (Out.GoesOn && Next.GoesOnFailed) ||
                 (Out.GoesOnFailed && (Next.GoesOn || Next.GoesOnFailed)),
             Out.Leaves || Next.Leaves};
    }
  return Out;
}

static bool isUnconditional(const Node &Statement) {
  return !Statement.findAbove([](const Node &N) {
    return N.Parent && !N.as<CompoundStmt>() && !N.has(Role::Section);
  });
}

static std::optional<Reason> whyRestIsCutOff(const Node &Statement) {
  const Node *First = Statement.Parent->firstChild();
  if (isa_and_nonnull<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(
          Statement.Code)) {
    // A skip, or a word to the reader, gives the reason.
    const Node *Before = Statement.previous();
    const bool IsExplained =
        !nodesIn({First, Statement.End},
                 [](const Node &N) { return effectsOf(N).has(Effect::Skips); })
             .empty() ||
        (Before && (prints(*Before) || Before->has(Role::Succeed) ||
                    alwaysFails(*Before)));
    if (Statement.location().isFileID() && !IsExplained)
      return Reason::Jump;
    return std::nullopt;
  }
  const Test *T = Statement.Owner->AsTest;
  if (!T || T->MayFail || !isUnconditional(Statement))
    return std::nullopt;
  const Ways Out = waysOutOf(Statement);
  if (!Out.GoesOn && Out.Leaves && Statement.holds(Role::Fail))
    return Reason::Failure;
  return std::nullopt;
}

/// The first of the assertions that end \p Statements and cannot throw, if the
/// statement before them is to throw.
static std::optional<Unreached>
afterThrow(SmallVector<const Node *> Statements) {
  const Node *First = nullptr;
  const auto IsHarmless = [&](const Node &N) {
    const ValueDecl *Variable = variableOf(N.Code);
    const Node *Declared =
        Variable ? N.Owner->declarationOf(Variable) : nullptr;
    // To assert on the result keeps the compiler from calling it unused.
    return !(Declared && Declared > Statements.front()->Parent) &&
           (!mayThrow(N) ||
            (isRepeatable(N) && makerOf(N).has(Maker::Subject)));
  };
  while (!Statements.empty() &&
         (Statements.back()->as<NullStmt>() ||
          (!claimsOf(*Statements.back()).empty() &&
           !alwaysFails(*Statements.back()) &&
           all_of(Statements.back()->all(), IsHarmless)))) {
    First = Statements.back()->Use ? Statements.back() : First;
    Statements.pop_back();
  }
  if (!First || Statements.empty() || Statements.back()->Use ||
      Statements.back()->condition() || Statements.back()->isLoop() ||
      none_of(Statements.back()->all(),
              [](const Node &N) { return callsSubject(N) && mayThrow(N); }))
    return std::nullopt;
  return Unreached{Reason::Throw, First, Statements.back()};
}

static std::optional<Reason> whyNeverEntered(const Node &Loop) {
  const Possible Entry = possibleEntryTo(Loop);
  if (Entry.truth() != false || Entry.RestsOnName)
    return std::nullopt;
  return Entry.Cause == Limit::Empty ? Reason::EmptyLoop : Reason::Condition;
}

/// The code that \p If keeps from running by always coming out as \p Outcome.
static ArrayRef<Node> closedBy(const Node &If, bool Outcome) {
  const Node &Then = *If.Owner->nodeOf(If.as<IfStmt>()->getThen());
  const Node *Else = If.Owner->nodeOf(If.as<IfStmt>()->getElse());
  if (!Outcome)
    return Then.all();
  if (If.Parent->as<CompoundStmt>() &&
      !(Else && firstAssertionIn(Else->all())) &&
      (!waysOutOf(Then).GoesOn ||
       any_of(Then.as<CompoundStmt>() ? Then.children()
                                      : SmallVector<const Node *>{&Then},
              [](const Node *N) { return N->has(Role::Skip); })))
    return restOfBlock(If);
  return Else ? Else->all() : ArrayRef<Node>();
}

/// What \p If keeps from running, if its condition is constant by mistake.
static std::optional<Unreached> behindBranch(const Node &If) {
  using Kind = Tautology::Kind;
  const auto &Code = *If.as<IfStmt>();
  if (!If.Owner->nodeOf(Code.getThen()) || !If.Owner->nodeOf(Code.getCond()) ||
      Code.isConstexpr() || If.location().isMacroID())
    return std::nullopt;
  for (const bool Outcome : {false, true}) {
    const std::optional<Tautology> Fault = knownOutcomeOf(If, Outcome);
    if (!Fault || Fault->Is == Kind::OrTrue ||
        (Fault->Is == Kind::Position && Code.getElse()) ||
        (Fault->Is == Kind::Settled && !isGuard(If)))
      continue;
    if (If.Parent->hasDirective())
      break;
    // A guard that cannot fire is itself the assertion that is lost.
    if (!Outcome && Fault->Is == Kind::Settled)
      return Unreached{Reason::Settled, &If, Fault->Since};
    if (const Node *First = firstAssertionIn(closedBy(If, Outcome)))
      return Unreached{Outcome && Fault->Is == Kind::Position
                           ? Reason::Position
                           : Reason::Condition,
                       First, &If};
  }
  return std::nullopt;
}

/// The condition or the `case` of \p N, if an operator or the bounds of a loop
/// keep one of its arms from ever being chosen.
static const Node *fixedChoice(const Node &N) {
  const Function &F = *N.Owner;
  const auto *Choice = N.as<ConditionalOperator>();
  const Node *Switch = N.as<CaseStmt>() ? N.above<SwitchStmt>() : nullptr;
  const Node *Condition =
      F.nodeOf(Choice           ? Choice->getCond()
               : Switch         ? Switch->as<SwitchStmt>()->getCond()
               : N.as<IfStmt>() ? N.condition()
                                : nullptr);
  if (!Condition || !Condition->expr() ||
      isFromMacro(Choice ? Choice->getQuestionLoc() : N.location(), N.ast()))
    return nullptr;
  // A stray comma leaves a tolerance as the condition.
  if (Condition->as<FloatingLiteral>() && isLiteral(*Condition))
    return Condition;
  const Possible Value = possibleValuesOf(Condition->expr(), F);
  if (Value.RestsOnName ||
      (Value.Cause != Limit::Operator && Value.Cause != Limit::Loop) ||
      (!Switch && any_of(N.all(), alwaysFails)))
    return nullptr;
  if (!Switch)
    return Value.truth() ? Condition : nullptr;
  const Possible Label = possibleValuesOf(N.as<CaseStmt>()->getLHS(), F);
  return Label.Values.isSingleElement() && !Label.RestsOnName &&
                 !N.as<CaseStmt>()->getRHS() &&
                 !Value.Values.contains(Label.Values)
             ? &N
             : nullptr;
}

std::vector<Unreached> unreachedAssertions(const Function &F) {
  std::vector<Unreached> Found;
  const auto Add = [&](std::optional<Reason> Why, ArrayRef<Node> Code,
                       const Node &Cause) {
    if (const Node *First = Why ? firstAssertionIn(Code) : nullptr;
        First && (Found.empty() || Found.back().Assertion != First) &&
        !Cause.Parent->hasDirective())
      Found.push_back({*Why, First, &Cause});
  };
  for (const Node &N : F.root().all().drop_front()) {
    if (N.IsDead || (!Found.empty() && Found.back().Why <= Reason::Failure &&
                     Found.back().Cause->Parent->contains(N)))
      continue;
    if (N.Parent->as<CompoundStmt>() && N.next())
      Add(whyRestIsCutOff(N), restOfBlock(N), N);
    const size_t Before = Found.size();
    if (const std::optional<Unreached> Closed =
            N.as<IfStmt>() ? behindBranch(N) : std::nullopt;
        Closed &&
        (Found.empty() || Found.back().Assertion != Closed->Assertion))
      Found.push_back(*Closed);
    else if (N.isLoop())
      Add(whyNeverEntered(N), N.children().back()->all(), N);
    if (const Node *Choice = Found.size() == Before ? fixedChoice(N) : nullptr)
      Found.push_back({Reason::Variant, Choice, &N});

    SmallVector<const Node *> Throwing;
    if (expectsThrow(N) && !N.Use->Operands.empty() &&
        N.Use->Operands.front()->as<CompoundStmt>()) {
      Throwing = N.Use->Operands.front()->children();
    } else if (N.as<CXXTryStmt>()) {
      Throwing = blockOf(N).children();
      while (!Throwing.empty() && Throwing.back()->as<NullStmt>())
        Throwing.pop_back();
      if (Throwing.empty() || !alwaysFails(*Throwing.pop_back_val()))
        Throwing.clear();
    }
    if (const std::optional<Unreached> Late = afterThrow(std::move(Throwing)))
      Found.push_back(*Late);
  }
  return Found;
}

} // namespace vacuity
