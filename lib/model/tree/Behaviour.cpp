#include "lib/model/tree/Behaviour.h"

#include "lib/catalog/Library.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/ast/MacroArguments.h"
#include "lib/model/tree/Calls.h"
#include "lib/model/tree/VerdictFunctions.h"

#include "clang/AST/StmtCXX.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

using Does = Behaviour::Kind;

static Behaviour ofKind(Does Is) {
  Behaviour B;
  B.Is = Is;
  B.CanFail = Is == Does::Fails;
  B.MayStop = Is == Does::Ends || Is == Does::Leaves || Is == Does::Skips;
  return B;
}

static Behaviour doingMore() {
  Behaviour B;
  B.DoesMore = true;
  return B;
}

static bool isPlainly(const Behaviour &B, Does Is) {
  return B.Is == Is && !B.IsGuarded;
}

/// \p First, and then \p Next.
static Behaviour inSequence(Behaviour First, const Behaviour &Next) {
  const auto IsIdle = [](const Behaviour &B) {
    return B.Is == Does::Nothing || isPlainly(B, Does::Counts);
  };
  if (First.Is == Does::Ends && First.IsGuarded && !Next.IsGuarded &&
      (Next.Is == Does::Fails || Next.CountsFailure)) {
    // `if (a == b) return; fail();`
    Behaviour Both = Next;
    Both.Is = Does::Fails;
    Both.CanFail = Both.IsGuarded = true;
    Both.Condition = First.Condition;
    Both.When = !First.When;
    Both.PassLeaves = true;
    Both.Called = nullptr;
    Both.Summary = nullptr;
    Both.DoesMore = First.DoesMore;
    Both.Bindings = First.Bindings;
    Both.Judged = First.Judged;
    return Both;
  }
  if (First.Is == Does::Ends && First.IsGuarded && IsIdle(Next))
    return First;
  if (First.PassLeaves && First.Is == Does::Fails) {
    First.Throws |= Next.Throws;
    First.Throw = First.Throw ? First.Throw : Next.Throw;
    First.Returns |= Next.Returns;
    return First;
  }
  // These grow with the body, so they are moved and not copied.
  auto Bindings = std::exchange(First.Bindings, {});
  auto Judged = std::exchange(First.Judged, {});
  Behaviour Both = First;
  if (First.CountsFailure && !First.IsGuarded && !Next.IsGuarded &&
      !IsIdle(Next) && Next.Is != Does::Skips) {
    // `++failures; return;`
    Both.Is = Does::Fails;
    Both.ByResult &= Next.Is != Does::Fails || Next.ByResult;
  } else if (First.Is == Does::Mixed && !First.MayStop && !Next.IsGuarded &&
             (Next.Is == Does::Fails || Next.CountsFailure)) {
    // However it records the failure, it comes to this.
    Both = Next;
    Both.Is = Does::Fails;
    First.DoesMore = true;
  } else if (IsIdle(Next) && !(IsIdle(First) && Next.Is == Does::Counts &&
                               !First.CountsFailure)) {
    // Nothing changes.
  } else if (IsIdle(First) || (isPlainly(Next, Does::Fails) &&
                               First.Is == Does::Fails && First.IsGuarded)) {
    Both = Next;
  } else if (!isPlainly(First, Does::Fails) && !isPlainly(First, Does::Skips) &&
             !isPlainly(Next, Does::Ends)) {
    Both.Is = Does::Mixed;
  }
  Both.Bindings = std::move(Bindings);
  Both.Bindings.append(Next.Bindings);
  Both.Judged = std::move(Judged);
  Both.Judged.append(Next.Judged);
  Both.DoesMore = First.DoesMore || Next.DoesMore;
  Both.CanFail = First.CanFail || Next.CanFail || Both.Is == Does::Fails;
  Both.MayStop = First.MayStop || Next.MayStop;
  Both.Returns = First.Returns || Next.Returns;
  Both.Throws = First.Throws || Next.Throws;
  Both.Throw = First.Throw ? First.Throw : Next.Throw;
  return Both;
}

