#include "lib/model/Syntax.h"

#include "lib/catalog/Library.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

StringRef identifierOf(const NamedDecl *D) {
  return D && D->getIdentifier() ? D->getName() : StringRef();
}

static StringRef lastPart(const NamedDecl &D) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&D);
  return identifierOf(Constructor ? Constructor->getParent() : &D);
}

std::string qualifiedName(const NamedDecl &D) {
  std::string Name =
      lastPart(D).empty() ? D.getNameAsString() : lastPart(D).str();
  for (const DeclContext *Scope = D.getDeclContext();
       Scope && !Scope->isFunctionOrMethod(); Scope = Scope->getParent()) {
    const StringRef Part = identifierOf(dyn_cast<NamedDecl>(Scope));
    if (!Part.empty() && !Scope->isInlineNamespace())
      Name = (Part + "::" + Name).str();
  }
  return Name;
}

bool isNamed(const NamedDecl *D, const NameSet &Names) {
  return D && Names.mayContain(lastPart(*D)) &&
         Names.contains(qualifiedName(*D));
}

bool isNamed(const NamedDecl *D, const NameList &Names) {
  return D && !Names.empty() && Names.matches(qualifiedName(*D));
}

bool hasAnnotation(const Decl *D, StringRef Text) {
  return D && any_of(D->getMostRecentDecl()->specific_attrs<AnnotateAttr>(),
                     [&](const AnnotateAttr *A) {
                       return A->getAnnotation() == Text;
                     });
}

const FunctionDecl &patternOf(const FunctionDecl &D) {
  const FunctionDecl *Pattern =
      D.getTemplateSpecializationKind() == TSK_ExplicitSpecialization
          ? nullptr
          : D.getTemplateInstantiationPattern(/*ForDefinition=*/false);
  return *(Pattern ? Pattern : &D);
}

const CXXRecordDecl *patternOf(const CXXRecordDecl *D) {
  if (!D)
    return nullptr;
  if (const CXXRecordDecl *Pattern = D->getTemplateInstantiationPattern())
    return Pattern->getDefinition();
  const auto *Special = dyn_cast<ClassTemplateSpecializationDecl>(D);
  if (Special && !Special->hasDefinition())
    D = Special->getSpecializedTemplate()->getTemplatedDecl();
  return D->getDefinition();
}

const CXXRecordDecl *classOf(QualType Type) {
  if (Type.isNull())
    return nullptr;
  Type = Type.getNonReferenceType();
  if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl())
    return Class;
  if (const auto *Special = Type->getAs<TemplateSpecializationType>())
    if (const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
            Special->getTemplateName().getAsTemplateDecl()))
      return Template->getTemplatedDecl();
  return nullptr;
}

SmallVector<const CXXRecordDecl *> withBases(const CXXRecordDecl *Class) {
  // An instantiation knows bases that its pattern leaves open.
  SmallVector<const CXXRecordDecl *> Classes = {Class};
  SmallVector<const CXXRecordDecl *> Patterns;
  for (size_t I = 0; I < Classes.size(); ++I) {
    const CXXRecordDecl *Pattern = patternOf(Classes[I]);
    if (!Pattern)
      continue;
    if (!is_contained(Patterns, Pattern))
      Patterns.push_back(Pattern);
    const CXXRecordDecl *Defined = Classes[I]->getDefinition();
    for (const CXXBaseSpecifier &Base : (Defined ? Defined : Pattern)->bases())
      if (!is_contained(Classes, classOf(Base.getType())))
        Classes.push_back(classOf(Base.getType()));
  }
  return Patterns;
}

SmallVector<QualType> typeArguments(ArrayRef<TemplateArgument> Arguments) {
  SmallVector<QualType> Types;
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Type)
      Types.push_back(Argument.getAsType());
    else if (Argument.getKind() == TemplateArgument::Pack)
      Types.append(typeArguments(Argument.pack_elements()));
  }
  return Types;
}

SmallVector<QualType> typeArguments(QualType Type) {
  if (const auto *Special =
          dyn_cast_or_null<ClassTemplateSpecializationDecl>(classOf(Type)))
    return typeArguments(Special->getTemplateArgs().asArray());
  if (const auto *Special =
          Type.getNonReferenceType()->getAs<TemplateSpecializationType>())
    return typeArguments(Special->template_arguments());
  return {};
}

