#include "lib/model/tree/ControlFlow.h"

#include "clang/Analysis/CFG.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// A loop over a range whose type depends on a template parameter lacks its
/// hidden parts, without which Clang builds no graph. It is lent blank ones.
static std::unique_ptr<CFG> buildGraph(const Node &Scope,
                                       const FunctionDecl &Callable) {
  DeclStmt Blank(DeclGroupRef(Scope.ast().getTranslationUnitDecl()), {}, {});
  OpaqueValueExpr Unknown({}, Scope.ast().BoolTy, VK_PRValue);
  // An opaque value would get no block, and the builder needs one here.
  CXXBoolLiteralExpr Advance(true, Scope.ast().BoolTy, {});
  SmallVector<CXXForRangeStmt *> Loops;
  for (const Node &N : Scope.all())
    if (const auto *Loop = N.as<CXXForRangeStmt>();
        Loop && !Loop->getCond() && !Loop->getBeginStmt())
      Loops.push_back(const_cast<CXXForRangeStmt *>(Loop));
  const auto Fill = [&](Stmt *Declaration, Expr *Condition, Expr *Increment) {
    for (CXXForRangeStmt *Loop : Loops) {
      Loop->setBeginStmt(Declaration);
      Loop->setEndStmt(Declaration);
      Loop->setCond(Condition);
      Loop->setInc(Increment);
    }
  };

  CFG::BuildOptions Options;
  Options.setAllAlwaysAdd();
  Options.AddInitializers = true;
  // Some assertions end the process in a destructor.
  Options.AddImplicitDtors = Options.AddTemporaryDtors =
      !Callable.isDependentContext();
  Fill(&Blank, &Unknown, &Advance);
  auto Graph =
      CFG::buildCFG(&Callable, Callable.getBody(), &Scope.ast(), Options);
  Fill(nullptr, nullptr, nullptr);
  return Graph;
}

ControlFlow::ControlFlow(const Node &Scope) : Scope(Scope) {
  const auto *Lambda = Scope.as<LambdaExpr>();
  const auto *Callable =
      Lambda ? Lambda->getCallOperator()
             : dyn_cast<FunctionDecl>(&Scope.Owner->declaration());
  if (!Callable) {
    // An initialiser runs from start to end.
    Blocks.resize(2);
    Exit = 1;
    Blocks[Entry].Next.push_back(Exit);
    addInOrderOfEvaluation(Entry, Scope.all());
  } else if (const std::unique_ptr<CFG> Graph =
                 Recursion::withRoomFor(Scope.Owner->Depth, [&] {
                   return buildGraph(Scope, *Callable);
                 })) {
    translate(*Graph);
  }
}

/// Each statement in \p Scope with its node, or with its macro's.
static DenseMap<const Stmt *, const Node *> nodesOfCode(const Node &Scope) {
  DenseMap<const Stmt *, const Node *> Nodes;
  for (const Node &N : Scope.all())
    if (N.Code)
      Nodes[N.Code] = &N;
  // Inner macros first, so that the outer ones stop at them.
  for (const Node &N : reverse(Scope.all()))
    if (N.Use)
      for (const Stmt *Root : N.Use->Roots)
        walk(Root,
             [&](const Stmt &S) { return Nodes.try_emplace(&S, &N).second; });
  return Nodes;
}

void ControlFlow::addStep(unsigned ID, const Node &N) {
  Block &B = Blocks[ID];
  if (!B.Steps.empty() && B.Steps.back() == &N)
    return;
  Positions[&N].push_back({ID, static_cast<unsigned>(B.Steps.size())});
  B.Steps.push_back(&N);
  if (N.as<CXXCatchStmt>())
    B.Guarded = N.Parent->firstChild();
}

/// Each node after those within it, as if the code had no branches.
void ControlFlow::addInOrderOfEvaluation(unsigned ID, ArrayRef<Node> Code) {
  for (const Node &Leaf : Code)
    for (const Node *N = &Leaf; N && N >= Code.begin() && N->End == &Leaf + 1;
         N = N->Parent)
      if (N->Scope == &Scope && !N->IsDead)
        addStep(ID, *N);
}

