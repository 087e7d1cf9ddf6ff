#include "lib/model/tree/Function.h"

#include "lib/model/source/Configurations.h"
#include "lib/model/tree/ControlFlow.h"
#include "lib/model/tree/TreeBuilder.h"

#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

bool Node::is(const Stmt *S) const { return Owner->nodeOf(S) == this; }

SmallVector<const Node *> Node::children() const {
  SmallVector<const Node *> Children;
  for (const Node *Child = this + 1; Child != End; Child = Child->End)
    Children.push_back(Child);
  return Children;
}

const Node *Node::previous() const {
  const Node *Before = this - 1;
  while (Before != Parent && Before->Parent != Parent)
    Before = Before->Parent;
  return Before == Parent ? nullptr : Before;
}

const Node *Node::findAbove(function_ref<bool(const Node &)> Wanted) const {
  const Node *Above = Parent;
  while (Above && !Wanted(*Above))
    Above = Above->Parent;
  return Above;
}

const FunctionDecl *Node::callable() const {
  const auto *Lambda = Scope->as<LambdaExpr>();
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
    return Use->Invocation.Name;
  return Code ? Code->getBeginLoc() : Owner->declaration().getLocation();
}

SourceRange Node::range() const {
  if (!Use)
    return Code ? Code->getSourceRange()
                : Owner->declaration().getSourceRange();
  if (Use->IsCall)
    return Use->Roots.front()->getSourceRange();
  // From the macro's name to its closing parenthesis.
  const SourceManager &SM = ast().getSourceManager();
  for (SourceLocation Loc = Use->Roots.front()->getBeginLoc();
       Loc.isMacroID();) {
    if (SM.isMacroArgExpansion(Loc)) {
      Loc = SM.getImmediateSpellingLoc(Loc);
      continue;
    }
    const SourceRange Whole = SM.getImmediateExpansionRange(Loc).getAsRange();
    if (Whole.getBegin() == Use->Invocation.Name)
      return Whole;
    Loc = Whole.getBegin();
  }
  return Use->Invocation.Name;
}

StringRef Node::text() const { return textOf(range(), ast()); }
SourceModel &Node::unit() const { return Owner->unit(); }

bool Node::hasDirective() const {
  return unit().once(this, [&] { return hasDirectiveIn(range(), unit()); });
}

bool hasDirectiveIn(SourceRange Range, SourceModel &Unit) {
  const StringRef Text = textOf(Range, Unit.ast());
  if (Text.empty())
    return false;
  const SourceManager &SM = Unit.ast().getSourceManager();
  const StringRef File =
      SM.getBufferData(SM.getFileID(SM.getFileLoc(Range.getBegin())));
  const std::vector<const char *> &All =
      Unit.once(File.begin(), [&] { return conditionalDirectives(File); });
  return lower_bound(All, Text.begin()) != lower_bound(All, Text.end());
}

NodeList within(NodeList Nodes, ArrayRef<Node> Code) {
  return {lower_bound(Nodes, Code.begin()), lower_bound(Nodes, Code.end())};
}

NodeList nodesIn(ArrayRef<Node> Code, NodeTest Wanted) {
  if (Code.empty())
    return {};
  const Function &F = *Code.front().Owner;
  return within(F.unit().once(&F, Wanted,
                              [&] {
                                std::vector<const Node *> Found;
                                for (const Node &N : F.root().all())
                                  if (Wanted(N))
                                    Found.push_back(&N);
                                return Found;
                              }),
                Code);
}

bool isInDeathTest(const Node &N) {
  return N.findAbove([](const Node &Above) {
    return Above.Use && Above.Use->spec().expectsDeath();
  }) != nullptr;
}

struct Function::Lookups {
  DenseMap<const Stmt *, const Node *> NodeOfCode;
  DenseMap<const ValueDecl *, SmallVector<const Node *, 2>> Mentions;
  DenseMap<const FunctionDecl *, SmallVector<const Node *, 2>> Calls;
  DenseMap<const ValueDecl *, const Node *> Declarations;
};

Function::Function(SourceModel &Unit, const DeclaratorDecl &Declaration)
    : Unit(Unit), Declaration(Declaration) {
  IsTestCode = files().originOf(Declaration.getLocation()) == Origin::TestCode;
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
  const auto Declare = [&](const ValueDecl *Variable, const Node &At) {
    if (Variable)
      Known->Declarations[Variable] = &At;
    if (const auto *Parts = dyn_cast_or_null<DecompositionDecl>(Variable))
      for (const BindingDecl *Part : Parts->bindings())
        Known->Declarations[Part] = &At;
  };
  for (const Node &N : Nodes) {
    if (N.Code)
      Known->NodeOfCode[N.Code] = &N;
    if (N.Use)
      for (const Stmt *Root : N.Use->Roots)
        Known->NodeOfCode[Root] = &N;
    if (const ValueDecl *Variable = variableOf(N.Code))
      Known->Mentions[Variable].push_back(&N);
    if (callOf(N.Code))
      Known->Calls[calleeOf(N.Code)].push_back(&N);
    if (const auto *Declared = N.as<DeclStmt>())
      for (const Decl *D : Declared->decls())
        Declare(dyn_cast<VarDecl>(D), N);
    if (const auto *Loop = N.as<CXXForRangeStmt>())
      Declare(Loop->getLoopVariable(), N);
    if (const auto *Catch = N.as<CXXCatchStmt>())
      Declare(Catch->getExceptionDecl(), N);
    Declare(N.Initialises, N);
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
  return listAt(lookups().Mentions, Variable);
}

NodeList Function::mentionsOf(const ValueDecl *Variable,
                              NodeTest Wanted) const {
  const NodeList All = mentionsOf(Variable);
  return Unit.once(All.data(), Wanted, [&] {
    return to_vector<1>(make_filter_range(
        All, [&](const Node *Mention) { return Wanted(*Mention); }));
  });
}

ArrayRef<const Node *> Function::callsOf(const FunctionDecl *Callee) const {
  return listAt(lookups().Calls, Callee);
}

const Node *Function::declarationOf(const ValueDecl *Variable) const {
  return lookups().Declarations.lookup(Variable);
}

NodeList Function::find(Role Wanted) const {
  return Unit.once(this, Wanted, [&] {
    return findIf([&](const Node &N) { return N.has(Wanted); });
  });
}

bool Function::takeSteps(uint64_t Count) const {
  constexpr uint64_t MaxSteps = 100'000'000;
  StepsTaken += Count;
  if (StepsTaken > MaxSteps && ExceededLimit.empty())
    ExceededLimit = formatv(
        "following its paths and values takes more than {0} steps", MaxSteps);
  return StepsTaken <= MaxSteps;
}

std::vector<const Node *>
Function::findIf(function_ref<bool(const Node &)> Wanted) const {
  std::vector<const Node *> Found;
  for (const Node &N : Nodes)
    if (!N.IsDead && Wanted(N))
      Found.push_back(&N);
  return Found;
}

const ControlFlow &Function::flowAround(const Node &Inside) const {
  return Unit.once(Inside.Scope, [&] { return ControlFlow(*Inside.Scope); });
}

} // namespace vacuity
