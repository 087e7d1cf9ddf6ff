#include "lib/analysis/unpinned-error/UnpinnedResult.h"

#include "lib/catalog/Errors.h"
#include "lib/model/facts/Model.h"
#include "lib/model/facts/Values.h"
#include "lib/model/tree/ControlFlow.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static const Node *assertionAround(const Node &N) {
  return N.findAbove(
      [](const Node &Above) { return Above.has(Role::Assertion); });
}

/// Whether the test makes the result up, as a test of the result's type does.
static bool isMadeUp(const Node &Source, QualType Result) {
  const std::optional<Call> Called = callOf(Source.Code);
  if (!Called || !Called->Callee)
    return !Called;
  const FunctionDecl &Callee = *Called->Callee;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  const SmallVector<std::string> Words = splitWords(identifierOf(&Callee));
  if (Source.model().sources().originOf(Callee) == Origin::TestCode)
    return !Source.model().effects().of(Source).has(Effect::CallsSubject,
                                                    Effect::Unknown) &&
           Callee.getOverloadedOperator() != OO_Call;
  if (isa<CXXConstructorDecl>(Callee))
    return classOf(Result) == Method->getParent() ||
           Called->Arguments.empty() ||
           !Source.model().effects().of(Source).has(Effect::CallsSubject);
  if (Method && classOf(Result) &&
      patternOf(Method->getParent()) == patternOf(classOf(Result)))
    return true;
  return errorTable().ResultFactories.contains(
             plainName(identifierOf(&Callee))) ||
         (!Called->Object && classOf(Callee.getReturnType()) &&
          !Words.empty() && errorTable().FactoryEndings.contains(Words.back()));
}

/// Whether \p Use, an occurrence of a result, asks only whether it failed.
static bool asksOnlyVerdict(const Node &Use) {
  if (const auto *Member = Use.Parent->as<MemberExpr>();
      Member && isVerdictMember(Member->getMemberDecl()))
    return true;
  const Node *Assertion = assertionAround(Use);
  if (!Assertion)
    return false;
  return any_of(claimsOf(*Assertion), [&](Claim C) {
    Claim Opposite = C;
    Opposite.Relation =
        C.Relation == Form::Matches ? C.Relation : negate(C.Relation);
    Opposite.IsNegated = !C.IsNegated;
    for (const Claim &Either : {C, Opposite})
      if (const std::optional<FailureClaim> Failure =
              asFailureClaim(Either, *Assertion))
        if (const Node *Value = Use.Owner->nodeOf(Failure->Value);
            Value && Value->contains(Use))
          return true;
    return false;
  });
}

static bool pins(const Node &Use) {
  return !Use.IsDead && !asksOnlyVerdict(Use) && fateOf(Use).mayBeJudged();
}

static bool claimsFailure(const Node &Assertion) {
  return any_of(claimsOf(Assertion), [&](const Claim &C) {
    return asFailureClaim(C, Assertion).has_value();
  });
}

static bool isPinnedVariable(const ValueDecl &Variable, const Node &Assertion) {
  const Function &F = *Assertion.Owner;
  for (const Node &N : Assertion.neighbourhood())
    if (variableOf(N.Code) == &Variable &&
        (Assertion.contains(N) || &N.scope() != &Assertion.scope()) &&
        !accessOf(N).changesValue() && pins(N))
      return true;

  const auto Visit = [&](const Node &N, bool IsEarlier) {
    if (variableOf(N.Code) != &Variable)
      return N.Initialises == &Variable ? Step::EndPath : Step::Continue;
    const Access Use = accessOf(N);
    if (Use.changesValue() &&
        !(Use.Is == Access::Kind::PassOut &&
          N.model().effects().of(*Use.Operation).mayFail()))
      return Step::EndPath;
    const Node *Other = assertionAround(N);
    const bool IsSameDefect = IsEarlier && Other && Other < &Assertion &&
                              asksOnlyVerdict(N) && claimsFailure(*Other);
    return IsSameDefect || pins(N) ? Step::Found : Step::Continue;
  };
  const ControlFlow &Paths = F.flowAround(Assertion);
  const SearchResult Later =
      Paths.after(Assertion, [&](const Node &N) { return Visit(N, false); });
  return Later.Found || Later.Unknown ||
         Paths.before(Assertion, [&](const Node &N) { return Visit(N, true); })
             .Found;
}

/// Whether \p E is a constant that is named like an error.
static bool namesError(const Expr *E, const ASTContext &AST) {
  const StringRef Name = textOf(E->getSourceRange(), AST);
  return constantOf(withoutCasts(E), AST) &&
         hasWord(Name, errorTable().DetailWords) && !namesSuccess(Name);
}

