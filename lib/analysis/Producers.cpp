#include "lib/analysis/Producers.h"

#include "lib/catalog/Library.h"
#include "lib/model/Values.h"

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
         none_of(Value->all(), [](const Node &N) {
           return N.as<CallExpr>() && callsSubject(N);
         });
}

/// Whether \p E is `*` or `->` on a smart pointer or an iterator.
static bool dereferences(const Expr *E) {
  const auto *Op = dyn_cast<CXXOperatorCallExpr>(E);
  return Op && Op->getNumArgs() == 1 &&
         (Op->getOperator() == OO_Arrow || Op->getOperator() == OO_Star);
}

const Node *producerOf(const Expr *E, const Node &At) {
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
      return N && callsSubject(*N) && !isa<CXXConstructorDecl>(Callee) &&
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
      return WasEmpty && callsSubject(*Value) ? Value : nullptr;
    }
    E = Value->expr();
    Use = Value;
  }
  return nullptr;
}

} // namespace vacuity
