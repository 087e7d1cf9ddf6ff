#include "lib/project/text/Likeness.h"

#include "lib/project/text/Identity.h"
#include "lib/support/Sorting.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/xxhash.h"

#include <unordered_map>

using namespace llvm;

namespace vacuity {

WordSet::WordSet(std::string Name, std::vector<uint64_t> Hashes)
    : Name(std::move(Name)) {
  sort(Hashes);
  Words.assign(Hashes.begin(), llvm::unique(Hashes));
}

static double shareOf(size_t Count, const WordSet &A, const WordSet &B) {
  return double(Count) / std::max(A.Words.size(), B.Words.size());
}

static double likenessOf(const WordSet &A, const WordSet &B) {
  std::vector<uint64_t> Both;
  std::set_intersection(A.Words.begin(), A.Words.end(), B.Words.begin(),
                        B.Words.end(), std::back_inserter(Both));
  return shareOf(Both.size(), A, B);
}

namespace {

/// The sets that are not paired yet, by their words.
class FreeSets {
public:
  FreeSets(ArrayRef<WordSet> All, std::vector<bool> Taken)
      : All(All), IsTaken(std::move(Taken)), LastSearch(All.size()) {
    auto Order = to_vector(seq<unsigned>(0, All.size()));
    sortBy(Order, [&](unsigned I) { return All[I].Words.size(); });
    for (const unsigned I : reverse(Order))
      if (!IsTaken[I]) {
        Holders[xxh3_64bits(All[I].Name)].push_back(I);
        for (const uint64_t Word : All[I].Words)
          Holders[Word].push_back(I);
      }
  }

  /// Goes from the rarest word of \p Old to the commonest. A set that has not
  /// been met shares at most the words that are left, which ends the search
  /// before the words that all sets have.
  std::optional<size_t> takeBest(const WordSet &Old, double Least) {
    std::vector<std::pair<List *, bool>> Lists;
    size_t Left = 0;
    const auto Add = [&](uint64_t Hash, bool IsWord) {
      if (const auto At = Holders.find(Hash); At != Holders.end()) {
        Lists.emplace_back(&At->second, IsWord);
        Left += IsWord;
      }
    };
    Add(xxh3_64bits(Old.Name), /*IsWord=*/false);
    for (const uint64_t Word : Old.Words)
      Add(Word, /*IsWord=*/true);
    sortBy(Lists, [](const auto &Each) { return Each.first->size(); });

    ++Search;
    std::optional<size_t> Best;
    std::pair<double, bool> BestScore;
    for (const auto &[Those, IsWord] : Lists) {
      auto Next = Those->rbegin();
      for (; Next != Those->rend(); ++Next) {
        const WordSet &New = All[*Next];
        if (const double Most = shareOf(Left, Old, New);
            Most < Least || Most <= BestScore.first)
          break;
        if (IsTaken[*Next] ||
            std::exchange(LastSearch[*Next], Search) == Search)
          continue;
        if (const std::pair Score(likenessOf(Old, New), Old.Name == New.Name);
            Score.first >= Least && Score > BestScore) {
          Best = *Next;
          BestScore = Score;
        }
      }
      Those->erase(std::remove_if(Next.base(), Those->end(),
                                  [&](unsigned I) { return IsTaken[I]; }),
                   Those->end());
      Left -= IsWord;
    }
    if (Best)
      IsTaken[*Best] = true;
    return Best;
  }

private:
  /// The largest set comes first.
  using List = SmallVector<unsigned, 2>;

  ArrayRef<WordSet> All;
  std::vector<bool> IsTaken;
  std::unordered_map<uint64_t, List> Holders;
  /// For each set, the search that last met it.
  std::vector<size_t> LastSearch;
  size_t Search = 0;
};

} // namespace

static MatchKey keyOf(const WordSet &Set) {
  return {std::string(reinterpret_cast<const char *>(Set.Words.data()),
                      Set.Words.size() * sizeof(uint64_t)),
          Set.Name, ""};
}

std::vector<std::optional<size_t>> pairAlike(ArrayRef<WordSet> Before,
                                             ArrayRef<WordSet> Now) {
  std::vector<std::optional<size_t>> Pairs = matchBy(keyOf, Before, Now);
  std::vector<bool> IsTaken(Now.size());
  for (auto [Old, New] : zip(Before, Pairs))
    if (Old.Words.empty())
      New.reset();
    else if (New)
      IsTaken[*New] = true;
  if (!is_contained(Pairs, std::nullopt))
    return Pairs;

  FreeSets Free(Now, std::move(IsTaken));
  for (const double Least : {0.9, 0.8, 0.7, 0.6, 0.5})
    for (auto [Old, New] : zip(Before, Pairs))
      if (!New && !Old.Words.empty())
        New = Free.takeBest(Old, Least);
  return Pairs;
}

} // namespace vacuity
