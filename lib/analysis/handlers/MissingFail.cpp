#include "lib/analysis/handlers/MissingFail.h"

#include "lib/analysis/handlers/Flags.h"
#include "lib/analysis/unasserted-path/Loops.h"
#include "lib/catalog/Errors.h"
#include "lib/catalog/Reason.h"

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

/// Whether \p Catch lets one type through, and a later handler fails on others.
static bool singlesOutError(const Node &Catch) {
  const Node &Try = *Catch.Parent;
  return !isCatchAll(Catch) && isEmptyHandler(Catch) &&
         !effectsWithin(blockOf(Try)).canFail() &&
         count_if(handlersOf(Try),
                  [](const Node *Each) { return isEmptyHandler(*Each); }) ==
             1 &&
         any_of(handlersOf(Try),
                [&](const Node *Other) {
                  return Other > &Catch && isCatchAll(*Other) &&
                         any_of(blockOf(*Other).children(),
                                [](const Node *N) { return alwaysFails(*N); });
                }) &&
         // A reason in the handler may be why the error is only tolerated.
         (blockOf(Catch).firstChild() || Catch.location().isMacroID() ||
          !isReason(blockOf(Catch).text(), ""));
}

static bool expectsError(const Node &Catch) {
  if (singlesOutError(Catch))
    return true;
  const SmallVector<const Node *> Assertions = assertionsOnError(Catch);
  if (all_of(Assertions, [](const Node *N) { return onlyShowsError(*N); }) ||
      effectsWithin(Catch).has(Effect::Rethrows, Effect::Skips))
    return false;
  const SearchResult Paths =
      Catch.Owner->flowAround(Catch).fromHandler(Catch, [&](const Node &N) {
        return !Catch.contains(N) ? Step::Found
               : alwaysFails(N)   ? Step::EndPath
                                  : Step::Continue;
      });
  return Paths.Found || Paths.Leaves;
}

/// Whether \p Assertion expects a call in \p Block to throw.
static bool expectsThrowOf(const Node &Assertion, const Node &Block) {
  if (!expectsThrow(Assertion) || Assertion.Use->Operands.empty())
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
  if (nodesIn(Try.Parent->all(), expectsThrow).empty())
    return false;
  // The same input may be prepared again, as it was for the assertion.
  const auto RepeatsSetUp = [&](const Node &N) {
    const Node *Before = N.previous();
    return Before && Before->Use && Before->previous() &&
           sameCode(Before->previous()->Code, N.Code, N.ast());
  };
  const auto Shows = [&](auto Next) {
    for (const Node *N = (Try.*Next)(); N; N = (N->*Next)()) {
      if (expectsThrowOf(*N, blockOf(Try)))
        return true;
      if (!N->Use && !N->as<DeclStmt>() && !N->as<CXXTryStmt>() &&
          !N->as<NullStmt>() && !RepeatsSetUp(*N))
        break;
    }
    return false;
  };
  return Shows(&Node::previous) || Shows(&Node::next);
}

static bool mayReportBesideAssertions(const Node &Catch) {
  const SmallVector<const Node *> Assertions = assertionsOnError(Catch);
  return any_of(Catch.all(), [&](const Node &N) {
    return !N.Use && !is_contained(Assertions, &N) && mayReport(N) &&
           !N.above(Role::Assertion);
  });
}

/// Whether all that can fail in \p Helper is a `throw` of what \p Catch takes,
/// which the subject's result decides on.
static bool throwsSubjectsResult(const Function &Helper, const Node &Catch) {
  const auto IsIt = [&](const Node *Throw) {
    const Expr *Error = Throw->as<CXXThrowExpr>()->getSubExpr();
    const Node *Branch = Throw->above<IfStmt>();
    const auto IsSubjects = [&](const Expr *E) {
      const Node *Asked = Helper.nodeOf(E);
      return Asked && makersOf(*Asked).has(Maker::Subject);
    };
    return Error && Branch && Branch->condition() &&
           all_of(claimsOf(Branch->condition(), false),
                  [&](const Claim &C) {
                    return IsSubjects(C.Left) || IsSubjects(C.Right);
                  }) &&
           is_contained(withBases(classOf(Error->getType())),
                        classOf(Catch.as<CXXCatchStmt>()->getCaughtType()));
  };
  const ArrayRef<const Node *> Throws = Helper.find<CXXThrowExpr>();
  return !Throws.empty() && all_of(Throws, IsIt) &&
         all_of(Helper.root().all(), [](const Node &N) {
           return N.as<CXXThrowExpr>() || !effectsOf(N).canFail();
         });
}

/// Whether \p Statement can fail other than by the error that \p Catch expects.
static bool mayBeVerdict(const Node &Statement, const Node &Catch) {
  return any_of(Statement.all(), [&](const Node &N) {
    const Function *Helper = N.as<CallExpr>() ? functionCalledBy(N) : nullptr;
    return effectsOf(N).canFail() &&
           !(Helper && throwsSubjectsResult(*Helper, Catch));
  });
}

const Node *unenforcedExpectation(const Node &Try) {
  const Node &Block = blockOf(Try);
  const SmallVector<const Node *> Handlers = handlersOf(Try);
  const auto *const Handler =
      find_if(Handlers, [](const Node *Catch) { return expectsError(*Catch); });
  if (Handler == Handlers.end() || Block.children().empty() ||
      Block.hasDirective())
    return nullptr;

  // What comes last may be the assertion that fails if it is reached.
  if (mayBeVerdict(*Block.children().back(), **Handler) ||
      effectsWithin(Block).has(Effect::Unknown, Effect::CompiledOut,
                               Effect::Skips) ||
      any_of(Block.all(), alwaysFails) ||
      mayReportBesideAssertions(**Handler) || recordsOutcome(Try) ||
      isKnownToThrow(Try) || isInLoopOverGeneratedInputs(Try) ||
      Try.above(Role::Assertion))
    return nullptr;

  // If the handler returns, a helper that follows runs only when nothing was
  // thrown.
  const bool Returns = any_of(blockOf(**Handler).children(), [](const Node *N) {
    return N->as<ReturnStmt>();
  });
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
        return ReturnsVerdict || alwaysFails(N) || Try.contains(N) ||
                       (Returns && N.as<CallExpr>() && effectsOf(N).mayFail() &&
                        !N.above(Role::Assertion))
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