/// \p Then if \p Condition holds, and \p Else if it does not.
static Behaviour onCondition(const Expr *Condition, const Behaviour &Then,
                             const Behaviour &Else, const ASTContext &AST) {
  // The branch that matters is the one that does worse.
  const auto Weight = [](const Behaviour &B) {
    return B.Is == Does::Nothing                      ? 0
           : isPlainly(B, Does::Ends)                 ? 1
           : B.Is == Does::Counts && !B.CountsFailure ? 2
                                                      : 3;
  };
  const bool When = Weight(Then) >= Weight(Else);
  const Behaviour &Other = When ? Else : Then;
  Behaviour B = When ? Then : Else;
  B.PassLeaves = false;
  if (B.Is == Does::Nothing || Weight(Other) == Weight(B) || !Condition) {
    B = inSequence(Then, Else);
    B.Bindings.clear();
    B.Judged.clear();
    if (B.Is != Does::Nothing)
      B.Is = Does::Mixed;
    return B;
  }
  const std::optional<Binary> Either = binaryOf(asWritten(Condition));
  if (!B.IsGuarded) {
    B.Condition =
        B.Is == Does::Counts && !B.CountsFailure ? nullptr : Condition;
    B.When = When;
    B.Called = nullptr;
    B.Summary = nullptr;
    B.Bindings.clear();
    B.Judged.clear();
    // What it does once the test has failed is of no interest.
    B.DoesMore = false;
  } else if (!(When && B.When && Either && Either->Operator == BO_LOr &&
               sameCode(asWritten(Either->Left), asWritten(B.Condition),
                        AST))) {
    // Other than in `if (!ok || verbose) { print(); if (!ok) fail(); }`.
    B.Condition = nullptr;
  }
  if (B.Is == Does::Counts)
    B.Is = Does::Fails;
  B.IsGuarded = true;
  B.CanFail |= B.Is == Does::Fails;
  B.DoesMore |= Other.DoesMore;
  B.MayStop |= Other.MayStop;
  B.Judged.insert(B.Judged.begin(), Condition);
  return B;
}

std::optional<int64_t> finalResult(const FunctionDecl &F) {
  const auto *Body = dyn_cast_or_null<CompoundStmt>(F.getBody());
  const auto *Last =
      dyn_cast_or_null<ReturnStmt>(Body ? Body->body_back() : nullptr);
  return Last ? resultOf(*Last, F.getASTContext()) : std::nullopt;
}

int64_t usualResult(const FunctionDecl &F, const ModelOptions &Options) {
  return F.getReturnType()->isBooleanType() ? 1
         : F.isMain() || F.getReturnType()->isPointerType()
             ? 0
             : Options.PassingResult;
}

namespace {
/// What is being read: one use of a macro, or with no name, a function.
struct Context {
  SourceModel &Unit;
  SourceLocation Name;
  const FunctionDecl *User;
  bool IsAssertion;
};
} // namespace

static Behaviour read(const Stmt *S, const Context &In);

static bool isArgument(const Stmt &S, const Context &In) {
  const SourceManager &SM = In.Unit.ast().getSourceManager();
  return In.Name.isValid() && S.getBeginLoc().isValid() &&
         SM.getFileLoc(S.getBeginLoc()) != SM.getFileLoc(In.Name) &&
         SM.getFileLoc(S.getEndLoc()) != SM.getFileLoc(In.Name);
}

static Behaviour readReturn(const ReturnStmt &Return, const Context &In) {
  if (In.Name.isInvalid())
    return ofKind(Does::Ends);
  Behaviour B = ofKind(Does::Leaves);
  const std::optional<int64_t> Value = resultOf(Return, In.Unit.ast());
  if (Value == libraryTable().SkipStatus)
    B = ofKind(Does::Skips);
  else if (Value && In.User &&
           *Value != finalResult(*In.User).value_or(
                         usualResult(*In.User, In.Unit.options()))) {
    B = ofKind(Does::Fails);
    B.ByResult = true;
  }
  B.Returns = true;
  return B;
}