/// One layer less of what the compiler adds, or null.
static const Expr *unwrap(const Expr *E) {
  if (const Expr *Inner = E->IgnoreImplicit()->IgnoreParens(); Inner != E)
    return Inner;
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(E))
    return List->getSubExpr();
  if (const auto *Made = dyn_cast<CXXConstructExpr>(E))
    if (!isa<CXXTemporaryObjectExpr>(Made) && Made->getNumArgs() > 0 &&
        Made->getParenOrBraceRange().isInvalid() &&
        !isa<CXXDefaultArgExpr>(Made->getArg(0)))
      return Made->getArg(0);
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(E))
    if (isa_and_nonnull<CXXConversionDecl>(Method->getMethodDecl()) &&
        Method->getImplicitObjectArgument()->getEndLoc() == Method->getEndLoc())
      return Method->getImplicitObjectArgument();
  return nullptr;
}

const Expr *asWritten(const Expr *E) {
  while (const Expr *Inner = E ? unwrap(E) : nullptr)
    E = Inner;
  return E;
}

const Expr *withoutCasts(const Expr *E) {
  while ((E = asWritten(E))) {
    const auto *Made = dyn_cast<CXXConstructExpr>(E);
    const std::optional<Call> Called = callOf(E);
    if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E))
      E = Cast->getSubExpr();
    else if (Called && Called->Arguments.size() == 1 &&
             ((Made && Made->getConstructor()->isCopyOrMoveConstructor()) ||
              isNamed(Called->Callee, libraryTable().Forwarders)))
      E = Called->Arguments.front();
    else
      break;
  }
  return E;
}

bool Call::canWrite(unsigned Index) const {
  if (!Callee)
    return true;
  const QualType Type = Index < Callee->getNumParams()
                            ? Callee->getParamDecl(Index)->getType()
                            : Arguments[Index]->getType();
  return (Type->isLValueReferenceType() || Type->isPointerType()) &&
         !Type->getPointeeType().isConstQualified();
}

std::optional<Call> callOf(const Stmt *S) {
  Call Result;
  if (const auto *Made = dyn_cast_or_null<CXXConstructExpr>(S)) {
    Result.Callee = Made->getConstructor();
    Result.Arguments = {Made->getArgs(), Made->getNumArgs()};
  } else if (const auto *Called = dyn_cast_or_null<CallExpr>(S)) {
    Result.Callee = Called->getDirectCallee();
    Result.Arguments = {Called->getArgs(), Called->getNumArgs()};
    if (const auto *Method = dyn_cast<CXXMemberCallExpr>(S)) {
      Result.Object = Method->getImplicitObjectArgument();
    } else if (isa<CXXOperatorCallExpr>(S) &&
               isa_and_nonnull<CXXMethodDecl>(Result.Callee)) {
      Result.Object = Result.Arguments.front();
      Result.Arguments = Result.Arguments.drop_front();
    }
  } else {
    return std::nullopt;
  }
  while (!Result.Arguments.empty() &&
         isa<CXXDefaultArgExpr>(Result.Arguments.back()))
    Result.Arguments = Result.Arguments.drop_back();
  return Result;
}

const FunctionDecl *calleeOf(const Stmt *S) {
  const std::optional<Call> Called = callOf(S);
  return Called ? Called->Callee : nullptr;
}

std::optional<Binary> binaryOf(const Stmt *S) {
  if (const auto *Op = dyn_cast_or_null<BinaryOperator>(S))
    return Binary{Op->getOpcode(), Op->getLHS(), Op->getRHS(),
                  Op->getOperatorLoc(), nullptr};
  if (const auto *Op = dyn_cast_or_null<CXXRewrittenBinaryOperator>(S))
    return Binary{Op->getOperator(), Op->getLHS(), Op->getRHS(),
                  Op->getOperatorLoc(),
                  calleeOf(Op->getDecomposedForm().InnerBinOp)};
  const auto *Op = dyn_cast_or_null<CXXOperatorCallExpr>(S);
  if (!Op || Op->getNumArgs() != 2 ||
      is_contained(
          std::array{OO_Call, OO_Subscript, OO_PlusPlus, OO_MinusMinus},
          Op->getOperator()))
    return std::nullopt;
  return Binary{BinaryOperator::getOverloadedOpcode(Op->getOperator()),
                Op->getArg(0), Op->getArg(1), Op->getOperatorLoc(),
                Op->getDirectCallee()};
}

const ValueDecl *variableOf(const Stmt *S) {
  const ValueDecl *D = nullptr;
  if (const auto *Reference = dyn_cast_or_null<DeclRefExpr>(S))
    D = Reference->getDecl();
  else if (const auto *Member = dyn_cast_or_null<MemberExpr>(S))
    if (isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()) ||
        isa<VarDecl>(Member->getMemberDecl()))
      D = Member->getMemberDecl();
  return isa_and_nonnull<VarDecl, FieldDecl, BindingDecl>(D)
             ? cast<ValueDecl>(D->getCanonicalDecl())
             : nullptr;
}

