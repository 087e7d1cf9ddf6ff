#include "lib/model/facts/Definitions.h"

#include "llvm/ADT/SetVector.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

using DefinitionKind = Definition::Kind;

static const Node &homeOf(const ValueDecl &Variable, const Function &F) {
  const ArrayRef<const Node *> Mentions = F.mentionsOf(&Variable);
  const Node *Scope = Mentions.empty() ? &F.root() : Mentions.front()->Scope;
  while (Scope->Parent && Scope->as<LambdaExpr>()->getCallOperator() !=
                              Variable.getDeclContext())
    Scope = Scope->Scope;
  return *Scope;
}

Definitions::Definitions(const Function &F, const ValueDecl &Variable)
    : F(F), Variable(Variable), Home(&homeOf(Variable, F)), All(1) {
  // A static may still hold what an earlier call left in it.
  if (const Node *At = F.declarationOf(&Variable);
      At && (isLocal(&Variable) || isa<FieldDecl>(Variable) ||
             Variable.getType().isConstant(F.ast())))
    addDeclaration(*At);
  const bool IsDeclared = All.size() > 1;
  for (const Node *Mention : F.mentionsOf(&Variable))
    addWrite(*Mention);

  // With one definition, there is no need for a graph.
  const bool IsNeverWritten = All.size() == (IsDeclared ? 2 : 1);
  if (!IsNeverWritten)
    for (const Definition &D : drop_begin(All)) {
      const ControlFlow &Flow = F.flowAround(*D.At);
      // `int a, b = f(&a);` is a step for each variable.
      for (const ControlFlow::Position At :
           Flow.positionsOf(*D.At).take_front(D.At->as<DeclStmt>() ? 1 : -1))
        InBlock[{&Flow, At.Block}][At.Index] = &D;
    }

  for (const Node *Mention : F.mentionsOf(&Variable)) {
    const Set &Found = Reaching[Mention] =
        IsNeverWritten ? Set{&All.back()} : search(*Mention);
    if (!Mention->IsDead && accessOf(*Mention).Is != Access::Kind::Assign)
      for (const Definition *D : Found)
        const_cast<Definition *>(D)->Uses.push_back(Mention);
  }
}

void Definitions::add(Definition D, bool IsFloating) {
  const Definition &Added = All.emplace_back(std::move(D));
  ByNode[Added.At] = &Added;
  if (IsFloating || Added.At->Scope != Home)
    Floating.push_back(&Added);
}

void Definitions::addDeclaration(const Node &At) {
  Definition D;
  D.At = &At;
  if (At.Initialises) {
    D.Is = DefinitionKind::Assignment;
    D.Value = &At;
  } else if (const auto *Loop = At.as<CXXForRangeStmt>()) {
    D.Value = F.nodeOf(Loop->getRangeInit());
    D.Is = D.Value ? DefinitionKind::Element : DefinitionKind::Unseen;
  } else if (At.as<DeclStmt>()) {
    D.Is = DefinitionKind::Declaration;
  }
  add(std::move(D), /*IsFloating=*/false);
}

void Definitions::addWrite(const Node &Mention) {
  const Access Use = accessOf(Mention);
  Definition D;
  D.At = Use.Operation;
  D.Keeps = &Mention;
  switch (Use.Is) {
  case Access::Kind::Read:
    return;
  case Access::Kind::Assign:
    D.Value = F.nodeOf(binaryOf(D.At->Code)->Right);
    D.Is = DefinitionKind::Change;
    if (D.Value && !Mention.findAbove([](const Node &N) {
          return N.Use &&
                 (N.Use->spec().expectsThrow() || N.Use->spec().expectsDeath());
        })) {
      D.Is = DefinitionKind::Assignment;
      D.Keeps = nullptr;
    }
    break;
  case Access::Kind::PassOut:
    D.Is = DefinitionKind::Output;
    break;
  case Access::Kind::Modify:
  case Access::Kind::Operate:
    D.Is = DefinitionKind::Change;
    break;
  case Access::Kind::ConstAlias:
    D.Is = DefinitionKind::ConstAlias;
    [[fallthrough]];
  case Access::Kind::Alias:
    return add(std::move(D), /*IsFloating=*/true);
  }
  // In `f(&v.a, &v.b)`, one call is one definition.
  if (!ByNode.count(D.At))
    add(std::move(D), /*IsFloating=*/false);
}

