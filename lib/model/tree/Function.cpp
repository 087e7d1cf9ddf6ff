#include "lib/model/tree/Function.h"

#include "lib/model/facts/Model.h"
#include "lib/model/tree/ControlFlow.h"
#include "lib/model/tree/TreeBuilder.h"

#include "clang/ASTMatchers/ASTMatchFinder.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

ArrayRef<Node> Node::neighbourhood() const {
  // Some fifty lines, which keeps a search from every node linear.
  constexpr ptrdiff_t Reach = 300;
  const Node &Root = Owner->root();
  return {this - std::min(Reach, this - &Root),
          End + std::min(Reach, Root.End - End)};
}

SmallVector<const Node *> Node::children() const {
  SmallVector<const Node *> Children;
  for (const Node *Child = this + 1; Child != End; Child = Child->End)
    Children.push_back(Child);
  return Children;
}

const Node *Node::findAbove(function_ref<bool(const Node &)> Wanted) const {
  const Node *Above = Parent;
  while (Above && !Wanted(*Above))
    Above = Above->Parent;
  return Above;
}

const Node &Node::scope() const {
  for (const Node *Inner = this; Inner->Parent; Inner = Inner->Parent)
    // A capture is evaluated outside of its lambda.
    if (Inner->Parent->as<LambdaExpr>() && Inner->as<CompoundStmt>())
      return *Inner->Parent;
  return Owner->root();
}

const FunctionDecl *Node::callable() const {
  const auto *Lambda = scope().as<LambdaExpr>();
  return Lambda ? Lambda->getCallOperator()
                : dyn_cast<FunctionDecl>(&Owner->declaration());
}

bool Node::isLoop() const {
  return isa_and_nonnull<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(Code);
}

const Expr *Node::condition() const {
  if (const auto *If = as<IfStmt>())
    return If->getCond();
  if (const auto *Switch = as<SwitchStmt>())
    return Switch->getCond();
  if (const auto *For = as<ForStmt>())
    return For->getCond();
  if (const auto *While = as<WhileStmt>())
    return While->getCond();
  if (const auto *Do = as<DoStmt>())
    return Do->getCond();
  return nullptr;
}

SourceLocation Node::location() const {
  if (Use)
    return Use->Source.Name;
  return Code ? Code->getBeginLoc() : Owner->declaration().getLocation();
}

SourceRange Node::range() const {
  if (!Use)
    return Code ? Code->getSourceRange()
                : Owner->declaration().getSourceRange();
  // From the macro's name to its closing parenthesis.
  const SourceManager &SM = ast().getSourceManager();
  for (SourceLocation Loc = Use->Roots.front()->getBeginLoc();
       Loc.isMacroID();) {
    if (SM.isMacroArgExpansion(Loc)) {
      Loc = SM.getImmediateSpellingLoc(Loc);
      continue;
    }
    const SourceRange Whole = SM.getImmediateExpansionRange(Loc).getAsRange();
    if (Whole.getBegin() == Use->Source.Name)
      return Whole;
    Loc = Whole.getBegin();
  }
  return Use->Source.Name;
}

StringRef Node::text() const { return textOf(range(), ast()); }
Model &Node::model() const { return Owner->model(); }
ASTContext &Node::ast() const { return model().ast(); }

bool isInDeathTest(const Node &N) {
  return N.findAbove([](const Node &Above) {
    return Above.Use && Above.Use->spec().expectsDeath();
  }) != nullptr;
}

struct Function::Lookups {
  DenseMap<const Stmt *, const Node *> NodeOfCode;
  DenseMap<const ValueDecl *, SmallVector<const Node *, 2>> Mentions;
  DenseMap<const ValueDecl *, const Node *> Initialisers;
};

Function::Function(Model &Whole, const DeclaratorDecl &Declaration)
    : Whole(Whole), Declaration(Declaration) {
  TreeBuilder(*this).run();
}

Function::~Function() = default;

const CXXRecordDecl *Function::parentClass() const {
  return dyn_cast<CXXRecordDecl>(Declaration.getDeclContext());
}

const Function::Lookups &Function::lookups() const {
  if (Known)
    return *Known;
  Known = std::make_unique<Lookups>();
  for (const Node &N : Nodes) {
    if (N.Code)
      Known->NodeOfCode[N.Code] = &N;
    if (N.Use)
      for (const Stmt *Root : N.Use->Roots)
        Known->NodeOfCode[Root] = &N;
    if (const ValueDecl *Variable = variableOf(N.Code))
      Known->Mentions[Variable].push_back(&N);
    if (N.Initialises)
      Known->Initialisers[N.Initialises] = &N;
  }
  return *Known;
}

const Node *Function::nodeOf(const Stmt *S) const {
  for (; S; S = TreeBuilder::lookThrough(*S))
    if (const Node *Found = lookups().NodeOfCode.lookup(S))
      return Found;
  return nullptr;
}

ArrayRef<const Node *> Function::mentionsOf(const ValueDecl *Variable) const {
  const auto Found = lookups().Mentions.find(Variable);
  if (Found == lookups().Mentions.end())
    return {};
  return Found->second;
}

const Node *Function::initialiserOf(const ValueDecl *Variable) const {
  return lookups().Initialisers.lookup(Variable);
}

std::vector<const Node *>
Function::find(const ast_matchers::StatementMatcher &Pattern) const {
  const ast_matchers::internal::DynTypedMatcher Any = Pattern;
  std::vector<const Node *> Found;
  for (const Node &N : Nodes)
    if (N.Code && !N.IsDead &&
        Any.canMatchNodesOfKind(ASTNodeKind::getFromNode(*N.Code)) &&
        !ast_matchers::match(Pattern, *N.Code, Whole.ast()).empty())
      Found.push_back(&N);
  return Found;
}

std::vector<const Node *> Function::find(Role Wanted) const {
  std::vector<const Node *> Found;
  for (const Node &N : Nodes)
    if (N.has(Wanted) && !N.IsDead)
      Found.push_back(&N);
  return Found;
}

const ControlFlow &Function::flowAround(const Node &Inside) const {
  const Node &Scope = Inside.scope();
  std::unique_ptr<ControlFlow> &Paths = Flows[&Scope];
  if (!Paths)
    Paths = std::make_unique<ControlFlow>(Scope);
  return *Paths;
}

} // namespace vacuity
