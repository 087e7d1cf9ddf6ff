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

bool standsAsStatement(const Node &N) {
  const Node &Outer = *N.Parent;
  if (Outer.as<CompoundStmt>())
    return N.End != Outer.End || !Outer.Parent->as<StmtExpr>();
  if (const auto *If = Outer.as<IfStmt>())
    return N.is(If->getThen()) || (If->getElse() && N.is(If->getElse()));
  if (Outer.as<DoStmt>())
    return &N == Outer.firstChild();
  return N.End == Outer.End &&
         (Outer.isLoop() || isa_and_nonnull<LabelStmt, SwitchCase>(Outer.Code));
}

bool isDiscarded(const Node &N) {
  return N.expr() && !N.Initialises && standsAsStatement(N);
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

static bool exitsWithZero(const Stmt *S, const ASTContext &AST) {
  const std::optional<Call> Called = callOf(S);
  return Called && isNamed(Called->Callee, libraryTable().Exits) &&
         Called->Arguments.size() == 1 &&
         constantOf(Called->Arguments.front(), AST) == 0;
}

bool endsInSuccess(const Node &N) { return exitsWithZero(N.Code, N.ast()); }
bool endsInFailure(const Node &N) { return endsInFailure(N.Code, N.ast()); }

bool endsInFailure(const Stmt *S, const ASTContext &AST) {
  const FunctionDecl *Callee = calleeOf(S);
  if (!Callee)
    return false;
  // A fatal log message ends the process in its destructor.
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Callee);
  return isNamed(Callee, libraryTable().Aborts) ||
         (Callee->isNoReturn() && !exitsWithZero(S, AST)) ||
         (Constructor && Constructor->getParent()->isAnyDestructorNoReturn());
}

bool isLibraryPrint(const Stmt *S) {
  const std::optional<Binary> Op = binaryOf(S);
  return Op && Op->Operator == BO_Shl
             ? isNamed(rootOf(Op->Left), libraryTable().Streams)
             : isNamed(calleeOf(S), libraryTable().Prints);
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
