// Finds the subject's functions, and breaks their statements and conditions.

#include "checks/core/Check.h"
#include "lib/prove/sites/FindSites.h"
#include "lib/prove/sites/SideEffects.h"

#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace llvm;

namespace vacuity::prove {

namespace {

class FunctionBreaker {
public:
  FunctionBreaker(const FunctionDecl &F, const CompoundStmt &Body,
                  const FunctionSite &Site, ParsedUnit &Unit,
                  std::vector<Break> &Breaks)
      : F(F), Body(Body), Site(Site), AST(F.getASTContext()), Unit(Unit),
        Breaks(Breaks) {}

  void visit(const Stmt *S, bool IsInLambda);
  void breakSums(const Stmt *S);

private:
  void visitOperands(const Stmt &S);
  void visitExpression(const Expr &Written, bool IsInLambda);
  bool canGoOnAfter(const Stmt &S, bool IsInLambda) const;
  bool isFirstValue(const Expr &E) const;
  std::string operandsCompared(const BinaryOperator &Op,
                               StringRef Relation) const;
  std::optional<Span> spanOf(const Stmt &S) const;
  std::string textIn(Span Where) const {
    return Where.in(Unit.Work.source(Site.File).Text).str();
  }
  Break &add(BreakKind Kind, Span Where, std::string Replacement);
  Break *drop(const Stmt &S);
  void breakCondition(const Expr &Condition, const SideEffects &Guarded);
  void breakBoundary(const BinaryOperator &Op);

