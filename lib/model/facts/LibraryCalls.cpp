#include "lib/model/facts/LibraryCalls.h"

#include "lib/catalog/Library.h"
#include "lib/model/facts/Model.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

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
                    (N.model().sources().originOf(*Callee) == Origin::Subject &&
                     Callee->getReturnType()->isVoidType() &&
                     hasWord(identifierOf(Callee), Library.LogWords)));
}

} // namespace vacuity