static Behaviour readWrite(const Expr *Target, const std::optional<Binary> &Op,
                           const Context &In) {
  const ValueDecl *Variable = counterOf(Target);
  const SourceManager &SM = In.Unit.ast().getSourceManager();
  const bool IsOwn =
      isLocal(Variable) && !isa<ParmVarDecl>(Variable) &&
      (In.Name.isInvalid() ||
       SM.getFileLoc(Variable->getLocation()) == SM.getFileLoc(In.Name));
  Behaviour B;
  if (IsOwn) {
    B.Bindings = {
        {Variable, Op && Op->Operator == BO_Assign ? Op->Right : nullptr}};
    if (Op)
      B.Judged = {Op->Right};
    return B;
  }
  if (!Variable)
    return doingMore();
  const FailureCounters &Counters = In.Unit.once(&In.Unit, [&] {
    return FailureCounters(In.Unit.TestBodies, In.Unit.ast());
  });
  const Counting Meaning = In.IsAssertion && !namesTally(identifierOf(Variable))
                               ? Counting::Failure
                               : Counters.meaningOf(*Variable);
  if (Meaning != Counting::Nothing) {
    B.Is = Does::Counts;
    B.CountsFailure = Meaning == Counting::Failure;
    B.ByResult = isLocal(Variable);
  }
  // Whatever follows `++failures`, the test has failed.
  if (!Op && B.CountsFailure && namesFailure(identifierOf(Variable))) {
    B.Is = Does::Fails;
    B.CanFail = true;
  }
  if (!Op || truthOf(asWritten(Op->Right), In.Unit.ast()))
    return B;
  // `failures += !holds`, and `ok &= holds`.
  const bool Accumulates = Op->Operator == BO_AddAssign ||
                           Op->Operator == BO_OrAssign ||
                           Op->Operator == BO_AndAssign;
  if (B.Is == Does::Counts && Accumulates &&
      asWritten(Op->Right)->isKnownToHaveBooleanValue())
    return Op->Operator == BO_AndAssign
               ? onCondition(Op->Right, {}, B, In.Unit.ast())
               : onCondition(Op->Right, B, {}, In.Unit.ast());
  return isLocal(Variable) || isArgument(*Target, In) ? doingMore()
                                                      : read(Op->Right, In);
}

Behaviour behaviourOfMacro(const Stmt &S, SourceLocation Name,
                           const FunctionDecl *User, bool IsAssertion,
                           SourceModel &Unit) {
  return read(&S, {Unit, Name, User, IsAssertion});
}

const Behaviour &behaviourOf(const FunctionDecl &Definition, bool IsAssertion,
                             SourceModel &Unit) {
  const auto Read = [&] {
    Behaviour B = read(Definition.getBody(), {Unit, {}, nullptr, IsAssertion});
    if (B.Is == Does::Ends)
      B.Is = Does::Nothing;
    // A skip may leave the test as a failure does.
    if (isPlainly(B, Does::Fails) && namesSkip(identifierOf(&Definition)))
      B = ofKind(Does::Skips);
    B.MayStop = B.Is == Does::Skips || B.Is == Does::Leaves ||
                (B.Is == Does::Mixed && B.MayStop);
    return B;
  };
  const PointerIntPair<const FunctionDecl *, 1> Key(&Definition, IsAssertion);
  return Unit.onceUnlessRecursive(Key.getOpaqueValue(), Read,
                                  ofKind(Does::Mixed));
}

/// The call \p E of another unit's function.
static Behaviour ofCallOf(const FunctionSummary &Callee, const Expr &E) {
  Behaviour B;
  static_cast<Conduct &>(B) = Callee.Does;
  if (B.IsGuarded)
    B.Judged = {&E};
  if (!Callee.Operands.empty()) {
    B.Condition = &E;
    B.Summary = &Callee;
  }
  return B;
}

