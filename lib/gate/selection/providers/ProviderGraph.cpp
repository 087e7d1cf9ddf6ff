#include "lib/gate/selection/providers/ProviderGraph.h"

#include "lib/support/Sorting.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using Vertex = vacuity::gate::ProviderGraph::Vertex;

// NOLINTBEGIN(readability-identifier-naming): LLVM chose these names.
template <> struct llvm::GraphTraits<Vertex *> {
  using NodeRef = Vertex *;
  using ChildIteratorType = std::vector<Vertex *>::iterator;
  static NodeRef getEntryNode(Vertex *V) { return V; }
  static ChildIteratorType child_begin(Vertex *V) {
    return V->Providers.begin();
  }
  static ChildIteratorType child_end(Vertex *V) { return V->Providers.end(); }
};
// NOLINTEND(readability-identifier-naming)

namespace vacuity::gate {

Vertex &ProviderGraph::vertexOf(const Unit &U) {
  ProviderIndex &Index = Indexes.try_emplace(U.Tree, WS, *U.Tree).first->second;
  SmallVector<std::pair<Vertex *, const Unit *>> Unseen;
  const auto Find = [&](const Unit &Each) {
    const auto [At, IsNew] =
        Vertices.try_emplace({Each.Tree, Each.Cmd.key(Each.Tree->Root)});
    if (IsNew)
      Unseen.emplace_back(&At->second, &Each);
    return &At->second;
  };
  Vertex &Start = *Find(U);
  while (!Unseen.empty()) {
    const auto [V, Its] = Unseen.pop_back_val();
    ProviderIndex::Needs Needed = Index.needsOf(*Its);
    V->NamedByRunners = std::move(Needed.NamedByRunners);
    SmallSetVector<Vertex *, 8> Providers;
    for (const Unit *Each : Needed.Providers) {
      Vertex *&Provider = OfProviders[Each];
      if (!Provider) {
        Provider = Find(*Each);
        Provider->AsProvider = Each;
      }
      Providers.insert(Provider);
    }
    V->Providers.assign(Providers.begin(), Providers.end());
  }
  if (Start.Order == 0)
    breakCycles(Start);
  return Start;
}

void ProviderGraph::breakCycles(Vertex &Start) {
  std::vector<std::vector<Vertex *>> Cycles;
  for (auto Each = scc_begin(&Start); !Each.isAtEnd(); ++Each)
    if (Each->front()->Order == 0)
      Cycles.push_back(*Each);
  for (std::vector<Vertex *> &Cycle : Cycles) {
    DenseMap<const Vertex *, int> Demand;
    for (const Vertex *V : Cycle)
      for (const Vertex *Provider : V->Providers)
        ++Demand[Provider];
    if (Cycle.size() > 1)
      sortBy(Cycle, [&](const Vertex *V) {
        return std::pair(-Demand.lookup(V),
                         V->AsProvider->Cmd.key(WS.Proj.Root));
      });
    for (Vertex *V : Cycle) {
      erase_if(V->Providers, [](const Vertex *P) { return P->Order == 0; });
      V->Order = ++Ordered;
    }
  }
}

std::vector<Unit *> ProviderGraph::link(ArrayRef<Unit *> Units) {
  std::vector<std::pair<Vertex *, Unit *>> All;
  DenseMap<const Vertex *, Unit *> UnitOf;
  for (Unit *U : Units)
    UnitOf.insert(All.emplace_back(&vertexOf(*U), U));
  for (size_t I = 0; I < All.size(); ++I) {
    const auto [V, U] = All[I];
    U->NamedByRunners = V->NamedByRunners;
    U->Providers.clear();
    for (Vertex *Provider : V->Providers) {
      Unit *&Its = UnitOf[Provider];
      if (!Its) {
        Its = &Extra.emplace_back(*Provider->AsProvider);
        Its->OnlyProvides = true;
        All.emplace_back(Provider, Its);
      }
      U->Providers.push_back(Its);
    }
  }
  sortBy(All, [](const auto &Each) { return Each.first->Order; });
  const auto Sorted = make_second_range(All);
  return {Sorted.begin(), Sorted.end()};
}

std::vector<Unit *> ProviderGraph::linkSubjects(ArrayRef<Unit *> Units) {
  std::map<std::string, Unit *> ByCommand;
  std::vector<Unit *> All;
  SetVector<Unit *> Asking;
  // The base's findings are only matched, and their ranks do not count in that.
  for (Unit *U :
       make_filter_range(Units, [](Unit *U) { return !U->Tree->IsBase; }))
    for (const auto &[Name, Word] : U->Result.AskedOfSubject)
      for (const Unit &Subject :
           Indexes.at(U->Tree).subjectsDefining(Name, Word)) {
        Unit *&Its = ByCommand[Subject.Cmd.key(WS.Proj.Root)];
        if (!Its) {
          Its = All.emplace_back(&Extra.emplace_back(Subject));
          Its->OnlyProvides = Its->IsSubject = true;
        }
        if (!is_contained(U->Providers, Its))
          U->Providers.push_back(Its);
        Asking.insert(U);
      }
  append_range(All, Asking);
  return All;
}

bool ProviderGraph::haveOtherProviders(
    const Unit &Head, const Unit &Base,
    function_ref<bool(const Unit &, const Unit &)> Differ) {
  Vertex *Now = &vertexOf(Head);
  Vertex *Before = &vertexOf(Base);
  const auto AreAlike = [&](const Vertex *A, const Vertex *B) {
    if (A->NamedByRunners != B->NamedByRunners ||
        A->Providers.size() != B->Providers.size())
      return false;
    if (A == Now)
      return true;
    const auto [At, IsNew] = Differing.try_emplace({A, B});
    if (IsNew)
      At->second = Differ(*A->AsProvider, *B->AsProvider);
    return !At->second;
  };
  return !std::equal(df_begin(Now), df_end(Now), df_begin(Before),
                     df_end(Before), AreAlike);
}

} // namespace vacuity::gate
