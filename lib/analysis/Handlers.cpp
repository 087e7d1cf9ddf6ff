#include "lib/analysis/Handlers.h"

#include "lib/analysis/Flags.h"
#include "lib/analysis/Loops.h"
#include "lib/catalog/Errors.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/Claims.h"
#include "lib/model/Flow.h"
#include "lib/model/Reach.h"
#include "lib/model/Values.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// This many functions are read in search of typed errors for a note.
static constexpr size_t MaxThrowers = 64;

static const Node &blockOf(const Node &TryOrCatch) {
  return *(&TryOrCatch + 1);
}

bool isCatchAll(const Node &Catch) {
  const QualType Type = Catch.as<CXXCatchStmt>()->getCaughtType();
  return Type.isNull() || isNamed(classOf(Type), errorTable().Roots);
}

static Fate fateOfError(const Node &Catch) {
  const VarDecl *Error = Catch.as<CXXCatchStmt>()->getExceptionDecl();
  if (!Error)
    return {};
  // The node before the handler, so that its own mentions count.
  return fateOf(*Error, blockOf(*Catch.Parent));
}

SmallVector<const Node *> assertionsOnError(const Node &Catch) {
  SmallVector<const Node *> Assertions;
  for (const Node *Assertion : fateOfError(Catch).Assertions)
    if (Catch.contains(*Assertion))
      Assertions.push_back(Assertion);
  if (const VarDecl *Error = Catch.as<CXXCatchStmt>()->getExceptionDecl())
    for (const Node *Mention : Catch.Owner->mentionsOf(Error))
      if (const Node *Helper = Mention->findAbove([&](const Node &N) {
            return Catch.contains(N) && calleeOf(N.Code) &&
                   N.model().effects().of(N).has(Effect::Asserts) &&
                   !N.model().effects().alwaysFails(N);
          }))
        Assertions.push_back(Helper);
  return Assertions;
}

bool looksAtError(const Node &Catch) {
  return fateOfError(Catch).mayBeJudged();
}

/// Whether an error from \p N can reach the handlers of \p Try.
static bool throwsInto(const Node &N, const Node &Try) {
  if (N.IsDead || !mayThrow(N))
    return false;
  return N.findAbove([&](const Node &Above) {
    if (Above.Use)
      return Above.has(Role::Log) || Above.Use->spec().expectsThrow() ||
             Above.Use->spec().expectsDeath() ||
             (Above.Use->spec().Owner->AssertionsCatch &&
              !Above.has(Role::Section) && !Above.has(Role::Generator)) ||
             Above.Use->Claims == Form::NoThrow;
    return &Above == &Try ||
           (Above.as<CXXTryStmt>() && blockOf(Above).contains(N) &&
            !Above.children().back()->as<CXXCatchStmt>()->getExceptionDecl());
  }) == &Try;
}

static bool saysFailure(const Node &Throw) {
  return any_of(Throw.all(), [](const Node &N) {
    return saysTestFailed(stringOf(N.expr()).value_or(""));
  });
}

/// Whether \p N is one of the project's own assertions, and fails by throwing.
static bool isThrowingAssertion(const Node &N) {
  const NameSet &Words = libraryTable().AssertionWords;
  if (N.Use)
    return N.Use->FailsByThrowing;
  if (N.as<CXXThrowExpr>()) {
    const SmallVector<StringRef> Macros =
        macrosBehind(N.location(), N.ast().getSourceManager());
    return (!Macros.empty() && hasWord(Macros.back(), Words)) || saysFailure(N);
  }
  const FunctionDecl *Callee = calleeOf(N.Code);
  return Callee && N.model().effects().of(N).has(Effect::Throws) &&
         (hasWord(identifierOf(Callee), Words) ||
          isNamed(Callee, N.model().options().AssertionFunctions));
}

/// Whether the `try` ends by throwing, to see what its objects do then.
static bool testsUnwinding(const Node &Block) {
  const SmallVector<const Node *> Statements = Block.children();
  return Statements.size() > 1 && Statements.back()->as<CXXThrowExpr>() &&
         !isThrowingAssertion(*Statements.back()) &&
         none_of(Block.all(), [](const Node &N) { return N.has(Role::Fail); });
}

