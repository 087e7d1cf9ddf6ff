#include "lib/analysis/state/Runners.h"

#include "lib/analysis/state/Keepers.h"
#include "lib/analysis/state/Restores.h"
#include "lib/analysis/state/StateLeaks.h"
#include "lib/catalog/Library.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// Whether anything in \p Runner could put a state back.
static bool mayTidy(const Function &Runner) {
  return Runner.unit().once(&Runner, [&] {
    return Runner.IsBroken || !guardsIn(Runner).empty() ||
           any_of(stateUsesIn(Runner), std::mem_fn(&StateUse::undoes)) ||
           any_of(Runner.root().all(), [](const Node &N) {
             return isUnseenAction(N) && !callOf(N.Code)->Arguments.empty();
           });
  });
}

static bool forks(const Node &N) {
  return isNamed(calleeOf(N.Code), libraryTable().Forks);
}

/// Whether the program's arguments decide if \p Call is made.
static bool isChosen(const Node &Call) {
  const Function &F = *Call.Owner;
  return F.Runs == Duty::Main && Call.findAbove([&](const Node &Above) {
    const Node *Condition = F.nodeOf(Above.condition());
    return Condition && !Condition->contains(Call) &&
           makersOf(*Condition).has(Maker::Parameter);
  });
}

/// Where a test that is put in a table, or handed to a function, may be called.
static NodeList callsByPointer(Model &M) {
  return M.once(&M, [&] {
    std::vector<const Node *> Found;
    for (const Function &F : M.functions())
      for (const Node *N : F.find<CallExpr>())
        if (F.IsTestCode && !F.AsTest && !calleeOf(N->Code))
          Found.push_back(N);
    return Found;
  });
}

static bool isKeptApart(const Function &F, const State &Which, bool ByPointer,
                        unsigned Levels) {
  const auto Contains = [&](const Node *Call) {
    const Function &Runner = *Call->Owner;
    return !nodesIn(Runner.root().all(), forks).empty() || isChosen(*Call) ||
           (mayTidy(Runner) && !escapes(*Call, Which)) ||
           (Runner.Runs == Duty::Helper && Levels > 0 &&
            isKeptApart(Runner, Which, /*ByPointer=*/false, Levels - 1));
  };
  const NodeList Mentions = modelOf(F).mentionsOf(F);
  return !Mentions.empty() && all_of(Mentions, [&](const Node *Mention) {
    const bool IsHandedOn = !isCallee(*Mention) || Mention->Scope->Parent;
    return (isCallee(*Mention) && Contains(Mention->Parent)) ||
           (IsHandedOn && ByPointer &&
            any_of(callsByPointer(modelOf(F)), Contains));
  });
}

bool isKeptApart(const Function &Test, const State &Which) {
  constexpr unsigned MostHelpers = 2;
  return isKeptApart(Test, Which, Test.AsTest->IsByName, MostHelpers);
}

} // namespace vacuity
