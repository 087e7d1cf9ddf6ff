#include "lib/prove/sites/SideEffects.h"

#include "lib/catalog/Breaks.h"
#include "lib/catalog/Library.h"

using namespace clang;
using namespace llvm;

namespace vacuity::prove {

/// What \p E calls, also through a pointer or in a template.
static std::string calledName(const Expr &E) {
  const auto *Called = dyn_cast<CallExpr>(&E);
  const Expr *Callee =
      Called ? Called->getCallee()->IgnoreParenImpCasts() : nullptr;
  if (const auto *Open = dyn_cast_or_null<OverloadExpr>(Callee))
    return Open->getName().getAsString();
  if (const auto *Open = dyn_cast_or_null<CXXDependentScopeMemberExpr>(Callee))
    return Open->getMember().getAsString();
  return identifierOf(Callee ? declarationNamedBy(Callee) : nullptr).str();
}

static bool isZero(const Expr *E, ASTContext &AST) {
  return !E->isInstantiationDependent() &&
         (constantOf(withoutCasts(E), AST) == 0 || isNull(E, AST));
}

bool storesZero(const Expr &E, ASTContext &AST) {
  if (const std::optional<Binary> Op = binaryOf(&E))
    return Op->Operator == BO_Assign && isZero(Op->Right, AST);
  const std::optional<Call> Called = callOf(&E);
  return Called && isNamed(Called->Callee, breakTable().Fills) &&
         Called->Arguments.size() > 1 && isZero(Called->Arguments[1], AST);
}

static bool isProjects(const FunctionDecl *F, ParsedUnit &Unit) {
  return F && !Unit.fileAt(F->getLocation()).empty();
}

/// Whether \p E calls what neither the project nor the standard library
/// defines, and one of \p Words is all that is known of it.
static bool isForeignWith(const NameSet &Words, const Expr &E,
                          ParsedUnit &Unit) {
  const FunctionDecl *Callee = calleeOf(&E);
  return (Callee ? !isProjects(Callee, Unit) &&
                       Unit.Shared->files().originOf(*Callee) != Origin::Library
                 : !E.isTypeDependent()) &&
         hasWord(calledName(E), Words);
}

static bool isLibrarys(const NameSet &Names, const Expr &E, ParsedUnit &Unit) {
  return !isProjects(calleeOf(&E), Unit) && Names.contains(calledName(E));
}

static bool freesFirstArgument(const Expr &E, ParsedUnit &Unit) {
  return isa<CallExpr>(E) && !isa<CXXMemberCallExpr>(E) &&
         (isLibrarys(breakTable().Frees, E, Unit) ||
          isForeignWith(breakTable().FreeingWords, E, Unit));
}

static bool logs(const Expr &E, ParsedUnit &Unit) {
  const NameSet &Words = libraryTable().LogWords;
  const auto IsLogStream = [](const Expr *Stream) {
    return isNamed(rootOf(Stream), breakTable().LogStreams);
  };
  const Expr *Stream = &E;
  while (binaryOf(Stream) && binaryOf(Stream)->Operator == BO_Shl)
    Stream = asWritten(binaryOf(Stream)->Left);
  if (Stream != &E)
    return IsLogStream(Stream) || hasWord(calledName(*Stream), Words) ||
           hasWord(identifierOf(variableOf(Stream)), Words);
  const std::optional<Call> Called = callOf(&E);
  if (isLibraryPrint(&E))
    return any_of(Called->Arguments, IsLogStream);
  // The project's own logger has a body that looks like any other output.
  return isForeignWith(Words, E, Unit) ||
         (Called && isProjects(Called->Callee, Unit) &&
          Called->Callee->isVariadic() && hasWord(calledName(E), Words) &&
          Called->Callee->getReturnType()->isVoidType());
}

bool isInvisible(const Expr &E, ParsedUnit &Unit) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(calleeOf(&E));
  const auto *Called = dyn_cast<CallExpr>(&E);
  const bool IsOnObject =
      Method ||
      (Called && isa<CXXDependentScopeMemberExpr, UnresolvedMemberExpr>(
                     Called->getCallee()));
  return isa<CXXDeleteExpr, CXXPseudoDestructorExpr>(E) ||
         isa_and_nonnull<CXXDestructorDecl>(Method) || logs(E, Unit) ||
         freesFirstArgument(E, Unit) ||
         isForeignWith(breakTable().LockingWords, E, Unit) ||
         isLibrarys(IsOnObject ? breakTable().InvisibleMethods
                               : breakTable().InvisibleFunctions,
                    E, Unit);
}

bool isWrittenByQuietMacro(const Stmt &S, const ASTContext &AST) {
  return any_of(macrosBehind(S.getBeginLoc(), AST.getSourceManager()),
                [](StringRef Name) {
                  return hasWord(Name, libraryTable().LogWords) ||
                         hasWord(Name, libraryTable().AssertionVerbs);
                });
}

namespace {

struct EffectReader {
  void read(const Stmt *S);
  void readCall(const Expr &E, const Call &Called);
  bool isObject(const Expr *E) const;
  bool outlivesCall(const Expr *Target) const;

