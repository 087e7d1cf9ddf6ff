#include "lib/analysis/handlers/SwallowedError.h"

#include "lib/analysis/handlers/Flags.h"
#include "lib/catalog/Errors.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/TestNames.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static bool catchesEverything(const Node &Try) {
  const auto *Last = Try.children().back()->as<CXXCatchStmt>();
  return !Last || !Last->getExceptionDecl();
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
              !Above.has(Role::Section) && !Above.has(Role::Scope) &&
              !Above.has(Role::Inputs)) ||
             Above.Use->Claims == Form::NoThrow;
    return &Above == &Try ||
           (Above.as<CXXTryStmt>() && blockOf(Above).contains(N) &&
            catchesEverything(Above));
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
  return Callee && effectsOf(N).has(Effect::Throws) &&
         (hasWord(identifierOf(Callee), Words) ||
          isNamed(Callee, N.unit().options().AssertionFunctions));
}

/// The type by which \p Failure, a throwing assertion, fails. Null if it is not
/// in sight.
static QualType typeThrownBy(const Node &Failure) {
  if (Failure.Use)
    return Failure.Use->Thrown;
  const Node *Throw = &Failure;
  if (const Function *Called = functionCalledBy(Failure);
      Called && !Called->find<CXXThrowExpr>().empty())
    Throw = Called->find<CXXThrowExpr>().front();
  const Expr *Error = Throw->as<CXXThrowExpr>()
                          ? Throw->as<CXXThrowExpr>()->getSubExpr()
                          : nullptr;
  return Error ? Error->getType() : QualType();
}

/// Whether a handler for \p Caught, which is null for `...`, takes what
/// \p Failure throws.
static bool takes(QualType Caught, const Node &Failure) {
  const QualType Thrown = typeThrownBy(Failure);
  if (Caught.isNull())
    return true;
  if (Failure.Use && !Failure.Use->spec().Owner->FailureTypes.empty())
    return isNamed(classOf(Caught), Failure.Use->spec().Owner->FailureTypes);
  if (Thrown.isNull())
    return false;
  if (Thrown->isDependentType())
    return isNamed(classOf(Caught), errorTable().Roots);
  return Failure.ast().hasSameUnqualifiedType(Caught.getNonReferenceType(),
                                              Thrown) ||
         is_contained(withBases(classOf(Thrown)), patternOf(classOf(Caught)));
}

/// The first handler of \p Try that takes what \p Failure throws, if any.
static const Node *handlerOf(const Node &Failure, const Node &Try) {
  for (const Node *Catch : handlersOf(Try))
    if (takes(Catch->as<CXXCatchStmt>()->getCaughtType(), Failure))
      return Catch;
  return nullptr;
}

/// The last statement of \p Try, if to reach it means that no error came.
static const Node *markerOf(const Node &Try) {
  const SmallVector<const Node *> Statements = blockOf(Try).children();
  return !Statements.empty() && alwaysFails(*Statements.back())
             ? Statements.back()
             : nullptr;
}

/// Whether the `try` ends in a `throw` that is no failure, or that an earlier
/// handler makes count. The test then knows what it throws.
static bool throwsOnPurpose(const Node &Catch) {
  const Node &Try = *Catch.Parent;
  const Node *Marker = markerOf(Try);
  if (!Marker || !isThrowingAssertion(*Marker))
    return Marker && Marker->as<CXXThrowExpr>() && Marker->previous() &&
           !blockOf(Try).holds(Role::Fail);
  const Node *Handler = handlerOf(*Marker, Try);
  return Handler && Handler < &Catch && effectsWithin(*Handler).canFail();
}

/// Whether \p N runs the subject or the tests. What an installed library does
/// for a helper is only the scenery of a test.
static bool isUnderTest(const Node &N) {
  const FunctionDecl *Callee = calleeOf(N.Code);
  const Function *Called = functionCalledBy(N);
  if (N.Owner->Runs == Duty::Main && Callee &&
      ((Called && Called->AsTest) ||
       N.files().originOf(*Callee) == Origin::Framework))
    return true;
  return callOf(N.Code) &&
         effectsOf(N).has(Effect::CallsSubject, Effect::Unknown) &&
         (N.Owner->AsTest ||
          !(Callee && N.files().isSystem(Callee->getLocation())));
}

/// Whether no error may leave the function around \p N: it is a destructor, is
/// `noexcept`, or is only handed on, as to a thread.
static bool mustCatch(const Node &N, bool Asserts) {
  const FunctionDecl *Callable = N.callable();
  const ArrayRef<const Node *> Mentions = modelOf(N).mentionsOf(*N.Owner);
  return isa<CXXDestructorDecl>(N.Owner->declaration()) ||
         (Callable && Callable->getExceptionSpecType() == EST_BasicNoexcept) ||
         (!Asserts && !N.Owner->AsTest && !Mentions.empty() &&
          none_of(Mentions, [](const Node *Each) { return isCallee(*Each); }));
}