/// A helper that probes, tidies up or plays a peer with libraries alone tests
/// nothing. Nor does one that runs on a thread, where no error may escape.
static bool helperTestsAnything(const Node &Block) {
  Model &Whole = Block.model();
  if (Whole.effects().within(Block).has(Effect::Asserts, Effect::Arms) ||
      any_of(Block.all(), isThrowingAssertion))
    return true;
  const ArrayRef<const Node *> Mentions = Whole.mentionsOf(*Block.Owner);
  if (!Mentions.empty() &&
      none_of(Mentions, [](const Node *Mention) { return isCallee(*Mention); }))
    return false;
  return any_of(Block.all(), [&](const Node &N) {
    const FunctionDecl *Callee = calleeOf(N.Code);
    return Whole.effects().of(N).has(Effect::CallsSubject, Effect::Unknown) &&
           callOf(N.Code) &&
           !(Callee && Whole.sources().isSystem(Callee->getLocation()));
  });
}

/// Whether anything at stake in the `try` can end up in \p Catch.
static bool hasStakes(const Node &Try, const Node &Catch) {
  Effects &Does = Try.model().effects();
  const Node &Block = blockOf(Try);
  const Node *Thrower = find_if(Block.all(), [&](const Node &N) {
    return N.Use ? N.Use->FailsByThrowing
                 : throwsInto(N, Try) &&
                       (isCatchAll(Catch) ||
                        Does.of(N).has(Effect::CallsSubject, Effect::Unknown,
                                       Effect::Throws));
  });
  if (Thrower == Block.End || testsUnwinding(Block))
    return false;
  if (isCatchAll(Catch))
    return Try.Owner->AsTest || helperTestsAnything(Block);
  // A typed error is expected if the block cannot end well.
  return none_of(Block.all(),
                 [&](const Node &N) { return Does.alwaysFails(N); }) &&
         any_of(Block.all(), [&](const Node &N) {
           return (N.Use ? N.End > Thrower : &N > Thrower) &&
                  Does.of(N).has(Effect::Asserts);
         });
}

/// Whether \p N, in a handler, may pass the error or a verdict on unseen.
static bool mayReport(const Node &N) {
  const EffectSet Does = N.model().effects().of(N);
  if (Does.has(Effect::Unknown, Effect::CompiledOut))
    return true;
  const std::optional<Call> Called = callOf(N.Code);
  if (!Called || prints(N) || N.findAbove(prints))
    return false;
  if (!Called->Callee || Called->Callee->getOverloadedOperator() == OO_Call ||
      Does.has(Effect::WritesState))
    return true;
  const Origin Whose = N.model().sources().originOf(*Called->Callee);
  if (Whose == Origin::TestCode)
    return !N.model().functionOf(*Called->Callee) ||
           (Does.canFail() && !Called->Arguments.empty());
  return Whose != Origin::Library &&
         (hasWord(identifierOf(Called->Callee), errorTable().HandlerWords) ||
          (Called->Object && !isLocal(rootOf(Called->Object))));
}

static bool onlyPrints(const Node &Catch) {
  const EffectSet Does = Catch.model().effects().within(Catch);
  return Does.has(Effect::Prints) && !Does.mayFail() &&
         !Does.has(Effect::Skips) && none_of(Catch.all(), [](const Node &N) {
           return callsSubject(N) && !prints(N) && !N.findAbove(prints);
         });
}