/// The call \p E of \p Definition, which behaves as \p Whole.
static Behaviour ofCallOf(const FunctionDecl &Definition,
                          const Behaviour &Whole, const Expr &E) {
  // The lists stay behind, as they grow with the body.
  Behaviour B;
  static_cast<Conduct &>(B) = Whole;
  B.Throw = Whole.Throw;
  if (!B.IsGuarded || B.Is == Does::Nothing)
    return B;
  B.Condition = Whole.Condition;
  B.When = Whole.When;
  B.Summary = Whole.Summary;
  B.Called = &Whole;
  B.Judged = {&E};
  const ArrayRef<const Expr *> Arguments = callOf(&E)->Arguments;
  for (unsigned I = 0; I < Definition.getNumParams(); ++I)
    B.Bindings.emplace_back(Definition.getParamDecl(I),
                            I < Arguments.size() ? Arguments[I] : nullptr);
  return B;
}

const std::optional<Behaviour> &verdictOf(const FunctionDecl &Definition,
                                          SourceModel &Unit) {
  return Unit.once(&Definition, [&] {
    return behaviourOf(Definition, /*IsAssertion=*/false, Unit).CanFail
               ? std::nullopt
               : asVerdictFunction(Definition, Unit);
  });
}

std::optional<Behaviour> behaviourOfVerdictCall(const CallExpr &Call,
                                                SourceModel &Unit) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || !Callee->getReturnType()->isIntegerType() ||
      Unit.files().originOf(*Callee) != Origin::TestCode)
    return std::nullopt;
  if (Behaviour B = behaviourOfCall(Call, /*IsAssertion=*/false, Unit);
      B.Is == Does::Fails && B.IsGuarded && !B.DoesMore)
    return B;
  if (isa<CXXMethodDecl>(Callee))
    return std::nullopt;
  if (const FunctionSummary *Known = Unit.summaryElsewhere(Callee);
      Known && Known->Does.Passes)
    return ofCallOf(*Known, Call);
  const FunctionDecl *Definition = patternOf(*Callee).getDefinition();
  if (!Definition || !Unit.files().isRead(Definition->getLocation()))
    return std::nullopt;
  const std::optional<Behaviour> &Whole = verdictOf(*Definition, Unit);
  return Whole ? std::optional(ofCallOf(*Definition, *Whole, Call))
               : std::nullopt;
}

/// For a function whose body this unit does not read, or that may be another's.
static Behaviour readUnseenCall(const Expr &E, const FunctionDecl &Callee,
                                SourceModel &Unit) {
  const Origin Whose = Unit.files().originOf(Callee);
  const StringRef Name = identifierOf(&Callee);
  // What returns a reference may do so to be given a message.
  const bool Reports =
      Whose == Origin::TestCode &&
      (Callee.getReturnType()->isVoidType() ||
       (Callee.getReturnType()->isReferenceType() && namesFailure(Name)));
  if (Reports && namesSkip(Name))
    return ofKind(Does::Skips);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (const FunctionSummary *Known = Unit.summaryElsewhere(&Callee);
      Known && !Known->Does.Passes && !(Method && Method->isVirtual()) &&
      isa<CallExpr>(E) &&
      (Known->Does.Is == Does::Fails || Known->Does.Is == Does::Skips ||
       (Known->Does.Is == Does::Counts && Known->Does.CountsFailure)))
    return ofCallOf(*Known, E);
  if (endsInFailure(&E, Unit.ast()) ||
      (Reports && namesFailure(Name) &&
       none_of(Callee.parameters(), [](const ParmVarDecl *P) {
         return P->getType()->isBooleanType();
       })))
    return ofKind(Does::Fails);
  const bool IsHarmless =
      Whose == Origin::Library
          ? !isNamed(&Callee, libraryTable().Exits)
          : isa<CXXConstructorDecl>(Callee) || Callee.isOverloadedOperator() ||
                hasWord(Name, libraryTable().LogWords) ||
                Name.ends_with("printf") || namesErrorReset(Name) ||
                (Whose == Origin::TestCode && !Reports);
  return IsHarmless ? Behaviour() : doingMore();
}