/// Whether \p N reads the details of the failure of \p Source from beside its
/// result: errno, a message buffer, or a function such as last_error(handle).
static bool readsDetail(const Node &N, const Node &Source) {
  const ErrorTable &Table = errorTable();
  const auto TakesPart = [&](const ValueDecl *Variable) {
    return !isLocal(Variable) || any_of(Source.all(), [&](const Node &Part) {
      return variableOf(Part.Code) == Variable;
    });
  };
  if (const ValueDecl *Variable = variableOf(N.Code))
    return hasWord(identifierOf(Variable), Table.DetailWords) &&
           TakesPart(Variable) && !accessOf(N).changesValue() && pins(N);
  if (const auto *Member = N.as<MemberExpr>())
    return hasWord(identifierOf(Member->getMemberDecl()), Table.DetailWords) &&
           TakesPart(rootOf(Member)) && pins(N);
  const std::optional<Call> Called = callOf(N.Code);
  // A helper that is given the handle, and the code to find there.
  if (Called && Called->Callee &&
      N.model().sources().originOf(*Called->Callee) == Origin::TestCode &&
      any_of(Called->Arguments,
             [&](const Expr *E) { return namesError(E, N.ast()); }) &&
      any_of(Called->Arguments,
             [&](const Expr *E) { return rootOf(E) && TakesPart(rootOf(E)); }))
    return true;
  if (!Called || Called->Object ||
      !(isNamed(Called->Callee, Table.ReadsErrno) ||
        hasWord(identifierOf(Called->Callee), Table.DetailWords)))
    return false;
  return N.model().effects().of(N).mayFail() ||
         ((Called->Arguments.empty() ||
           TakesPart(rootOf(Called->Arguments.front()))) &&
          pins(N));
}

bool isPinnedAside(const Node &Source, const Node &Assertion,
                   const ValueDecl *Result) {
  for (const Node &N : Assertion.neighbourhood()) {
    if (&N < Source.End)
      continue;
    const FunctionDecl *Callee = calleeOf(N.Code);
    // The next failure has details of its own.
    if (&N >= Assertion.End && &N.scope() == &Assertion.scope() &&
        (isNamed(Callee, errorTable().SetsErrno) ||
         (Callee && Callee == calleeOf(Source.Code)) ||
         (N.Use && (N.Use->spec().expectsThrow() ||
                    (claimsFailure(N) && any_of(N.all(), [](const Node &Part) {
                       return callsSubject(Part) &&
                              !callOf(Part.Code)->Arguments.empty();
                     }))))))
      return false;
    // The result itself is followed along the paths.
    if ((!Result || rootOf(N.expr()) != Result) && readsDetail(N, Source))
      return true;
  }
  return false;
}

/// Whether \p Variable is a member of a fixture that no helper can pin.
static bool isOnlyForTests(const ValueDecl &Variable, Model &Whole) {
  const auto *Field = dyn_cast<FieldDecl>(&Variable);
  const auto *Fixture =
      Field ? dyn_cast<CXXRecordDecl>(Field->getParent()) : nullptr;
  return Fixture && Whole.sources().originOf(*Fixture) == Origin::TestCode &&
         all_of(Fixture->methods(),
                [&](const CXXMethodDecl *Method) {
                  return !Method->isUserProvided() || Whole.functionOf(*Method);
                }) &&
         all_of(Whole.functions(), [&](const Function &F) {
           return F.AsTest || none_of(F.mentionsOf(Field), [](const Node *Use) {
                    return pins(*Use);
                  });
         });
}

bool isUnpinned(const FailureClaim &Failure, const Node &Assertion) {
  const Expr *Value = withoutCasts(Failure.Value);
  if (const std::optional<Binary> Op = binaryOf(Value);
      Op && Op->Operator == BO_Assign)
    Value = withoutCasts(Op->Left);
  const Node *Source = sourceOf(Failure.Value, Assertion);
  if (!Source || (!Failure.SetsErrno && isMadeUp(*Source, Value->getType())) ||
      isPinnedAside(*Source, Assertion,
                    callOf(Value) ? nullptr : rootOf(Value)))
    return false;
  if (Failure.SetsErrno)
    return true;
  if (!callOf(Value)) {
    const ValueDecl *Variable = rootOf(Value);
    return Variable &&
           (isLocal(Variable) ||
            isOnlyForTests(*Variable, Assertion.model())) &&
           !isPinnedVariable(*Variable, Assertion);
  }
  // An accessor gives the same result again; any other call gives a new one.
  const Call Asked = *callOf(Value);
  return !Asked.Object || !Asked.Arguments.empty() ||
         none_of(Assertion.neighbourhood(), [&](const Node &N) {
           return N.Code != Value && calleeOf(N.Code) == calleeOf(Value) &&
                  sameCode(N.Code, Value, N.ast()) && !N.Initialises && pins(N);
         });
}

} // namespace vacuity
