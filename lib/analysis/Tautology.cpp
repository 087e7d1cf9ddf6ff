#include "lib/analysis/Tautology.h"

#include "lib/catalog/Library.h"
#include "lib/model/facts/Model.h"
#include "lib/model/tree/DeadCode.h"

#include "clang/ASTMatchers/ASTMatchFinder.h"

using namespace clang;
using namespace clang::ast_matchers;
using namespace llvm;

namespace vacuity {

/// Conditions and types that nest deeper than this are not judged.
static constexpr unsigned MaxDepth = 16;

/// Whether every value of \p Type equals itself by an operator that is nobody's
/// subject.
static bool isPlainlyReflexive(QualType Type, FileClassifier &Files,
                               unsigned Depth = 0) {
  Type = Type.getNonReferenceType();
  if (Type->isDependentType() || Type.isVolatileQualified() || Depth > MaxDepth)
    return false;
  if (const auto *Enum = Type->getAs<EnumType>()) {
    const DeclarationName Equals =
        Enum->getDecl()->getASTContext().DeclarationNames.getCXXOperatorName(
            OO_EqualEqual);
    return none_of(
        Enum->getDecl()->getEnclosingNamespaceContext()->lookup(Equals),
        [&](const NamedDecl *D) {
          const FunctionDecl *Operator = D->getAsFunction();
          return Operator && Operator->getNumParams() > 0 &&
                 Operator->getParamDecl(0)
                         ->getType()
                         .getNonReferenceType()
                         ->getAs<EnumType>() == Enum;
        });
  }
  if (Type->isIntegerType() || Type->isPointerType() || Type->isArrayType() ||
      Type->isMemberPointerType())
    return true;
  const CXXRecordDecl *Class = classOf(Type);
  return Class && Files.originOf(*Class) == Origin::Library &&
         !isNamed(Class, libraryTable().Changing) &&
         (isNamed(Class, libraryTable().ComparedByAddress) ||
          all_of(typeArguments(Type), [&](QualType Argument) {
            return isPlainlyReflexive(Argument, Files, Depth + 1);
          }));
}

/// Whether evaluating \p Value twice must give the same.
static bool isRepeatable(const Node &Value) {
  const LibraryTable &Library = libraryTable();
  return all_of(Value.all(), [&](const Node &N) {
    const auto *Unary = N.as<UnaryOperator>();
    const std::optional<Binary> Op = binaryOf(N.Code);
    if (!N.expr() || N.expr()->getType().isVolatileQualified() ||
        N.expr()->getType()->isAtomicType() ||
        (Unary && Unary->isIncrementDecrementOp()) ||
        (Op && BinaryOperator::isAssignmentOp(Op->Operator)) ||
        isa<CXXNewExpr, LambdaExpr, VAArgExpr, AtomicExpr, CompoundLiteralExpr,
            CXXTypeidExpr>(N.Code))
      return false;
    const std::optional<Call> Called = callOf(N.Code);
    if (!Called)
      return true;
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Called->Callee);
    if (!Method)
      return isNamed(Called->Callee, Library.Pure);
    if (N.files().originOf(*Method) != Origin::Library ||
        isNamed(Method->getParent(), Library.Changing))
      return false;
    return Method->isConst() ||
           Method->getOverloadedOperator() == OO_Subscript ||
           Method->getOverloadedOperator() == OO_Star ||
           Library.ElementAccessors.contains(identifierOf(Method)) ||
           Library.IteratorAccessors.contains(identifierOf(Method));
  });
}

static bool comparesWithItself(const Claim &C, const Node &Assertion) {
  const ASTContext &AST = Assertion.ast();
  if ((C.Relation != Form::Equal && C.Relation != Form::LessEqual &&
       C.Relation != Form::GreaterEqual) ||
      !sameCode(C.Left, C.Right, AST))
    return false;
  // Two names for one constant pin a definition.
  const SourceManager &SM = AST.getSourceManager();
  const Node *Left = Assertion.Owner->nodeOf(C.Left);
  const Node *Right = Assertion.Owner->nodeOf(C.Right);
  if (!Left || !Right || Left->all().size() != Right->all().size())
    return false;
  // A macro that gives back its argument may be what is tested.
  const auto IsChosen = [&](const Node &N) {
    return Assertion.unit().origins().isChosenByMacro(
        N.location(), Assertion.Use->Invocation);
  };
  if ((IsChosen(*Left) || IsChosen(*Right)) && Left->text() != Right->text())
    return false;
  for (const auto &[A, B] : zip(Left->all(), Right->all()))
    if (!A.Code || !B.Code ||
        macrosBehind(A.location(), SM) != macrosBehind(B.location(), SM) ||
        identifierAt(A.location(), SM) != identifierAt(B.location(), SM))
      return false;
  const QualType Type = C.Left->getType();
  return !isa<clang::StringLiteral, UnaryExprOrTypeTraitExpr>(C.Left) &&
         isPlainlyReflexive(Type, Assertion.files()) && isRepeatable(*Left);
}

static bool isUnsignedAgainstZero(const Claim &C, const ASTContext &AST) {
  const QualType Type = C.Left->getType();
  // Whether these are signed depends on the platform.
  const bool IsPortable = !Type->isEnumeralType() &&
                          !Type->isSpecificBuiltinType(BuiltinType::Char_U) &&
                          !Type->isWideCharType();
  return C.Relation == Form::GreaterEqual && Type->isUnsignedIntegerType() &&
         IsPortable && !constantOf(C.Left, AST) &&
         isa<IntegerLiteral>(withoutCasts(C.Right)) &&
         literalTruth(withoutCasts(C.Right), AST.getSourceManager()) == false;
}