  const FunctionDecl &F;
  const CompoundStmt &Body;
  const FunctionSite &Site;
  ASTContext &AST;
  ParsedUnit &Unit;
  std::vector<Break> &Breaks;
};

} // namespace

std::optional<Span> FunctionBreaker::spanOf(const Stmt &S) const {
  // What a macro is given may be stringified, or used in several ways.
  return AST.getSourceManager().isMacroArgExpansion(S.getBeginLoc()) &&
                 AST.getSourceManager().isMacroArgExpansion(S.getEndLoc())
             ? std::nullopt
             : Unit.spanIn(Site.File, S.getSourceRange());
}

Break &FunctionBreaker::add(BreakKind Kind, Span Where,
                            std::string Replacement) {
  Break &B = Breaks.emplace_back();
  B.At = Unit.probeAt(Where, F);
  B.At.IsFragile = Kind != BreakKind::Statement;
  B.Kind = Kind;
  B.Offset = Where.Begin;
  B.Edits = {{Where, std::move(Replacement)}};
  return B;
}

Break *FunctionBreaker::drop(const Stmt &S) {
  // A statement that a macro wrote is mostly a log or an assertion.
  const std::optional<Span> Where =
      S.getBeginLoc().isFileID() ? spanOf(S) : std::nullopt;
  if (!Where)
    return nullptr;
  Break &B = add(BreakKind::Statement, *Where, "");
  B.At.Before = "if (VACUITY_AT(VACUITY_ID)) {} else ";
  B.Description = formatv("{0} is dropped from {1}", quote(textIn(*Where)),
                          quote(Site.Name));
  return &B;
}

/// Each counts as reached only where it changes the way that is taken.
void FunctionBreaker::breakCondition(const Expr &Condition,
                                     const SideEffects &Guarded) {
  const std::optional<Span> Where = spanOf(Condition);
  if (!Where ||
      (!Condition.isInstantiationDependent() && truthOf(&Condition, AST)))
    return;
  for (const bool Value : {false, true}) {
    Break &B = add(BreakKind::Condition, *Where,
                   "(" + textIn(*Where) + (Value ? ") || 1" : ") && 0"));
    B.At.Before = "((";
    B.At.After = Value ? ") ? 1 : VACUITY_AT(VACUITY_ID))"
                       : ") ? !VACUITY_AT(VACUITY_ID) : 0)";
    B.Description = formatv("{0} in {1} is always {2}", quote(textIn(*Where)),
                            quote(Site.Name), Value ? "true" : "false");
    B.Needs = Guarded;
    B.ChangesExit = Guarded.AreCertain && !Site.Effects.AreCertain &&
                    Site.Effects.Callees.empty();
  }
}

/// It counts as reached only where the operands are equal.
void FunctionBreaker::breakBoundary(const BinaryOperator &Op) {
  const std::string Equal = operandsCompared(Op, "==");
  const std::optional<Span> Where = Equal.empty() ? std::nullopt : spanOf(Op);
  if (!Where || truthOf(&Op, AST))
    return;
  const StringRef Old = Op.getOpcodeStr();
  const bool IsStrict = Old.size() == 1;
  const std::string New = IsStrict ? Old.str() + "=" : Old.drop_back().str();
  const unsigned At = Unit.offsetOf(Op.getOperatorLoc());
  Break &B = add(BreakKind::Boundary, *Where, New);
  B.Edits.front().Old = {At, At + unsigned(Old.size())};
  B.At.Before = "((" + Equal + " && VACUITY_AT(VACUITY_ID)) != (";
  B.At.After = "))";
  B.Description = formatv("{0} in {1} has {2} for {3}", quote(textIn(*Where)),
                          quote(Site.Name), quote(New), quote(Old));
}

/// Makes the outermost arithmetic in \p S give one more.
void FunctionBreaker::breakSums(const Stmt *S) {
  walk(S, [&](const Stmt &Part) {
    const auto *Op = dyn_cast<BinaryOperator>(&Part);
    const std::optional<Span> Where =
        Op && (Op->isAdditiveOp() || Op->isMultiplicativeOp()) &&
                Op->getOperatorLoc().isFileID() &&
                (Op->isInstantiationDependent() ||
                 (Op->getType()->isRealType() && !truthOf(Op, AST)))
            ? spanOf(*Op)
            : std::nullopt;
    if (!Where)
      return !isa<LambdaExpr, UnaryExprOrTypeTraitExpr, ArraySubscriptExpr>(
          Part);
    Break &B = add(BreakKind::Result, *Where, "((" + textIn(*Where) + ") + 1)");
    B.At.Before = "((";
    B.At.After = ") - -VACUITY_AT(VACUITY_ID))";
    B.Description = formatv("{0} in {1} gives one more", quote(textIn(*Where)),
                            quote(Site.Name));
    B.NeedsChange = true;
    return false;
  });
}

/// Whether control may pass \p S, which leaves, and not fall off the end.
bool FunctionBreaker::canGoOnAfter(const Stmt &S, bool IsInLambda) const {
  if (IsInLambda || F.isNoReturn())
    return false;
  const Stmt *Last = Body.body_back();
  while (const auto *Label = dyn_cast<LabelStmt>(Last))
    Last = Label->getSubStmt();
  if (const auto *E = dyn_cast<Expr>(Last))
    Last = E->IgnoreImplicit();
  return F.getReturnType()->isVoidType() ||
         (Last != &S && isa<ReturnStmt, CXXThrowExpr>(Last));
}

/// Whether \p E assigns to a local that may have no value without it.
bool FunctionBreaker::isFirstValue(const Expr &E) const {
  const std::optional<Binary> Op = binaryOf(&E);
  const auto *Local = dyn_cast_or_null<VarDecl>(
      Op && Op->Operator == BO_Assign ? variableOf(Op->Left->IgnoreParens())
                                      : nullptr);
  return Local && isLocal(Local) && !isa<ParmVarDecl>(Local) &&
         !Local->hasInit();
}

/// A comparison of the operands of \p Op, if they can be evaluated once more.
std::string FunctionBreaker::operandsCompared(const BinaryOperator &Op,
                                              StringRef Relation) const {
  if (Op.isInstantiationDependent() || !Op.getOperatorLoc().isFileID() ||
      !Op.getLHS()->getType()->isScalarType())
    return "";
  std::string Sides[2];
  for (const auto &[Side, Text] :
       zip(std::array{Op.getLHS(), Op.getRHS()}, Sides)) {
    Text = textOf(Side->getSourceRange(), AST).str();
    // A list in braces, and a function's name, may need the other side for a
    // type.
    if (Side->HasSideEffects(AST) || Text.empty() || !all_of(Text, isPrint) ||
        Text.front() == '{' ||
        (AST.getLangOpts().CPlusPlus &&
         (Side->getType()->isFunctionPointerType() ||
          Side->getType()->isMemberFunctionPointerType())))
      return "";
  }
  return formatv("({0}) {1} ({2})", Sides[0], Relation, Sides[1]);
}

void FunctionBreaker::visitOperands(const Stmt &S) {
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&S))
    return visit(Lambda->getBody(), /*IsInLambda=*/true);
  if (isa<UnaryExprOrTypeTraitExpr, ConstantExpr>(S) ||
      isWrittenByQuietMacro(S, AST) ||
      (isa<Expr>(S) && isInvisible(cast<Expr>(S), Unit)))
    return;
  if (const auto *Op = dyn_cast<BinaryOperator>(&S); Op && Op->isRelationalOp())
    breakBoundary(*Op);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&S);
      Choice && Choice->getQuestionLoc().isFileID())
    breakCondition(*Choice->getCond(), {true, {}});
  // A static's first value, and a constant, may have to be known at compile
  // time.
  if (const auto *Declared = dyn_cast<DeclStmt>(&S);
      Declared && any_of(Declared->decls(), [&](const Decl *D) {
        const auto *Variable = dyn_cast<VarDecl>(D);
        return !isLocal(Variable) ||
               Variable->isUsableInConstantExpressions(AST);
      }))
    return;
  for (const Stmt *Child : S.children())
    if (isa_and_nonnull<Expr>(Child))
      visitOperands(*Child);
}