void ControlFlow::translate(const CFG &Graph) {
  DenseMap<const Stmt *, const Node *> Nodes = nodesOfCode(Scope);
  // The graph has a statement of its own for each variable in `int a, b;`.
  for (const auto &[Single, Written] : Graph.synthetic_stmts())
    if (const Node *N = Nodes.lookup(Written))
      Nodes[Single] = N;
  Blocks.resize(Graph.getNumBlockIDs());
  Entry = Graph.getEntry().getBlockID();
  Exit = Graph.getExit().getBlockID();
  for (const CFGBlock *Original : Graph) {
    const unsigned ID = Original->getBlockID();
    Block &B = Blocks[ID];
    bool Fails = Original->hasNoReturnElement();
    bool Skips = false;
    const auto Add = [&](const Stmt *S) {
      const Node *N = Nodes.lookup(S);
      if (!N)
        return;
      // A home-made skip may have a condition, and leaves by itself.
      Skips |= (N->has(Role::Skip) && !N->Use->IsInferred) ||
               (N->Use && N->Use->spec().passesAndLeaves());
      Fails |= N->Use && !N->has(Role::Succeed) && !N->has(Role::Skip) &&
               isa<ReturnStmt, CXXThrowExpr>(S);
      // A macro may run its arguments in a lambda, which the CFG passes over.
      if (N->Use && isa<LambdaExpr>(S))
        addInOrderOfEvaluation(ID, N->all().drop_front());
      addStep(ID, *N);
      // A home-made assertion may be no more than the call that is its child.
      if (N->Parent && N->Parent->Use && is_contained(N->Parent->Use->Roots, S))
        addStep(ID, *N->Parent);
    };
    for (const CFGElement &Element : *Original)
      if (const auto Statement = Element.getAs<CFGStmt>())
        Add(Statement->getStmt());
    Add(Original->getTerminatorStmt());

    const Node *Head = isa_and_nonnull<IfStmt>(Original->getTerminatorStmt())
                           ? Nodes.lookup(Original->getTerminatorStmt())
                           : nullptr;
    const bool AlwaysEnters = Head && Head->has(Role::Scope) &&
                              Head->Use->spec().Claims == Form::Opaque;
    if (Skips)
      B.Next.push_back(Exit);
    else if (!Fails)
      for (const CFGBlock *Next : Original->succs())
        if (Next && (B.Next.empty() || !AlwaysEnters))
          B.Next.push_back(Next->getBlockID());
    for (const unsigned Next : B.Next)
      Blocks[Next].Previous.push_back(ID);
  }
}

ArrayRef<ControlFlow::Position> ControlFlow::positionsOf(const Node &N) const {
  return listAt(Positions, &N);
}

SmallVector<ControlFlow::Position>
ControlFlow::positionsBefore(unsigned ID) const {
  SmallVector<Position> Found;
  for (const unsigned Previous : Blocks[ID].Previous)
    Found.push_back(
        {Previous, static_cast<unsigned>(Blocks[Previous].Steps.size())});
  if (const Node *Guarded = Blocks[ID].Guarded)
    for (const Node &N : Guarded->all())
      for (const Position At : positionsOf(N))
        Found.append({At, {At.Block, At.Index + 1}});
  return Found;
}

SmallVector<ControlFlow::Position>
ControlFlow::positionsWithin(const Node &N) const {
  SmallVector<Position> Found;
  for (const Node &Inner : N.all()) {
    append_range(Found, positionsOf(Inner));
    // A block is no step of its own: the steps are within it.
    if (!Found.empty() && !N.as<CompoundStmt>())
      break;
  }
  return Found;
}

SearchResult ControlFlow::after(const Node &From, Visitor Visit) const {
  return search(positionsWithin(From), /*Forward=*/true, &From, Visit);
}

SearchResult ControlFlow::before(const Node &From, Visitor Visit) const {
  return search(positionsWithin(From), /*Forward=*/false, &From, Visit);
}

SearchResult ControlFlow::fromHandler(const Node &Catch, Visitor Visit) const {
  return search(positionsOf(Catch), /*Forward=*/true, nullptr, Visit);
}

SearchResult ControlFlow::fromEntry(Visitor Visit) const {
  SmallVector<Position> Starts;
  if (!Blocks.empty())
    Starts.push_back({Entry, 0});
  return search(Starts, /*Forward=*/true, nullptr, Visit);
}

SearchResult ControlFlow::allAfter(const Node &From, FixedVisitor Visit) const {
  return lookUp(From, /*Forward=*/true, Visit);
}

SearchResult ControlFlow::allBefore(const Node &From,
                                    FixedVisitor Visit) const {
  return lookUp(From, /*Forward=*/false, Visit);
}

/// Returns whether \p Into has gained anything.
static bool merge(SearchResult &Into, const SearchResult &Other) {
  const bool Gains =
      (Other.Found && !Into.Found) || (Other.Leaves && !Into.Leaves);
  Into.Found = Into.Found ? Into.Found : Other.Found;
  Into.Leaves |= Other.Leaves;
  return Gains;
}