std::optional<Swallowing> swallowing(const Node &Catch) {
  const Function &F = *Catch.Owner;
  const Node &Try = *Catch.Parent;
  Effects &Does = F.model().effects();
  if (F.Runs == Duty::Main || isa<CXXDestructorDecl>(F.declaration()) ||
      F.model().sources().frameworkSpelling(Catch.location()) ||
      isInDeathTest(Try) || !(isCatchAll(Catch) || onlyPrints(Catch)) ||
      !hasStakes(Try, Catch) || any_of(Catch.all(), mayReport) ||
      hasConditionalDirective(Catch.text()))
    return std::nullopt;
  const Fate Error = fateOfError(Catch);
  if (Error.Escapes || Error.ReachesSubject ||
      (!Error.Branches.empty() && Does.within(Catch).canFail()))
    return std::nullopt;

  Swallowing How;
  const FlagVerdict Flags = flagsAfter(Catch);
  if (Flags.MayFail || (Flags.Accepts && !isCatchAll(Catch)))
    return std::nullopt;
  How.Accepts = Flags.Accepts;

  const SearchResult Paths =
      F.flowAround(Catch).fromHandler(Catch, [&](const Node &N) {
        const bool IsInside = Catch.contains(N);
        if (IsInside && (N.has(Role::Skip) || endsInSuccess(N))) {
          How.Skips = N.Use != nullptr;
          return Step::Found;
        }
        // To try again is not to pass.
        if (blockOf(Try).contains(N) ||
            (IsInside && is_contained(Error.Assertions, &N)) ||
            (IsInside &&
             (N.Use ? Does.within(N) : Does.of(N)).has(Effect::Rethrows)))
          return Step::EndPath;
        if (N.as<ReturnStmt>() && N.as<ReturnStmt>()->getRetValue()) {
          const Node *Content = acceptsReturn(N);
          How.Accepts = How.Accepts ? How.Accepts : Content;
          return Content ? Step::Found : Step::EndPath;
        }
        return Does.alwaysFails(N) ? Step::EndPath : Step::Continue;
      });
  if (Paths.Unknown || !(Paths.Found || Paths.Leaves))
    return std::nullopt;
  for (const Node &N : blockOf(Try).all())
    if (!How.OwnFailure && isCatchAll(Catch) && isThrowingAssertion(N))
      How.OwnFailure = &N;
  return How;
}

SmallVector<const Node *> throwsSeenIn(const Node &Try) {
  SmallVector<const Node *> Throws;
  SmallVector<const Node *> Blocks = {&blockOf(Try)};
  for (size_t I = 0; I < Blocks.size() && I < MaxThrowers; ++I)
    for (const Node &N : Blocks[I]->all()) {
      const FunctionDecl *Callee = calleeOf(N.Code);
      const Function *Called =
          Callee ? Try.model().functionOf(*Callee) : nullptr;
      if (Called && !is_contained(Blocks, &Called->root()))
        Blocks.push_back(&Called->root());
      if (const auto *Throw = N.as<CXXThrowExpr>();
          Throw && Throw->getSubExpr() &&
          !Throw->getSubExpr()->isTypeDependent() && !N.IsDead)
        Throws.push_back(&N);
    }
  return Throws;
}

/// Whether \p Assertion is a way to fail that prints the error: it compares the
/// message with nothing.
static bool onlyShowsError(const Node &Assertion) {
  return any_of(claimsOf(Assertion), [&](const Claim &C) {
    const auto IsNothing = [&](const Expr *E) {
      return stringOf(E) == StringRef() ||
             (E->getType()->isNullPtrType() || isa<GNUNullExpr>(E));
    };
    return (C.Relation == Form::Equal &&
            (IsNothing(C.Left) || IsNothing(C.Right))) ||
           (C.Relation == Form::False && C.Left->getType()->isPointerType());
  });
}

static bool expectsError(const Node &Catch) {
  Effects &Does = Catch.model().effects();
  const SmallVector<const Node *> Assertions = assertionsOnError(Catch);
  if (none_of(Assertions, [](const Node *N) { return !onlyShowsError(*N); }) ||
      Does.within(Catch).has(Effect::Rethrows, Effect::Skips))
    return false;
  const SearchResult Paths =
      Catch.Owner->flowAround(Catch).fromHandler(Catch, [&](const Node &N) {
        return !Catch.contains(N)    ? Step::Found
               : Does.alwaysFails(N) ? Step::EndPath
                                     : Step::Continue;
      });
  return Paths.Found || Paths.Leaves;
}

