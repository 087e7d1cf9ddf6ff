#include "lib/gate/schedule/Batches.h"

using namespace llvm;

namespace vacuity::gate {

std::vector<Unit *> Batch::allUsers() const {
  std::vector<Unit *> All = Users;
  for (const Batch &Higher : Above)
    append_range(All, Higher.allUsers());
  return All;
}

namespace {

/// Serves the units of one group, by the recipes of earlier runs where it can.
struct Batcher {
  void add(ArrayRef<Unit *> Members, Batch &All) {
    std::vector<PreambleRecipe> Known;
    const bool WasSeen = Results.findRecipes(Group, Known);
    std::deque<LeadingIncludes> Leading;
    std::vector<const PreambleRecipe *> Chosen;
    std::vector<size_t> Unserved;
    std::vector<const LeadingIncludes *> ToPlan;
    for (const auto &[I, U] : enumerate(Members)) {
      const LeadingIncludes &Its = Leading.emplace_back(leadingIncludesOf(*U));
      Chosen.push_back(bestOf(Known, Its, *U));
      if (!Chosen[I] || 2 * Chosen[I]->savingFor(Its) < Its.weight()) {
        Unserved.push_back(I);
        ToPlan.push_back(&Its);
      }
    }

    // A lone file that comes a second time is being edited, and will come
    // again.
    const size_t Fewest = WasSeen ? 1 : 2;
    const std::vector<Cluster> Clusters = planPreambles(ToPlan, Fewest);
    for (const Cluster &C : Clusters)
      for (const size_t Member : C.Members)
        Chosen[Unserved[Member]] = &C.Shared;

    Batch Own;
    for (const auto &[U, R] : zip(Members, Chosen))
      (R ? batchFor(*R, *U, Own) : Own).Users.push_back(U);
    dropUnrewarding(Own, Fewest);
    append_range(All.Users, Own.Users);
    llvm::move(Own.Above, std::back_inserter(All.Above));

    for (const Cluster &C : Clusters)
      Known.push_back(C.Shared);
    if (!WasSeen || !Clusters.empty())
      Results.keepRecipes(Group, Known);
  }

  /// One recipe gives two preambles if the change touches its headers.
  const std::string &keyOf(const PreambleRecipe &R, size_t Layers,
                           const Unit &User) {
    std::string &Key = Keys[{&R, Layers, User.Tree}];
    if (Key.empty())
      Key = Results.keyOf(R.lowest(Layers), Group, User);
    return Key;
  }

  /// Higher layers are cheap to build again, so only the lowest must be there.
  const PreambleRecipe *bestOf(ArrayRef<PreambleRecipe> Known,
                               const LeadingIncludes &Its, const Unit &User) {
    const PreambleRecipe *Best = nullptr;
    size_t Most = 0;
    for (const PreambleRecipe &R : Known)
      if (const size_t Saving = R.savingFor(Its);
          Saving > Most && Results.hasPreamble(keyOf(R, 1, User))) {
        Most = Saving;
        Best = &R;
      }
    return Best;
  }

  Batch &batchFor(const PreambleRecipe &R, const Unit &User, Batch &None) {
    Batch *At = &None;
    for (size_t Layers = 1; Layers <= R.Layers.size(); ++Layers) {
      const std::string &Key = keyOf(R, Layers, User);
      const auto Found =
          find_if(At->Above, [&](const Batch &B) { return B.Key == Key; });
      At = Found != At->Above.end()
               ? &*Found
               : &At->Above.emplace_back(Batch{R.lowest(Layers), Key, &User});
    }
    return *At;
  }

  /// Drops the layers that would be built for fewer than \p Fewest units.
  void dropUnrewarding(Batch &Below, size_t Fewest) {
    erase_if(Below.Above, [&](const Batch &B) {
      const std::vector<Unit *> Users = B.allUsers();
      const bool Pays = Users.size() >= Fewest || Results.hasPreamble(B.Key);
      if (!Pays)
        append_range(Below.Users, Users);
      return !Pays;
    });
    for (Batch &B : Below.Above)
      dropUnrewarding(B, 2);
  }

  StringRef Group;
  ResultCache &Results;
  std::map<std::tuple<const PreambleRecipe *, size_t, const SourceTree *>,
           std::string>
      Keys;
};

} // namespace

Batch batchUnits(ArrayRef<Unit *> Units, ResultCache &Results) {
  std::map<std::string, std::vector<Unit *>> Groups;
  for (Unit *U : Units)
    Groups[preambleGroupOf(*U)].push_back(U);
  Batch All;
  for (const auto &[Group, Members] : Groups)
    Batcher{Group, Results, {}}.add(Members, All);
  return All;
}

} // namespace vacuity::gate
