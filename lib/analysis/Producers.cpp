#include "lib/analysis/Producers.h"

#include "lib/catalog/Library.h"
#include "lib/model/facts/Values.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

bool isFilledByTest(const ValueDecl *Variable, const Node &At) {
  return any_of(At.Owner->mentionsOf(Variable), [&](const Node *Mention) {
    const Access Use = accessOf(*Mention);
    const FunctionDecl *Method =
        Use.Operation ? calleeOf(Use.Operation->Code) : nullptr;
    return Mention < &At && !isNamed(Method, libraryTable().Sorts) &&
           !libraryTable().Emptiers.contains(identifierOf(Method)) &&
           (Use.Is == Access::Kind::Modify ||
            (Use.Is == Access::Kind::Operate &&
             !callOf(Use.Operation->Code)->Arguments.empty()));
  });
}

static bool callsHelper(const Node &N) {
  const FunctionDecl *Callee = N.as<CallExpr>() ? calleeOf(N.Code) : nullptr;
  return Callee && N.model().sources().originOf(*Callee) == Origin::TestCode;
}

static bool isSubjectsWork(const Node &N) {
  return N.as<CallExpr>() && callsSubject(N);
}

bool isMadeByHelper(const Expr *Object, const Node &At) {
  const ValueDecl *Variable = rootOf(Object);
  if (!isLocal(Variable))
    return false;
  const Node *Value = At.Owner->initialiserOf(Variable);
  for (const Node *Mention : At.Owner->mentionsOf(Variable)) {
    const Node *Change = accessOf(*Mention).Operation;
    if (Mention > &At || !Change || Change->as<CXXConstructExpr>())
      continue;
    if (callsSubject(*Change))
      return false;
    // The parent assigns in `std::tie(first, second) = helper()`.
    Value = binaryOf(Change->Parent->Code) ? Change->Parent : Change;
  }
  return Value && any_of(Value->all(), callsHelper) &&
         none_of(Value->all(), isSubjectsWork);
}

/// Whether \p E is `*` or `->` on a smart pointer or an iterator.
static bool dereferences(const Expr *E) {
  const auto *Op = dyn_cast<CXXOperatorCallExpr>(E);
  return Op && Op->getNumArgs() == 1 &&
         (Op->getOperator() == OO_Arrow || Op->getOperator() == OO_Star);
}

/// Whether \p N calls a helper that itself calls the subject.
static bool callsSubjectsCaller(const Node &N) {
  const Function *Helper =
      callsHelper(N) ? N.model().functionOf(*calleeOf(N.Code)) : nullptr;
  return Helper && any_of(Helper->root().all(), isSubjectsWork);
}

static bool computes(const Node &N) {
  return isSubjectsWork(N) || callsHelper(N) ||
         (N.as<CallExpr>() && !calleeOf(N.Code));
}

/// Whether \p Variable is a local that only assertions ever see.
static bool holdsLiterals(const ValueDecl *Variable, const Function &F) {
  const Node *Initial = isLocal(Variable) ? F.initialiserOf(Variable) : nullptr;
  return Initial &&
         none_of(
             Initial->all(),
             [](const Node &N) { return computes(N) || variableOf(N.Code); }) &&
         all_of(F.mentionsOf(Variable), [](const Node *Mention) {
           return !accessOf(*Mention).changesValue() &&
                  Mention->findAbove(
                      [](const Node &N) { return N.has(Role::Assertion); });
         });
}

bool isWrittenOut(const Node &Code, ArrayRef<const ValueDecl *> Except) {
  return none_of(Code.all(), [&](const Node &N) {
    const ValueDecl *Variable = variableOf(N.Code);
    return computes(N) || (Variable && !is_contained(Except, Variable) &&
                           !holdsLiterals(Variable, *N.Owner));
  });
}

const Node *producerOf(const Expr *E, const Node &At, Producing Who) {
  const auto Produces = [&](const Node &N) {
    return callsSubject(N) ||
           (Who == Producing::SubjectOrItsCaller && callsSubjectsCaller(N));
  };
  const Node *Use = &At;
  for (unsigned Copies = 0; Copies <= MaxCopies; ++Copies) {
    E = withoutCasts(E);
    const ValueDecl *Variable = variableOf(E);
    if (!Variable) {
      const Node *N = At.Owner->nodeOf(E);
      if (const auto *Member = dyn_cast_or_null<MemberExpr>(E)) {
        E = Member->getBase();
        continue;
      }
      const FunctionDecl *Callee = calleeOf(E);
      return N && Produces(*N) && !isa<CXXConstructorDecl>(Callee) &&
                     !dereferences(E) &&
                     !hasWord(qualifiedName(*Callee), libraryTable().RangeWords)
                 ? N
                 : nullptr;
    }
    const Node *Value = isLocal(Variable) && !isFilledByTest(Variable, *Use)
                            ? lastValueOf(Variable, *Use)
                            : nullptr;
    if (!Value)
      return nullptr;
    const bool IsPassedOut =
        any_of(At.Owner->mentionsOf(Variable),
               [&](const Node *Mention) { return Value->contains(*Mention); });
    if (IsPassedOut) {
      // What was not empty before the call is the test's input.
      const Node *Initial = At.Owner->initialiserOf(Variable);
      const std::optional<Call> Made =
          Initial ? callOf(asWritten(Initial->expr())) : std::nullopt;
      const bool WasEmpty =
          !Initial || (Made ? Made->Arguments.empty()
                            : truthOf(Initial->expr(), At.ast()) == false);
      return WasEmpty && Produces(*Value) ? Value : nullptr;
    }
    E = Value->expr();
    Use = Value;
  }
  return nullptr;
}

} // namespace vacuity
