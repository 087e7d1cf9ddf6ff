#include "lib/analysis/handlers/MissingFail.h"

#include "lib/analysis/handlers/Flags.h"
#include "lib/analysis/unasserted-path/Loops.h"
#include "lib/catalog/Errors.h"
#include "lib/model/tree/Claims.h"
#include "lib/model/tree/ControlFlow.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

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
  const Node *Call = firstCallIn(*Assertion.Use->Operands.front());
  if (!Call)
    return false;
  const StringRef Name = identifierOf(calleeOf(Call->Code));
  const SmallVector<std::string> Words = splitWords(Name);
  const bool AlwaysThrows =
      !Words.empty() && errorTable().Throwers.contains(Words.front());
  return any_of(Block.all(), [&](const Node &N) {
    return sameCode(N.Code, Call->Code, N.ast()) ||
           (AlwaysThrows && identifierOf(calleeOf(N.Code)) == Name);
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

static bool mayReportBesideAssertions(const Node &Catch) {
  const SmallVector<const Node *> Assertions = assertionsOnError(Catch);
  return any_of(Catch.all(), [&](const Node &N) {
    return !N.Use && !is_contained(Assertions, &N) && mayReport(N) &&
           !N.findAbove(
               [](const Node &Above) { return Above.has(Role::Assertion); });
  });
}

/// Whether \p N throws what \p Catch takes, if the subject's result says so.
static bool throwsSubjectsResult(const Node &N, const Node &Catch) {
  const auto *Throw = N.as<CXXThrowExpr>();
  const Node *Branch = N.findAbove(
      [](const Node &Above) { return Above.as<IfStmt>() != nullptr; });
  if (!Throw || !Throw->getSubExpr() || !Branch || !Branch->condition() ||
      !is_contained(withBases(classOf(Throw->getSubExpr()->getType())),
                    classOf(Catch.as<CXXCatchStmt>()->getCaughtType())))
    return false;
  const auto Claims = claimsOf(Branch->condition(), true);
  return !Claims.empty() && all_of(Claims, [&](const Claim &C) {
    const Node *Source = sourceOf(C.Left, *Branch);
    return Source && Source->as<CallExpr>() && callsSubject(*Source);
  });
}

/// Whether \p Statement can fail other than by the error that \p Catch expects,
/// which a helper may make of the subject's result.
static bool mayBeVerdict(const Node &Statement, const Node &Catch) {
  Effects &Does = Statement.model().effects();
  const auto CanFail = [&](const Node &N) { return Does.of(N).canFail(); };
  return any_of(
      make_filter_range(Statement.all(), CanFail), [&](const Node &N) {
        const FunctionDecl *Callee =
            N.as<CallExpr>() ? calleeOf(N.Code) : nullptr;
        const Function *Helper =
            Callee ? N.model().functionOf(*Callee) : nullptr;
        if (!Helper)
          return true;
        const auto Failures = make_filter_range(Helper->root().all(), CanFail);
        return Failures.empty() || !all_of(Failures, [&](const Node &Failure) {
                 return throwsSubjectsResult(Failure, Catch);
               });
      });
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
  if (mayBeVerdict(*Block.children().back(), **Handler) ||
      Does.within(Block).has(Effect::Unknown, Effect::CompiledOut,
                             Effect::Skips) ||
      any_of(Block.all(), [&](const Node &N) { return Does.alwaysFails(N); }) ||
      mayReportBesideAssertions(**Handler) || recordsOutcome(Try) ||
      isKnownToThrow(Try) || isInLoopOverGeneratedInputs(Try) ||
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
        return ReturnsVerdict || Does.alwaysFails(N) || Try.contains(N)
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