Behaviour behaviourOfCall(const Expr &E, bool IsAssertion, SourceModel &Unit) {
  const FunctionDecl *Callee = calleeOf(&E);
  if (const auto *Open = dyn_cast<CallExpr>(&E); Open && !Callee)
    if (const auto *Named = dyn_cast<UnresolvedLookupExpr>(Open->getCallee());
        Named && Named->getNumDecls() == 1)
      Callee = (*Named->decls_begin())->getUnderlyingDecl()->getAsFunction();
  if (!Callee)
    return isa<CXXOperatorCallExpr>(E) ? Behaviour() : doingMore();
  const ArrayRef<const Expr *> Arguments = callOf(&E)->Arguments;
  if (isNamed(Callee, libraryTable().Exits) && Arguments.size() == 1 &&
      constantOf(Arguments.front(), Unit.ast()) == libraryTable().SkipStatus)
    return ofKind(Does::Skips);

  const FunctionDecl *Definition = patternOf(*Callee).getDefinition();
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (Unit.files().originOf(*Callee) != Origin::TestCode || !Definition ||
      !Unit.files().isRead(Definition->getLocation()) ||
      (Method && (Method->isVirtual() || Method->getParent()->isLambda() ||
                  isa<CXXConstructorDecl>(Method))))
    return readUnseenCall(E, *Callee, Unit);

  Behaviour B =
      ofCallOf(*Definition, behaviourOf(*Definition, IsAssertion, Unit), E);
  return Callee->isNoReturn() && B.Is != Does::Skips
             ? inSequence(ofKind(Does::Fails), B)
             : B;
}

static Behaviour readExpression(const Expr &E, const Context &In) {
  const ASTContext &AST = In.Unit.ast();
  const std::optional<Binary> Op = binaryOf(&E);
  const auto *Unary = dyn_cast<UnaryOperator>(&E);
  const auto *Step = dyn_cast<CXXOperatorCallExpr>(&E);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    return onCondition(Choice->getCond(), read(Choice->getTrueExpr(), In),
                       read(Choice->getFalseExpr(), In), AST);
  if (Op && !Op->Overload && Op->Operator == BO_LAnd)
    return onCondition(Op->Left, read(Op->Right, In), {}, AST);
  if (Op && !Op->Overload && Op->Operator == BO_LOr)
    return onCondition(Op->Left, {}, read(Op->Right, In), AST);
  if (Op && BinaryOperator::isAssignmentOp(Op->Operator))
    return readWrite(Op->Left, Op, In);
  if (Unary && Unary->isIncrementDecrementOp())
    return readWrite(Unary->getSubExpr(), std::nullopt, In);
  if (Step && Step->getOperator() == OO_PlusPlus)
    return readWrite(Step->getArg(0), std::nullopt, In);
  if (const auto *Throw = dyn_cast<CXXThrowExpr>(&E)) {
    Behaviour B = ofKind(Throw->getSubExpr() ? Does::Fails : Does::Mixed);
    B.Throws = true;
    B.Throw = Throw;
    return B;
  }
  if (In.IsAssertion && isLibraryPrint(&E)) {
    Behaviour B = ofKind(Does::Counts);
    B.CountsFailure = any_of(E.children(), [](const Stmt *Part) {
      return namesFailure(stringOf(dyn_cast<Expr>(Part)).value_or(""));
    });
    return B;
  }
  if (isa<UnaryExprOrTypeTraitExpr, LambdaExpr>(E) || isLibraryPrint(&E))
    return {};
  Behaviour B =
      callOf(&E) ? behaviourOfCall(E, In.IsAssertion, In.Unit) : Behaviour();
  if (B.Is != Does::Nothing)
    return B;
  for (const Stmt *Child : E.children())
    if (Child && !isArgument(*Child, In))
      B = inSequence(std::move(B), read(Child, In));
  return B;
}

/// A `try` changes nothing if its handlers hide no failure.
static Behaviour readTry(const CXXTryStmt &Try, const Context &In) {
  Behaviour B = read(Try.getTryBlock(), In);
  for (unsigned I = 0; I < Try.getNumHandlers(); ++I) {
    const Behaviour Handler = read(Try.getHandler(I)->getHandlerBlock(), In);
    // The first may let the assertion's own error through, for the others to
    // report the subject's.
    if (Handler.Throw && !Handler.Throw->getSubExpr() && !Handler.IsGuarded &&
        !Handler.MayStop)
      break;
    if (!isPlainly(Handler, Does::Fails)) {
      B = inSequence(std::move(B), Handler);
      B.Is = Does::Mixed;
    }
  }
  if (B.Is != Does::Fails || !B.IsGuarded)
    B.Is = Does::Mixed;
  return B;
}