static std::optional<Tautology::Kind> neverNull(const Expr *E,
                                                ASTContext &AST) {
  const auto Variable = declRefExpr(to(varDecl(unless(hasAttr(attr::Weak)))));
  if (E->getType()->isArrayType() &&
      !match(expr(anyOf(Variable, memberExpr())), *E, AST).empty())
    return Tautology::Kind::Array;
  if (!match(unaryOperator(hasOperatorName("&"),
                           hasUnaryOperand(ignoringParens(Variable))),
             *E, AST)
           .empty())
    return Tautology::Kind::Address;
  return std::nullopt;
}

static std::optional<Tautology>
tautologyIn(const Claim &C, const Node &Assertion, unsigned Depth);

/// Literals that are true do not count by themselves, and do no harm.
static std::optional<Tautology>
tautologyIn(ArrayRef<Claim> Claims, const Node &Assertion, unsigned Depth) {
  std::optional<Tautology> First;
  for (const Claim &C : Claims) {
    const std::optional<Tautology> Found = tautologyIn(C, Assertion, Depth);
    if (!Found &&
        (C.Right || literalTruth(C.Left, Assertion.ast().getSourceManager()) !=
                        (C.Relation == Form::True)))
      return std::nullopt;
    // In `x && "message"`, the string is no mistake.
    if (Found && !First &&
        (Found->Is != Tautology::Kind::String || Claims.size() == 1))
      First = Found;
  }
  return First;
}

static std::optional<Tautology> tautologyInCondition(const Expr *E, bool Holds,
                                                     const Node &Assertion,
                                                     unsigned Depth) {
  ASTContext &AST = Assertion.ast();
  const std::optional<Binary> Op = binaryOf(E);
  const bool IsBuiltIn = Op && !Op->Overload;
  if (IsBuiltIn && Op->Operator == BO_Assign &&
      truthOf(Op->Right, AST) == Holds)
    return Tautology{Tautology::Kind::Assignment, E};
  if (IsBuiltIn && Op->Operator == (Holds ? BO_LOr : BO_LAnd))
    for (const Expr *Side : {asWritten(Op->Left), asWritten(Op->Right)}) {
      if (literalTruth(Side, AST.getSourceManager()) == Holds ||
          (Holds && isa<clang::StringLiteral>(Side)))
        return Tautology{Tautology::Kind::OrTrue, Side};
      const std::optional<Tautology> Inner =
          tautologyIn(claimsOf(Side, Holds), Assertion, Depth + 1);
      if (Inner)
        return Inner;
    }
  if (!Holds)
    return std::nullopt;
  const Expr *Last =
      IsBuiltIn && Op->Operator == BO_Comma ? asWritten(Op->Right) : E;
  if (isa<clang::StringLiteral>(Last) &&
      macrosBehind(Last->getBeginLoc(), AST.getSourceManager()).size() <=
          macrosBehind(Assertion.location(), AST.getSourceManager()).size())
    return Tautology{Tautology::Kind::String, Last};
  for (const PositionSearch &Search : libraryTable().PositionSearches)
    if (isNamed(calleeOf(E), Search.Methods))
      return Tautology{Tautology::Kind::Position, E, Search.NotFound};
  if (const std::optional<Tautology::Kind> Is = neverNull(E, AST))
    return Tautology{*Is, E};
  return std::nullopt;
}

static std::optional<Tautology>
tautologyIn(const Claim &C, const Node &Assertion, unsigned Depth) {
  if (Depth > MaxDepth || C.Relation == Form::Matches ||
      C.Left->isInstantiationDependent() ||
      (C.Right && C.Right->isInstantiationDependent()))
    return std::nullopt;
  if (!C.Right)
    return tautologyInCondition(C.Left, C.Relation == Form::True, Assertion,
                                Depth);
  if (comparesWithItself(C, Assertion))
    return Tautology{Tautology::Kind::Self, C.Left};
  for (const Claim &Side : {C, C.mirrored()}) {
    if (isUnsignedAgainstZero(Side, Assertion.ast()))
      return Tautology{Tautology::Kind::Unsigned, Side.Left};
    if (C.Relation == Form::NotEqual &&
        (Side.Left->getType()->isArrayType() ||
         isa<UnaryOperator>(Side.Left)) &&
        isNull(Side.Right, Assertion.ast()))
      if (const std::optional<Tautology::Kind> Is =
              neverNull(Side.Left, Assertion.ast()))
        return Tautology{*Is, Side.Left};
  }
  return std::nullopt;
}

/// Whether \p Assertion is one of several that a project's macro makes, so that
/// it cannot be left out for one use.
static bool isPartOfLargerMacro(const Node &Assertion) {
  const SourceManager &SM = Assertion.ast().getSourceManager();
  const SourceLocation Written = SM.getFileLoc(Assertion.location());
  const Node *Whole = &Assertion;
  while (Whole->Parent->Parent &&
         SM.getFileLoc(Whole->Parent->location()) == Written)
    Whole = Whole->Parent;
  const auto IsOther = [&](const Node &N) {
    return &N != &Assertion && N.has(Role::Assertion) &&
           SM.getFileLoc(N.location()) == Written;
  };
  return Assertion.location().isMacroID() &&
         any_of(Whole->Parent->all(), IsOther);
}

std::optional<Tautology> tautologyIn(const Node &Assertion) {
  const std::optional<Tautology> Found =
      tautologyIn(claimsOf(Assertion), Assertion, 0);
  return Found && !isPartOfLargerMacro(Assertion) ? Found : std::nullopt;
}

} // namespace vacuity
