#include "lib/model/facts/Definitions.h"

#include "llvm/ADT/SetVector.h"

#include <set>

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
    : F(F), Variable(Variable), Home(&homeOf(Variable, F)), Versions(1),
      All({&Versions.front()}) {
  All.front()->Own.emplace();
  All.front()->MayBeInitial = true;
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
    for (Version *Each : drop_begin(All)) {
      const Node &Write = *Each->Own->At;
      const ControlFlow &Flow = F.flowAround(Write);
      // `int a, b = f(&a);` is a step for each variable.
      for (const ControlFlow::Position At :
           Flow.positionsOf(Write).take_front(Write.as<DeclStmt>() ? 1 : -1))
        InBlock[{&Flow, At.Block}][At.Index] = Each;
    }
  AnyAtAll = anyOf(All);
  AnyFloating = anyOf(Floating);
  for (const Node *Mention : F.mentionsOf(&Variable)) {
    Version *Found = Reaching[Mention] =
        IsNeverWritten ? All.back() : search(*Mention);
    if (!Mention->IsDead && accessOf(*Mention).Is != Access::Kind::Assign)
      addUse(*Found, *Mention);
  }
}

/// Null for no input.
Definitions::Version *Definitions::anyOf(ArrayRef<Version *> Inputs) {
  if (Inputs.size() < 2)
    return Inputs.empty() ? nullptr : Inputs.front();
  Version &Merged = Versions.emplace_back();
  Merged.Inputs.assign(Inputs.begin(), Inputs.end());
  for (Version *Input : Inputs) {
    Input->Feeds.push_back(&Merged);
    Merged.MayBeInitial |= Input->MayBeInitial;
  }
  return &Merged;
}

void Definitions::addUse(Version &Read, const Node &Mention) {
  Read.Uses.push_back(&Mention);
  for (SmallVector<Version *> Pending = {&Read}; !Pending.empty();)
    if (Version *Each = Pending.pop_back_val();
        !std::exchange(Each->IsRead, true))
      append_range(Pending, Each->Inputs);
}

void Definitions::add(Definition D, bool IsFloating) {
  Version *Added = ByNode[D.At] = &Versions.emplace_back();
  Added->Own = D;
  All.push_back(Added);
  if (IsFloating || D.At->Scope != Home)
    Floating.push_back(Added);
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
  add(D, /*IsFloating=*/false);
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
    return add(D, /*IsFloating=*/true);
  }
  // In `f(&v.a, &v.b)`, one call is one definition.
  if (!ByNode.count(D.At))
    add(D, /*IsFloating=*/false);
}

Definitions::Version *Definitions::lastIn(const ControlFlow &Flow,
                                          ControlFlow::Position Before) const {
  const auto Found = InBlock.find({&Flow, Before.Block});
  if (Found == InBlock.end())
    return nullptr;
  const auto Next = Found->second.lower_bound(Before.Index);
  return Next == Found->second.begin() ? nullptr : std::prev(Next)->second;
}

/// Searches backwards, as far as the blocks that an earlier search has an
/// answer for. So the work grows with the stretch of code in which the variable
/// is live.
Definitions::Version *Definitions::atStartOf(const ControlFlow &Flow,
                                             unsigned Start) {
  SmallSetVector<Version *, 4> Found;
  SmallDenseSet<unsigned, 16> Met = {Start};
  // Clang numbers the blocks from the exit up, so the latest comes first.
  std::set<unsigned> Pending = {Start};
  // The last block that all paths lead back through. It has the same answer.
  unsigned Neck = Start;
  while (!Pending.empty()) {
    const unsigned Block = Pending.extract(Pending.begin()).value();
    if (Pending.empty() && Found.empty())
      Neck = Block;
    if (const auto Earlier = AtStart.find({&Flow, Block});
        Earlier != AtStart.end()) {
      if (Earlier->second)
        Found.insert(Earlier->second);
      continue;
    }
    if (Flow.isEntry(Block))
      Found.insert(All.front());
    if (!F.takeSteps())
      return AnyAtAll;
    for (const ControlFlow::Position From : Flow.positionsBefore(Block))
      if (Version *Last = lastIn(Flow, From))
        Found.insert(Last);
      else if (Met.insert(From.Block).second)
        Pending.insert(From.Block);
  }
  Version *Any = AtStart[{&Flow, Start}] = anyOf(Found.getArrayRef());
  return AtStart[{&Flow, Neck}] = Any;
}