const ValueDecl *rootOf(const Expr *E) {
  while ((E = withoutCasts(E))) {
    if (const ValueDecl *Variable = variableOf(E))
      return Variable;
    const std::optional<Call> Called = callOf(E);
    const std::optional<Binary> Op = binaryOf(E);
    if (const auto *Member = dyn_cast<MemberExpr>(E))
      E = Member->getBase();
    else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
      E = Element->getBase();
    else if (const auto *Unary = dyn_cast<UnaryOperator>(E))
      E = Unary->getSubExpr();
    else if (Called && Called->Object)
      E = Called->Object;
    else if (Op && (Op->Operator == BO_Add || Op->Operator == BO_Shl))
      E = Op->Left;
    else if (Called && Called->Arguments.size() == 1 &&
             libraryTable().IteratorAccessors.contains(
                 identifierOf(Called->Callee)))
      E = Called->Arguments.front();
    else
      break;
  }
  return nullptr;
}

bool isLocal(const ValueDecl *D) {
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(D))
    return Variable->hasLocalStorage() &&
           !(isa<ParmVarDecl>(D) && (D->getType()->isReferenceType() ||
                                     D->getType()->isPointerType()));
  return isa_and_nonnull<BindingDecl>(D);
}

static bool canEvaluate(const Expr *E) {
  return E && !E->getType().isNull() && !E->isInstantiationDependent() &&
         !E->containsErrors();
}

std::optional<int64_t> constantOf(const Expr *E, const ASTContext &AST) {
  Expr::EvalResult Result;
  if (!canEvaluate(E) || !E->EvaluateAsInt(Result, AST))
    return std::nullopt;
  return Result.Val.getInt().extOrTrunc(64).getSExtValue();
}

std::optional<bool> truthOf(const Expr *E, const ASTContext &AST) {
  if (isa_and_nonnull<clang::StringLiteral>(E))
    return true;
  bool Result = false;
  if (!canEvaluate(E) || !E->getType()->isScalarType() ||
      !E->EvaluateAsBooleanCondition(Result, AST))
    return std::nullopt;
  return Result;
}

std::optional<StringRef> stringOf(const Expr *E) {
  E = withoutCasts(E);
  if (const auto *Constant = dyn_cast_or_null<VarDecl>(variableOf(E)))
    if (Constant->getType().isConstant(Constant->getASTContext()) &&
        !isa<ParmVarDecl>(Constant))
      E = withoutCasts(Constant->getAnyInitializer());
  if (const auto *Made = dyn_cast_or_null<CXXConstructExpr>(E);
      Made && callOf(Made)->Arguments.size() == 1)
    E = asWritten(Made->getArg(0));
  const auto *Literal = dyn_cast_or_null<clang::StringLiteral>(E);
  if (!Literal || Literal->getCharByteWidth() != 1)
    return std::nullopt;
  return Literal->getString();
}

bool isNull(const Expr *E, ASTContext &AST) {
  E = withoutCasts(E);
  return canEvaluate(E) &&
         E->isNullPointerConstant(AST, Expr::NPC_ValueDependentIsNotNull) !=
             Expr::NPCK_NotNull;
}

bool sameCode(const Stmt *A, const Stmt *B, const ASTContext &AST) {
  if (!A || !B || A->getStmtClass() != B->getStmtClass())
    return false;
  FoldingSetNodeID First;
  FoldingSetNodeID Second;
  A->Profile(First, AST, /*Canonical=*/true);
  B->Profile(Second, AST, /*Canonical=*/true);
  return First == Second;
}

StringRef textOf(SourceRange Range, const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  CharSourceRange InFile = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), SM, AST.getLangOpts());
  if (InFile.isInvalid() && Range.isValid())
    InFile = SM.getExpansionRange(Range);
  return Lexer::getSourceText(InFile, SM, AST.getLangOpts());
}

StringRef identifierAt(SourceLocation Loc, const SourceManager &SM) {
  const auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  StringRef Text = SM.getBufferData(File).substr(Offset);
  // A token at the start of a continued line begins at the backslash.
  while (Text.consume_front("\\"))
    Text = Text.ltrim();
  return Text.take_while([](char C) { return isAsciiIdentifierContinue(C); });
}

SmallVector<StringRef> macrosBehind(SourceLocation Loc,
                                    const SourceManager &SM) {
  SmallVector<StringRef> Names;
  while (Loc.isMacroID()) {
    if (SM.isMacroArgExpansion(Loc)) {
      Loc = SM.getImmediateSpellingLoc(Loc);
    } else {
      Loc = SM.getImmediateExpansionRange(Loc).getBegin();
      Names.push_back(identifierAt(Loc, SM));
    }
  }
  return Names;
}

} // namespace vacuity