  const FunctionDecl &F;
  ParsedUnit &Unit;
  bool CountsLocals;
  FunctionSite &Found;
};

} // namespace

bool EffectReader::isObject(const Expr *E) const {
  E = withoutCasts(E);
  return isa_and_nonnull<CXXThisExpr>(E) ||
         (!F.param_empty() && variableOf(E) == F.getParamDecl(0));
}

bool EffectReader::outlivesCall(const Expr *Target) const {
  Target = Target->IgnoreParenImpCasts();
  while (isa<MemberExpr>(Target) && !cast<MemberExpr>(Target)->isArrow())
    Target = cast<MemberExpr>(Target)->getBase()->IgnoreParenImpCasts();
  const ValueDecl *Variable = variableOf(Target);
  return CountsLocals || !isLocal(Variable) ||
         Variable->getType()->isReferenceType();
}

void EffectReader::readCall(const Expr &E, const Call &Called) {
  const FunctionDecl *Callee = Called.Callee;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  if (Callee && Callee->isNoReturn()) {
    Found.Effects.AreCertain |= CountsLocals;
  } else if (isProjects(Callee, Unit) &&
             !(Method &&
               (Method->isVirtual() || Method->getParent()->isLambda()))) {
    const std::string Name = qualifiedName(patternOf(*Callee));
    // To make an object is no effect yet.
    if (!isa<CXXConstructorDecl>(Callee))
      Found.Effects.Callees.push_back(Name);
    if (!Called.Arguments.empty() && isObject(Called.Arguments.front()))
      Found.GivesItsObjectTo.push_back(Name);
  } else {
    const bool OnlyAnswers = isa_and_nonnull<CXXConstructorDecl>(Callee) ||
                             (Method && Method->isConst() &&
                              Method->getOverloadedOperator() != OO_Call &&
                              !Method->getReturnType()->isVoidType());
    Found.Effects.AreCertain |=
        !OnlyAnswers &&
        (E.isTypeDependent() || E.HasSideEffects(F.getASTContext()));
  }
}

void EffectReader::read(const Stmt *S) {
  if (!S || isWrittenByQuietMacro(*S, F.getASTContext()) ||
      isa<UnaryExprOrTypeTraitExpr>(S))
    return;
  const auto *E = dyn_cast<Expr>(S);
  const std::optional<Call> Called = callOf(S);
  if (E && isInvisible(*E, Unit)) {
    const auto *Delete = dyn_cast<CXXDeleteExpr>(E);
    Found.FreesItsObject |= Delete ? isObject(Delete->getArgument())
                                   : freesFirstArgument(*E, Unit) &&
                                         Called->Arguments.size() == 1 &&
                                         isObject(Called->Arguments.front());
    return;
  }
  const auto *Return = dyn_cast<ReturnStmt>(S);
  const auto *Unary = dyn_cast<UnaryOperator>(S);
  const auto *Op = dyn_cast<BinaryOperator>(S);
  if (E && storesZero(*E, F.getASTContext()) && !CountsLocals &&
      (isa<CXXConstructorDecl>(F) ||
       hasWord(identifierOf(&F), breakTable().InitialiserWords)))
    // To reset is a function's job; to initialise is often done twice.
    return;
  if (Called)
    readCall(*E, *Called);
  else if (Op && Op->isAssignmentOp())
    Found.Effects.AreCertain |= outlivesCall(Op->getLHS());
  else if (Unary && Unary->isIncrementDecrementOp())
    Found.Effects.AreCertain |= outlivesCall(Unary->getSubExpr());
  else if (isa<AsmStmt, AtomicExpr, CoroutineSuspendExpr>(S) ||
           (Op && Op->isTypeDependent() && Op->isShiftOp()))
    Found.Effects.AreCertain = true;
  // A bare `return` mostly saves time.
  else if (isa<CXXThrowExpr, GotoStmt, ContinueStmt, BreakStmt>(S) ||
           (Return && Return->getRetValue()))
    Found.Effects.AreCertain |= CountsLocals;
  if (!isa<CXXThrowExpr>(S))
    for (const Stmt *Child : S->children())
      read(Child);
}

SideEffects effectsOnFunction(const Stmt *S, const FunctionDecl &F,
                              ParsedUnit &Unit) {
  FunctionSite Found;
  EffectReader{F, Unit, /*CountsLocals=*/true, Found}.read(S);
  return Found.Effects.AreCertain ? SideEffects{true, {}} : Found.Effects;
}

void readEffects(const FunctionDecl &F, ParsedUnit &Unit, FunctionSite &Site) {
  EffectReader{F, Unit, /*CountsLocals=*/false, Site}.read(F.getBody());
  // A function that throws only on a condition is a guard. To reach a guard is
  // not to trip it; the `throw` in it shows which tests do.
  for (const Stmt *S : F.getBody()->children())
    if (const auto *E = dyn_cast<Expr>(S))
      Site.Effects.AreCertain |=
          isa<CXXThrowExpr>(E->IgnoreImplicit()) ||
          endsInFailure(E->IgnoreImplicit(), F.getASTContext());
}

} // namespace vacuity::prove
