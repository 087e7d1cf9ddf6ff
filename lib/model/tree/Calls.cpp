#include "lib/model/tree/Calls.h"

#include "lib/catalog/Library.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

const Node *firstCallIn(const Node &Statement) {
  const Node *First = find_if(Statement.all(), [](const Node &N) {
    return callOf(N.Code).has_value();
  });
  return First == Statement.End ? nullptr : First;
}

bool isCallee(const Node &Mention) {
  const auto *Called = Mention.Parent->as<CallExpr>();
  return Called && Mention.is(Called->getCallee());
}

bool callsSubject(const Node &N) {
  const FunctionDecl *Callee = calleeOf(N.Code);
  return Callee && !Callee->isTrivial() &&
         N.files().originOf(*Callee) == Origin::Subject;
}

bool mayThrow(const Node &N) {
  if (N.as<CXXThrowExpr>() || N.as<CXXUnresolvedConstructExpr>() ||
      N.as<CXXDynamicCastExpr>() || N.as<CXXNewExpr>())
    return true;
  const std::optional<Call> Called = callOf(N.Code);
  if (!Called || !Called->Callee)
    return Called.has_value();
  const auto *Type = Called->Callee->getType()->getAs<FunctionProtoType>();
  return !Called->Callee->isTrivial() &&
         !(Type && !isUnresolvedExceptionSpec(Type->getExceptionSpecType()) &&
           Type->getExceptionSpecType() != EST_Unparsed && Type->isNothrow());
}

bool endsInSuccess(const Node &N) {
  const std::optional<Call> Called = callOf(N.Code);
  return Called && isNamed(Called->Callee, libraryTable().Exits) &&
         Called->Arguments.size() == 1 &&
         constantOf(Called->Arguments.front(), N.ast()) == 0;
}

bool endsInFailure(const Node &N) {
  const FunctionDecl *Callee = calleeOf(N.Code);
  if (!Callee)
    return false;
  // A fatal log message ends the process in its destructor.
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Callee);
  return isNamed(Callee, libraryTable().Aborts) ||
         (Callee->isNoReturn() && !endsInSuccess(N)) ||
         (Constructor && Constructor->getParent()->isAnyDestructorNoReturn());
}

bool prints(const Node &N) {
  if (N.Use)
    return N.has(Role::Log) || N.has(Role::Notice);
  const LibraryTable &Library = libraryTable();
  if (const std::optional<Binary> Op = binaryOf(N.Code);
      Op && Op->Operator == BO_Shl && Op->Overload) {
    const ValueDecl *Stream = rootOf(Op->Left);
    return !Stream || isNamed(Stream, Library.Streams) ||
           hasWord(identifierOf(Stream), Library.LogWords);
  }
  const FunctionDecl *Callee = calleeOf(N.Code);
  return Callee && (isNamed(Callee, Library.Prints) ||
                    (N.files().originOf(*Callee) == Origin::Subject &&
                     Callee->getReturnType()->isVoidType() &&
                     hasWord(identifierOf(Callee), Library.LogWords)));
}

} // namespace vacuity