Definitions::Version *Definitions::search(const Node &Mention) {
  const ControlFlow &Flow = F.flowAround(Mention);
  // An operand that is not evaluated counts where its expression is.
  const Node *Placed = &Mention;
  while (Placed != Mention.Scope && Flow.positionsOf(*Placed).empty())
    Placed = Placed->Parent;

  SmallSetVector<Version *, 4> Found;
  for (const ControlFlow::Position At : Flow.positionsOf(*Placed)) {
    Version *Last = lastIn(Flow, At);
    if (Last || (Last = atStartOf(Flow, At.Block)))
      Found.insert(Last);
  }
  const Access::Kind Use = accessOf(Mention).Is;
  const bool MayRunAnyTime =
      Found.empty() || Use == Access::Kind::Alias ||
      Use == Access::Kind::ConstAlias ||
      (Mention.Scope != Home &&
       any_of(Found, [](const Version *Each) { return Each->MayBeInitial; }));
  if (MayRunAnyTime)
    Found.insert(AnyAtAll);
  if (AnyFloating)
    Found.insert(AnyFloating);
  return anyOf(Found.getArrayRef());
}

SmallVector<const Definition *, 2> Definitions::reaching(const Node &Mention,
                                                         Known &Told) const {
  const Version *Start = Reaching.lookup(&Mention);
  // A local has no value before its declaration.
  const bool SkipsInitial =
      !Start->Own && isLocal(&Variable) && F.declarationOf(&Variable);
  SmallVector<const Definition *, 2> Found;
  for (SmallVector<const Version *> Pending = {Start}; !Pending.empty();) {
    const Version *Each = Pending.pop_back_val();
    if (!F.takeSteps())
      return {&*All.front()->Own};
    if ((SkipsInitial && Each == All.front()) || !Told.insert(Each).second)
      continue;
    if (Each->Own)
      Found.push_back(&*Each->Own);
    append_range(Pending, reverse(Each->Inputs));
  }
  return Found;
}

bool Definitions::isRead(const Node &Write) const {
  const Version *Start = ByNode.lookup(&Write);
  return Start ? Start->IsRead
               : any_of(All, [](const Version *Each) { return Each->IsRead; });
}

SmallVector<const Node *> Definitions::usesAfter(const Node &Write) const {
  SmallSetVector<const Version *, 8> Live;
  if (const Version *Start = ByNode.lookup(&Write))
    Live.insert(Start);
  else
    Live.insert(All.begin(), All.end());
  SmallVector<const Node *> Uses;
  for (size_t I = 0; I < Live.size(); ++I) {
    const Version &Each = *Live[I];
    Live.insert(Each.Feeds.begin(), Each.Feeds.end());
    for (const Node *Use : Each.Uses) {
      Uses.push_back(Use);
      if (const Version *Next = ByNode.lookup(accessOf(*Use).Operation))
        Live.insert(Next);
    }
  }
  F.takeSteps(Live.size() + Uses.size());
  sort(Uses);
  return Uses;
}

const Definitions &definitionsOf(const ValueDecl &Variable, const Function &F) {
  // Its versions point to each other, so it must not move.
  return *F.unit().once(&F, &Variable, [&] {
    return std::make_unique<Definitions>(F, Variable);
  });
}

SmallVector<const Definition *, 2>
definitionsReaching(const Node &Mention, Definitions::Known *Told) {
  Definitions::Known Nothing;
  return definitionsOf(*variableOf(Mention.Code), *Mention.Owner)
      .reaching(Mention, Told ? *Told : Nothing);
}

} // namespace vacuity