static bool onlyPrints(const Node &Catch) {
  const EffectSet Effects = effectsWithin(Catch);
  const auto IsText = [](const Node &N) {
    return N.as<clang::StringLiteral>() || N.as<CXXMemberCallExpr>() || N.Use;
  };
  return Effects.has(Effect::Prints) && any_of(Catch.all(), IsText) &&
         !Effects.mayFail() && !Effects.has(Effect::Skips) &&
         none_of(Catch.all(), [](const Node &N) {
           return callsSubject(N) && !prints(N) && !N.findAbove(prints);
         });
}

using Stake = Swallowing::Stake;

/// Tells \p How what is at stake when \p Catch takes an error. False if nothing
/// is.
static bool findStake(const Node &Catch, Swallowing &How) {
  const Node &Try = *Catch.Parent;
  const Node &Block = blockOf(Try);
  const Node *Marker = markerOf(Try);
  const bool RunsSubject = any_of(Block.all(), isUnderTest);
  // A handler for one type is meant for the failure only if nothing else runs.
  for (const Node &N : Block.all())
    if (!How.Failure && isThrowingAssertion(N) &&
        (How.CatchesAll || (&N == Marker && RunsSubject && N.previous())) &&
        takes(How.Caught, N) &&
        !(handlerOf(N, Try) && handlerOf(N, Try) < &Catch))
      How.Failure = &N;
  const Node *Thrower = find_if(Block.all(), [&](const Node &N) {
    return !N.Use && throwsInto(N, Try) &&
           (How.CatchesAll ||
            effectsOf(N).has(Effect::CallsSubject, Effect::Unknown,
                             Effect::Throws));
  });
  const bool Asserts = any_of(Block.all(), [&](const Node &N) {
    return !(Marker && Marker->contains(N)) &&
           (How.CatchesAll || (N.Use ? N.End > Thrower : &N >= Thrower)) &&
           effectsOf(N).has(Effect::Asserts, Effect::Arms);
  });
  const bool RunsTests = Try.Owner->Runs == Duty::Main && !Try.Owner->AsTest &&
                         !modelOf(Try).tests().empty() && RunsSubject &&
                         any_of(Block.all(), [](const Node &N) {
                           return isUnderTest(N) && !callsSubject(N);
                         });
  How.Hides = How.Failure            ? Stake::OwnFailure
              : Marker               ? Stake::WhichError
              : Asserts || RunsTests ? Stake::Assertions
                                     : Stake::Step;
  if (mustCatch(Catch, Asserts || How.Failure) || throwsOnPurpose(Catch))
    return false;
  if (How.Failure || Thrower == Block.End)
    return How.Failure != nullptr;
  // An error of one type is expected, unless the handler only prints it.
  if (!How.CatchesAll)
    return How.Hides == Stake::Assertions && onlyPrints(Catch) &&
           none_of(Block.all(), alwaysFails);
  // To throw a stored error again is the way to look into it.
  if (isNamed(calleeOf(Thrower->Code), errorTable().KeepsException))
    return false;
  if (How.Hides != Stake::Step)
    return true;
  // A value from a library may have a fallback.
  return Try.Owner->Runs == Duty::Main
             ? RunsSubject && Try.Owner->AsTest
             : RunsSubject ||
                   (Try.Owner->AsTest &&
                    none_of(Catch.all(), [](const Node &N) {
                      return variableOf(N.Code) &&
                             accessOf(N).Is == Access::Kind::Assign &&
                             !N.expr()->getType()->isBooleanType();
                    }));
}

/// Whether \p Catch may pass the error, or a verdict, to code that is not
/// followed.
static bool mayPassOn(const Node &Catch, const Fate &Error) {
  return any_of(Catch.all(), mayReport) || Catch.hasDirective() ||
         Error.Escapes || Error.IsReturned || Error.ReachesSubject ||
         (!Error.Branches.empty() && effectsWithin(Catch).canFail());
}

/// Tells \p How who is content with the flags that \p Catch sets, or with its
/// assertions on a parameter. False if they may fail the test.
static bool findContent(const Node &Catch, Swallowing &How) {
  const FlagVerdict Flags = flagsAfter(Catch);
  How.Accepts = Flags.Accepts;
  for (const Node *Assertion :
       within(Catch.Owner->find(Role::Assertion), Catch.all()))
    if (any_of(claimsOf(*Assertion),
               [](const Claim &C) {
                 return isa_and_nonnull<ParmVarDecl>(variableOf(C.Left)) &&
                        C.Left->getType()->isBooleanType();
               }) &&
        !(How.Accepts = callerThatSatisfies(*Assertion)))
      return false;
  // A macro that expects any error is an assertion, which means to accept it.
  return !Flags.MayFail &&
         !(Flags.Accepts &&
           (!(How.CatchesAll || How.Failure) || Catch.location().isMacroID()));
}

/// Finds a `return` of a value that nobody takes for a failure.
static Step untilVerdict(const Node &N) {
  if (N.as<ReturnStmt>() && N.as<ReturnStmt>()->getRetValue())
    return acceptsReturn(N) ? Step::Found : Step::EndPath;
  return alwaysFails(N) ? Step::EndPath : Step::Continue;
}