std::vector<ControlFlow::Outlook>
ControlFlow::outlooks(bool Forward, FixedVisitor Visit) const {
  std::vector<Outlook> All(Blocks.size());
  std::vector<unsigned> Changed;
  for (unsigned ID = 0; ID < Blocks.size(); ++ID) {
    Outlook &Own = All[ID];
    for (unsigned I = 0; I < Blocks[ID].Steps.size(); ++I)
      if (const Step Decision = Visit(*Blocks[ID].Steps[I]);
          Decision != Step::Continue)
        Own.Stops[I] = Decision;
    if (Own.Stops.empty())
      Own.Result.Leaves = ID == (Forward ? Exit : Entry);
    else if (const auto [Index, Decision] =
                 Forward ? *Own.Stops.begin() : *Own.Stops.rbegin();
             Decision == Step::Found)
      Own.Result.Found = Blocks[ID].Steps[Index];
    if (Own.Result.Found || Own.Result.Leaves)
      Changed.push_back(ID);
  }
  for (size_t I = 0; I < Changed.size(); ++I) {
    const unsigned ID = Changed[I];
    for (const unsigned Source :
         Forward ? Blocks[ID].Previous : Blocks[ID].Next)
      if (All[Source].Stops.empty() &&
          merge(All[Source].Result, All[ID].Result))
        Changed.push_back(Source);
  }
  // Of several finds, take the one that search() comes to first. Clang numbers
  // the blocks from the exit up.
  for (unsigned ID = 0; Forward && ID < Blocks.size(); ++ID)
    for (const unsigned Next : Blocks[ID].Next)
      if (All[ID].Stops.empty() && All[Next].Result.Found)
        All[ID].Result.Found = All[Next].Result.Found;
  return All;
}

SearchResult ControlFlow::lookUp(const Node &From, bool Forward,
                                 FixedVisitor Visit) const {
  const auto Compute = [&] { return outlooks(Forward, Visit); };
  const std::vector<Outlook> &All =
      Scope.unit().once(Forward ? &Exit : &Entry, Visit, Compute);
  const SmallVector<Position> Starts = positionsWithin(From);
  SearchResult Result;
  Result.Unknown = Starts.empty();
  for (const Position At : Starts) {
    const Block &B = Blocks[At.Block];
    const auto StopsAtOneOf = [&](const auto &Begin, const auto &End) {
      const auto Stop = std::find_if(Begin, End, [&](const auto &Each) {
        return !From.contains(*B.Steps[Each.first]);
      });
      if (Stop != End && Stop->second == Step::Found)
        merge(Result, {B.Steps[Stop->first]});
      return Stop != End;
    };
    const std::map<unsigned, Step> &Stops = All[At.Block].Stops;
    const auto Next = Stops.lower_bound(At.Index);
    if (!(Forward
              ? StopsAtOneOf(Next, Stops.end())
              : StopsAtOneOf(std::make_reverse_iterator(Next), Stops.rend())))
      for (const unsigned Other : reverse(Forward ? B.Next : B.Previous))
        merge(Result, All[Other].Result);
  }
  return Result;
}

SearchResult ControlFlow::search(ArrayRef<Position> Starts, bool Forward,
                                 const Node *Ignored, Visitor Visit) const {
  SearchResult Result;
  Result.Unknown = Starts.empty();
  SmallVector<std::pair<Position, const Node *>> Pending;
  for (const Position Start : Starts)
    Pending.emplace_back(Start, nullptr);

  SmallDenseSet<unsigned, 32> Entered;
  while (!Pending.empty()) {
    auto [At, Last] = Pending.pop_back_val();
    const Block &B = Blocks[At.Block];
    Step Decision = Step::Continue;
    // Backwards, Index counts the steps that are left.
    while (Decision == Step::Continue &&
           At.Index != (Forward ? B.Steps.size() : 0)) {
      const Node *N = Forward ? B.Steps[At.Index++] : B.Steps[--At.Index];
      Scope.Owner->takeSteps();
      if (!Ignored || !Ignored->contains(*N))
        Decision = Visit(*(Last = N));
    }
    if (Decision == Step::Found) {
      Result.Found = Last;
      break;
    }
    if (!Scope.Owner->takeSteps()) {
      Result.Unknown = true;
      break;
    }
    if (Decision == Step::EndPath)
      continue;
    if (At.Block == (Forward ? Exit : Entry)) {
      Result.Leaves = true;
      Result.LeavesAfter = Last;
    }
    for (const unsigned Next : Forward ? B.Next : B.Previous)
      if (Entered.insert(Next).second)
        Pending.emplace_back(
            Position{
                Next,
                Forward ? 0 : static_cast<unsigned>(Blocks[Next].Steps.size())},
            Last);
  }
  return Result;
}

} // namespace vacuity