void FunctionBreaker::visitExpression(const Expr &Written, bool IsInLambda) {
  visitOperands(Written);
  const Expr &E = *Written.IgnoreImplicit()->IgnoreParenCasts();
  const FunctionDecl *Callee = calleeOf(&E);
  const bool Leaves = isa<CXXThrowExpr>(E) || (Callee && Callee->isNoReturn());
  const auto *Store = dyn_cast<BinaryOperator>(&E);
  const std::string Differs = Store && Store->getOpcode() == BO_Assign
                                  ? operandsCompared(*Store, "!=")
                                  : "";
  // To clear a pointer or a buffer is mostly a precaution.
  const bool IsPrecaution =
      storesZero(E, AST) &&
      (Differs.empty() || !E.getType()->isArithmeticType() ||
       isa<CXXConstructorDecl>(F));
  if (isInvisible(E, Unit) || IsPrecaution || isFirstValue(E) ||
      (Leaves && !canGoOnAfter(E, IsInLambda)))
    return;
  Break *B = drop(Written);
  if (!B)
    return;
  B->Needs = effectsOnFunction(&E, F, Unit);
  B->ChangesExit = Leaves;
  B->At.IsFragile = B->IsStore = !Differs.empty();
  const std::string Acts =
      (B->IsStore ? "(VACUITY_CANNOT_COMPARE || " + Differs + ") && " : "") +
      "VACUITY_AT(VACUITY_ID)";
  // In C, an `else` would end the life of a compound literal.
  B->At.Before = AST.getLangOpts().CPlusPlus ? "if (" + Acts + ") {} else "
                                             : Acts + " ? (void)0 : (void)(";
  B->At.After = AST.getLangOpts().CPlusPlus ? "" : ")";
}

void FunctionBreaker::visit(const Stmt *S, bool IsInLambda) {
  if (!S || isWrittenByQuietMacro(*S, AST))
    return;
  if (const auto *E = dyn_cast<Expr>(S))
    return visitExpression(*E, IsInLambda);
  if (isa<DeclStmt>(S))
    return visitOperands(*S);
  SmallVector<const Stmt *> Inner;
  if (isa<CompoundStmt, CXXTryStmt, CXXCatchStmt>(S)) {
    append_range(Inner, S->children());
  } else if (const auto *If = dyn_cast<IfStmt>(S)) {
    Inner = {If->getThen(), If->getElse()};
    SideEffects Guarded = effectsOnFunction(If->getThen(), F, Unit);
    const SideEffects Otherwise = effectsOnFunction(If->getElse(), F, Unit);
    Guarded.AreCertain |= Otherwise.AreCertain;
    append_range(Guarded.Callees, Otherwise.Callees);
    if (If->getIfLoc().isFileID() && If->getCond() && !If->isConstexpr() &&
        !If->getConditionVariable())
      breakCondition(*If->getCond(), Guarded);
  } else if (const auto *Do = dyn_cast<DoStmt>(S)) {
    Inner = {Do->getBody()};
  } else if (isa<ForStmt, CXXForRangeStmt, WhileStmt, SwitchStmt, SwitchCase,
                 LabelStmt>(S)) {
    Inner = {to_vector(S->children()).back()};
  }
  // A bare `return` mostly saves time.
  const auto *Return = dyn_cast<ReturnStmt>(S);
  if (((Return && Return->getRetValue()) || isa<GotoStmt>(S)) &&
      canGoOnAfter(*S, IsInLambda))
    drop(*S);
  for (const Stmt *Child : S->children())
    if (is_contained(Inner, Child))
      visit(Child, IsInLambda);
    else if (isa_and_nonnull<Expr>(Child) &&
             !(isa<IfStmt>(S) && cast<IfStmt>(S)->isConstexpr()))
      visitOperands(*Child);
}