/// Whether \p Assertion expects a call in \p Block to throw.
static bool expectsThrowOf(const Node &Assertion, const Node &Block) {
  if (!Assertion.Use->spec().expectsThrow() || Assertion.Use->Operands.empty())
    return false;
  const Node &Statement = *Assertion.Use->Operands.front();
  const Node *Call = find_if(Statement.all(), [](const Node &N) {
    return callOf(N.Code).has_value();
  });
  return Call != Statement.End && any_of(Block.all(), [&](const Node &N) {
           return sameCode(N.Code, Call->Code, N.ast());
         });
}

/// Whether an assertion next to \p Try, with nothing between them that could
/// change the outcome, shows that it throws.
static bool isKnownToThrow(const Node &Try) {
  const SmallVector<const Node *> Statements = Try.Parent->children();
  const auto *const Here = find(Statements, &Try);
  // The same input may be prepared again, as it was for the assertion.
  const auto RepeatsSetUp = [&](const Node *N) {
    const auto *const At = find(Statements, N);
    return At - Statements.begin() >= 2 && At[-1]->Use &&
           sameCode(At[-2]->Code, N->Code, N->ast());
  };
  const auto Shows = [&](const auto &Neighbours) {
    for (const Node *N : Neighbours) {
      if (N->Use && expectsThrowOf(*N, blockOf(Try)))
        return true;
      if (!N->Use && !N->as<DeclStmt>() && !N->as<CXXTryStmt>() &&
          !N->as<NullStmt>() && !RepeatsSetUp(N))
        break;
    }
    return false;
  };
  return Shows(reverse(make_range(Statements.begin(), Here))) ||
         Shows(make_range(Here + 1, Statements.end()));
}

const Node *unenforcedExpectation(const Node &Try) {
  Effects &Does = Try.model().effects();
  const Node &Block = blockOf(Try);
  const SmallVector<const Node *> Parts = Try.children();
  const auto *const Handler = find_if(drop_begin(Parts), [](const Node *Catch) {
    return expectsError(*Catch);
  });
  if (Handler == Parts.end() || Block.children().empty() ||
      hasConditionalDirective(Block.text()))
    return nullptr;

  // What comes last may be the assertion that fails if it is reached.
  const EffectSet Last = Does.within(*Block.children().back());
  if (Last.canFail() ||
      Does.within(Block).has(Effect::Unknown, Effect::CompiledOut,
                             Effect::Skips) ||
      any_of(Block.all(), [&](const Node &N) { return Does.alwaysFails(N); }) ||
      any_of((*Handler)->all(),
             [&](const Node &N) {
               return !N.Use &&
                      !is_contained(assertionsOnError(**Handler), &N) &&
                      mayReport(N) && !N.findAbove([](const Node &Above) {
                        return Above.has(Role::Assertion);
                      });
             }) ||
      recordsOutcome(Try) || isKnownToThrow(Try) ||
      isInLoopOverGeneratedInputs(Try) ||
      Try.findAbove([](const Node &N) { return N.has(Role::Assertion); }))
    return nullptr;

  const SearchResult Paths =
      Try.Owner->flowAround(Try).after(Block, [&](const Node &N) {
        // A later `try` that ends by failing expects an error of its own.
        if (N.findAbove([&](const Node &Above) {
              return Above.as<CXXTryStmt>() && !Above.contains(Try);
            }))
          return Step::Found;
        const bool ReturnsVerdict = N.as<ReturnStmt>() &&
                                    N.as<ReturnStmt>()->getRetValue() &&
                                    returnsVerdict(*Try.Owner);
        return ReturnsVerdict || Does.alwaysFails(N) || (Try.contains(N))
                   ? Step::EndPath
                   : Step::Continue;
      });
  const bool ReturnsWithin = any_of(Block.all(), [](const Node &N) {
    return N.as<ReturnStmt>() && N.as<ReturnStmt>()->getRetValue();
  });
  return (Paths.Found || Paths.Leaves) && !Paths.Unknown && !ReturnsWithin
             ? *Handler
             : nullptr;
}

} // namespace vacuity