const Definition *Definitions::lastIn(const ControlFlow &Flow,
                                      ControlFlow::Position Before) const {
  const auto Found = InBlock.find({&Flow, Before.Block});
  if (Found == InBlock.end())
    return nullptr;
  const auto Next = Found->second.lower_bound(Before.Index);
  return Next == Found->second.begin() ? nullptr : std::prev(Next)->second;
}

/// Searches backwards, as far as the blocks that an earlier search started in.
/// So the work grows with the stretch of code in which the variable is live.
Definitions::Set Definitions::atStartOf(const ControlFlow &Flow,
                                        unsigned Start) {
  SmallSetVector<const Definition *, 4> Found;
  SmallSetVector<unsigned, 16> Blocks;
  Blocks.insert(Start);
  for (size_t I = 0; I < Blocks.size(); ++I) {
    if (const auto Known = AtStart.find({&Flow, Blocks[I]});
        Known != AtStart.end()) {
      Found.insert(Known->second.begin(), Known->second.end());
      continue;
    }
    if (Flow.isEntry(Blocks[I]))
      Found.insert(&All.front());
    if (!Flow.takeStep())
      return {&All.front()};
    for (const ControlFlow::Position From : Flow.positionsBefore(Blocks[I]))
      if (const Definition *Last = lastIn(Flow, From))
        Found.insert(Last);
      else
        Blocks.insert(From.Block);
  }
  return AtStart[{&Flow, Start}] = Set(Found.begin(), Found.end());
}

Definitions::Set Definitions::search(const Node &Mention) {
  const ControlFlow &Flow = F.flowAround(Mention);
  // An operand that is not evaluated counts where its expression is.
  const Node *Placed = &Mention;
  while (Placed != Mention.Scope && Flow.positionsOf(*Placed).empty())
    Placed = Placed->Parent;

  SmallSetVector<const Definition *, 4> Found;
  for (const ControlFlow::Position At : Flow.positionsOf(*Placed)) {
    const Definition *Last = lastIn(Flow, At);
    for (const Definition *D : Last ? Set{Last} : atStartOf(Flow, At.Block))
      Found.insert(D);
  }
  const Access::Kind Use = accessOf(Mention).Is;
  const bool MayRunAnyTime =
      Found.empty() || Use == Access::Kind::Alias ||
      Use == Access::Kind::ConstAlias ||
      (Mention.Scope != Home && Found.count(&All.front()));
  if (MayRunAnyTime)
    for (const Definition &D : All)
      Found.insert(&D);
  Found.insert(Floating.begin(), Floating.end());
  // A local has no value before its declaration.
  if (Found.size() > 1 && isLocal(&Variable) && F.declarationOf(&Variable))
    Found.remove(&All.front());
  return {Found.begin(), Found.end()};
}

ArrayRef<const Definition *> Definitions::reaching(const Node &Mention) const {
  return Reaching.find(&Mention)->second;
}

SmallVector<const Node *> Definitions::usesAfter(const Node &Write) const {
  SmallSetVector<const Definition *, 8> Live;
  if (const Definition *Start = ByNode.lookup(&Write))
    Live.insert(Start);
  else
    for (const Definition &D : All)
      Live.insert(&D);

  SmallSetVector<const Node *, 8> Uses;
  for (size_t I = 0; I < Live.size(); ++I)
    for (const Node *Use : Live[I]->Uses) {
      Uses.insert(Use);
      if (const Definition *Next = ByNode.lookup(accessOf(*Use).Operation))
        Live.insert(Next);
    }
  SmallVector<const Node *> InOrder(Uses.begin(), Uses.end());
  sort(InOrder);
  return InOrder;
}

} // namespace vacuity