static StringRef whyUnbreakable(const FunctionDecl &F,
                                const CompoundStmt *Body) {
  if (F.isMain())
    return "it is 'main'";
  if (isa<CXXDestructorDecl>(F))
    return "it is a destructor";
  // A `constexpr` function of C++11 is a single `return`.
  if (F.isConsteval() ||
      (F.isConstexpr() && !F.getASTContext().getLangOpts().CPlusPlus14))
    return "it runs at compile time";
  if (!Body || F.hasAttr<NakedAttr>())
    return "its body is not a plain block";
  return Body->getLBracLoc().isMacroID() ? "a macro writes its body" : "";
}

/// \p Named is \p F, or the variable whose lambda that is.
static void addFunction(const FunctionDecl &F, const DeclaratorDecl &Named,
                        ParsedUnit &Unit, Sites &Found) {
  const auto *Try = dyn_cast<CXXTryStmt>(F.getBody());
  const auto *Body =
      Try ? Try->getTryBlock() : dyn_cast<CompoundStmt>(F.getBody());
  FunctionSite Site;
  Site.File = Unit.fileAt(F.getLocation());
  Site.Whole = Unit.spanOf(F);
  Site.Name = qualifiedName(Named);
  Site.NameOffset = Unit.offsetOf(Named.getLocation());
  Site.ReturnsValue = !F.getReturnType()->isVoidType();
  Site.ReturnsBool = F.getReturnType()->isBooleanType();
  Site.IsConstexpr =
      &Named == &F ? F.isConstexpr() : cast<VarDecl>(Named).isConstexpr();
  Site.WhyUnbroken = whyUnbreakable(F, Body);
  readEffects(F, Unit, Site);
  if (Site.WhyUnbroken.empty()) {
    FunctionBreaker Breaker(F, *Body, Site, Unit, Found.Breaks);
    Breaker.visit(Body, /*IsInLambda=*/false);
    const size_t Before = Found.Breaks.size();
    breakResult(F, *Body, Unit, Site, Found.Breaks);
    // A result that cannot be broken as a whole is broken where it is computed.
    if (Found.Breaks.size() == Before)
      for (const Stmt *S : Body->body())
        Breaker.breakSums(dyn_cast<ReturnStmt>(S));
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
      for (const CXXCtorInitializer *Each : Constructor->inits())
        Breaker.breakSums(Each->isWritten() ? Each->getInit() : nullptr);
  }
  Found.Functions.push_back(std::move(Site));
}

void findBreaks(ParsedUnit &Unit, Model &M, Sites &Found) {
  SmallVector<const Decl *> Pending;
  // A preamble holds no file that is rewritten, and costs time to read.
  append_range(Pending, M.ast().getTranslationUnitDecl()->noload_decls());
  while (!Pending.empty()) {
    const Decl *D = Pending.pop_back_val();
    if (!D || D->isImplicit())
      continue;
    if (isa<NamespaceDecl, LinkageSpecDecl>(D)) {
      append_range(Pending, cast<DeclContext>(D)->noload_decls());
      continue;
    }
    if (Unit.fileAt(D->getLocation()).empty() ||
        M.files().originOf(D->getLocation()) != Origin::Subject)
      continue;
    const auto *F = dyn_cast<FunctionDecl>(D);
    if (const auto *Template = dyn_cast<TemplateDecl>(D))
      Pending.push_back(Template->getTemplatedDecl());
    else if (const auto *Friend = dyn_cast<FriendDecl>(D))
      Pending.push_back(Friend->getFriendDecl());
    else if (const auto *Class = dyn_cast<CXXRecordDecl>(D);
             Class &&
             !isTemplateInstantiation(Class->getTemplateSpecializationKind()))
      append_range(Pending, Class->decls());
    else if (F && F->doesThisDeclarationHaveABody() &&
             !F->isTemplateInstantiation() && !F->isDefaulted() && F->getBody())
      addFunction(*F, *F, Unit, Found);
    else if (const auto *Variable = dyn_cast<VarDecl>(D))
      if (const auto *Lambda = dyn_cast_or_null<LambdaExpr>(
              Variable->getInit()
                  ? Variable->getInit()->IgnoreUnlessSpelledInSource()
                  : nullptr);
          Lambda && Lambda->getCallOperator()->getBody())
        addFunction(*Lambda->getCallOperator(), *Variable, Unit, Found);
  }
}

} // namespace vacuity::prove