/// The code in which control may come back to \p Try.
static const Node &reachOfRetry(const Node &Try) {
  const Node *Outermost = &Try;
  for (const Node *N = &Try; N->Parent; N = N->Parent)
    if (N->isLoop())
      Outermost = N;
  return within(Try.Owner->find<LabelStmt>(), {Try.Scope, &Try}).empty()
             ? *Outermost
             : *Try.Scope;
}

/// Whether some path from \p Catch lets the test pass.
static bool findPassingPath(const Node &Catch, const Fate &Error,
                            Swallowing &How) {
  const Function &F = *Catch.Owner;
  const Node &Try = *Catch.Parent;
  const ControlFlow &Flow = F.flowAround(Catch);
  const Node &Near = reachOfRetry(Try);
  const Node *Return = nullptr;
  const SearchResult Paths = Flow.fromHandler(Catch, [&](const Node &N) {
    const bool IsInside = Catch.contains(N);
    if (IsInside && (N.has(Role::Skip) || endsInSuccess(N))) {
      How.Skips = N.Use != nullptr;
      return Step::Found;
    }
    // To try again is not to pass.
    if (blockOf(Try).contains(N) ||
        (IsInside && is_contained(Error.Assertions, &N)) ||
        (IsInside &&
         (N.Use ? effectsWithin(N) : effectsOf(N)).has(Effect::Rethrows)))
      return Step::EndPath;
    const Step Here = untilVerdict(N);
    Return = Here == Step::Found ? &N : nullptr;
    if (Here != Step::Continue || Near.contains(N))
      return Here;
    const SearchResult Rest = Flow.allAfter(N, untilVerdict);
    Return = Rest.Found;
    return Rest.Found || Rest.Leaves ? Step::Found : Step::EndPath;
  });
  if (Return && !How.Accepts)
    How.Accepts = acceptsReturn(*Return);
  return !Paths.Unknown && (Paths.Found || Paths.Leaves);
}

/// The types that \p Catch takes. In a template, each call may choose one.
static SmallVector<Swallowing, 1> instancesOf(const Node &Catch) {
  SmallVector<Swallowing, 1> All(1);
  const QualType Written = All.front().Caught =
      Catch.as<CXXCatchStmt>()->getCaughtType();
  const auto *Parameter =
      Written.isNull()
          ? nullptr
          : Written.getNonReferenceType()->getAs<TemplateTypeParmType>();
  if (!Parameter || Parameter->getDepth() != 0)
    return All;
  for (const Node *Mention : modelOf(Catch).mentionsOf(*Catch.Owner))
    if (const TemplateArgumentList *Arguments =
            cast<FunctionDecl>(declarationNamedBy(Mention->Code))
                ->getTemplateSpecializationArgs();
        Arguments && Parameter->getIndex() < Arguments->size() &&
        Arguments->get(Parameter->getIndex()).getKind() ==
            TemplateArgument::Type) {
      All.emplace_back().Instance = Mention;
      All.back().Caught = Arguments->get(Parameter->getIndex()).getAsType();
    }
  return All;
}

std::optional<Swallowing> swallowing(const Node &Catch) {
  if (Catch.files().frameworkSpelling(Catch.location()) || isInDeathTest(Catch))
    return std::nullopt;
  const Fate Error = fateOfError(Catch);
  for (Swallowing &How : instancesOf(Catch)) {
    How.CatchesAll =
        How.Caught.isNull() || isNamed(classOf(How.Caught), errorTable().Roots);
    if (!findStake(Catch, How) || mayPassOn(Catch, Error) ||
        !findContent(Catch, How) || !findPassingPath(Catch, Error, How))
      continue;
    // Whoever looks at the handler's doing expects an error.
    if (How.Accepts && !How.Accepts->as<ReturnStmt>() && !How.Failure)
      How.Hides = Stake::WhichError;
    return How;
  }
  return std::nullopt;
}

bool isCleanUp(const Node &Try) {
  const EffectSet Effects = effectsWithin(blockOf(Try));
  return !Effects.mayFail() && !Effects.has(Effect::CallsSubject);
}

SmallVector<const Node *> throwsSeenIn(const Node &Try) {
  SmallVector<const Node *> Throws;
  const auto Add = [&](const Function &F) {
    copy_if(within(F.find<CXXThrowExpr>(),
                   (&F == Try.Owner ? blockOf(Try) : F.root()).all()),
            std::back_inserter(Throws), [&](const Node *N) {
              const Expr *Error = N->as<CXXThrowExpr>()->getSubExpr();
              return Error && !Error->isTypeDependent();
            });
  };
  Add(*Try.Owner);
  anyFunctionReached(blockOf(Try).all(),
                     [&](const FunctionDecl &, const Function *F) {
                       if (F)
                         Add(*F);
                       return false;
                     });
  return Throws;
}

} // namespace vacuity