static Behaviour readStatement(const Stmt &S, const Context &In) {
  const ASTContext &AST = In.Unit.ast();
  if (const auto *If = dyn_cast<IfStmt>(&S))
    return inSequence(inSequence(read(If->getInit(), In),
                                 read(If->getConditionVariableDeclStmt(), In)),
                      onCondition(If->getCond(), read(If->getThen(), In),
                                  read(If->getElse(), In), AST));
  if (const auto *Return = dyn_cast<ReturnStmt>(&S))
    return readReturn(*Return, In);
  if (isa<BreakStmt>(S) && In.Name.isValid())
    return ofKind(Does::Ends);
  if (const auto *Try = dyn_cast<CXXTryStmt>(&S))
    return readTry(*Try, In);
  if (isa<GotoStmt>(S))
    return ofKind(Does::Leaves);

  Behaviour B;
  if (const auto *Declared = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *D : Declared->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D);
          Variable && Variable->getInit()) {
        B.Bindings.emplace_back(Variable, Variable->getInit());
        B.Judged.push_back(Variable->getInit());
      }
    return B;
  }
  const auto *Do = dyn_cast<DoStmt>(&S);
  if (Do && truthOf(Do->getCond(), AST) == false) {
    B = read(Do->getBody(), In);
    B.PassLeaves &= In.Name.isInvalid();
    if (B.Is == Does::Ends && In.Name.isValid())
      B.Is = Does::Nothing;
    return B;
  }
  // Logging libraries write `while (!holds) Fatal() << "message";`.
  if (const auto *While = dyn_cast<WhileStmt>(&S))
    if (B = read(While->getBody(), In);
        isPlainly(B, Does::Fails) && !B.CountsFailure)
      return onCondition(While->getCond(), B, {}, AST);

  B = {};
  for (const Stmt *Child : S.children())
    B = inSequence(std::move(B), read(Child, In));
  if (!isa<CompoundStmt, NullStmt, AttributedStmt>(S) &&
      (B.Is != Does::Nothing || isa<ContinueStmt, LabelStmt>(S)))
    B.Is = Does::Mixed;
  B.MayStop |= isa<ContinueStmt>(S) && In.Name.isValid();
  return B;
}

static Behaviour read(const Stmt *S, const Context &In) {
  if (!S)
    return {};

  if (isArgument(*S, In))
    return doingMore();
  const Expansion Known = In.Unit.origins().ownerOf(S->getBeginLoc());
  if (!Known || Known.Spec->isHomeMade())
    return In.Unit.deeper([&] {
      return isa<Expr>(S) ? readExpression(*cast<Expr>(S), In)
                          : readStatement(*S, In);
    });
  if (Known.Spec->Is == Role::Log || Known.Spec->Is == Role::Notice)
    return {};
  // Any other macro of a framework keeps a node of its own.
  const SourceManager &SM = In.Unit.ast().getSourceManager();
  const std::vector<MacroArgument> Arguments =
      argumentsAt(SM.getSpellingLoc(Known.Name), In.Unit.ast());
  if (Known.Spec->Claims == Form::True && !Arguments.empty() &&
      libraryTable().TrueConditions.matches(Arguments.front().Tokens))
    return {};
  const bool IsFalse =
      Known.Spec->Claims == Form::True && !Arguments.empty() &&
      libraryTable().FalseConditions.matches(Arguments.front().Tokens) &&
      !(Known.Spec->Owner->CompilesOut &&
        In.Unit.files().definesMacro("NDEBUG"));
  Behaviour B = ofKind(Known.Spec->Is == Role::Fail || IsFalse ? Does::Fails
                                                               : Does::Mixed);
  B.Returns = Known.Spec->isFatal();
  B.MayStop = Known.Spec->Is != Role::Assertion && B.Is != Does::Fails;
  return B;
}

} // namespace vacuity
