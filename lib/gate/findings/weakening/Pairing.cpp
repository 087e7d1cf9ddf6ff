#include "lib/gate/findings/weakening/Pairing.h"

#include "lib/gate/findings/weakening/Looseness.h"
#include "lib/support/Encoding.h"

#include <set>

using namespace llvm;

namespace vacuity::gate {

void Functions::add(const UnitResult &Unit, const ResultPair &Pair) {
  std::vector<FunctionProfile> Found;
  if (!fromBytes(Unit.Profiles, Found))
    return;
  for (FunctionProfile &F : Found) {
    SmallVector<size_t, 1> &Named = ByName[F.Name];
    if (any_of(Named, [&](size_t I) {
          return All[I].File == F.File && All[I].Begin == F.Begin;
        }))
      continue;
    for (Demand &D : F.Demands)
      if (D.What.Is != Condition::Kind::Call)
        normalise(D.What);
    for (Bypass &B : F.Bypasses)
      for_each(B.When, normalise);
    Named.push_back(All.size());
    All.push_back(std::move(F));
    Units.push_back(&Pair);
  }
}

const FunctionProfile *Functions::find(StringRef Name,
                                       const FunctionProfile &Caller) const {
  const auto Named = ByName.find(Name);
  if (Named == ByName.end())
    return nullptr;
  // Of overloads, the one that does the work.
  const auto Fitness = [&](size_t I) {
    return std::tuple(&All[I] != &Caller, All[I].File == Caller.File,
                      All[I].Demands.size());
  };
  return &All[*max_element(Named->second, [&](size_t A, size_t B) {
    return Fitness(A) < Fitness(B);
  })];
}

std::string Pairing::currentFile(const FunctionProfile &Old) const {
  const auto At = Moves.find(Old.File);
  return At == Moves.end() ? Old.File : At->second;
}

/// \p KeyOf gives an identity, and whether it holds in another file too.
template <class MakeKey> void Pairing::pairBy(MakeKey KeyOf) {
  std::vector<size_t> Olds;
  std::vector<size_t> News;
  std::vector<MatchKey> Before;
  std::vector<MatchKey> Now;
  for (const auto &[I, F] : enumerate(Base.All))
    if (!Successors[I]) {
      const auto [Identity, MayHaveMoved] = KeyOf(F);
      Olds.push_back(I);
      Before.push_back(
          {Identity, currentFile(F), F.Digest, false, MayHaveMoved});
    }
  for (const auto &[I, F] : enumerate(Head.All))
    if (!IsTaken[I]) {
      News.push_back(I);
      Now.push_back({KeyOf(F).first, F.File, F.Digest});
    }
  for (const auto &[New, Old] : zip(News, match(Now, Before)))
    if (Old) {
      Successors[Olds[*Old]] = New;
      IsTaken[New] = true;
    }
}

/// A test that was renamed and edited keeps half of its demands or more.
void Pairing::pairSimilarTests() {
  // A demand that many tests share tells none of them apart.
  constexpr size_t MostCandidates = 20;
  const auto KeysOf = [](const FunctionProfile &F) {
    std::set<std::string> Keys;
    for (const Demand &D : F.Demands)
      Keys.insert(D.After + " " + keyOf(D.What));
    return Keys;
  };
  std::map<std::pair<std::string, std::string>, std::vector<size_t>> Holders;
  std::vector<size_t> Sizes(Head.All.size());
  for (const auto &[I, F] : enumerate(Head.All))
    if (!IsTaken[I] && F.IsTest)
      for (const std::string &Key : KeysOf(F)) {
        Holders[{F.File, Key}].push_back(I);
        ++Sizes[I];
      }

  for (const auto &[I, F] : enumerate(Base.All)) {
    if (Successors[I] || !F.IsTest)
      continue;
    const std::set<std::string> Keys = KeysOf(F);
    std::map<size_t, size_t> Shared;
    for (const std::string &Key : Keys)
      if (const std::vector<size_t> &Those = Holders[{currentFile(F), Key}];
          Those.size() <= MostCandidates)
        for (const size_t New : Those)
          Shared[New] += !IsTaken[New];
    const auto Best = max_element(Shared, less_second());
    if (Best != Shared.end() &&
        2 * Best->second >= std::max(Keys.size(), Sizes[Best->first])) {
      Successors[I] = Best->first;
      IsTaken[Best->first] = true;
    }
  }
}

Pairing::Pairing(const RunRecord &Record, const StringMap<std::string> &Moves)
    : Moves(Moves) {
  for (const ResultPair &Pair : Record.Results)
    if (Pair.Base.Failure.empty() && !Pair.Base.Profiles.empty())
      Base.add(Pair.Base, Pair);
  for (const ResultPair &Pair : Record.Results)
    if (!Base.All.empty())
      Head.add(Pair.Head, Pair);
  Successors.resize(Base.All.size());
  IsTaken.resize(Head.All.size());
  pairBy([](const FunctionProfile &F) { return std::pair(F.Name, true); });
  pairBy([](const FunctionProfile &F) {
    return std::pair(F.Digest + (F.IsTest ? "t" : ""), !F.Demands.empty());
  });
  pairBy([](const FunctionProfile &F) { return std::pair(F.OwnName, false); });
  pairSimilarTests();

  for (const auto &[Old, Next] : zip(Base.All, Successors)) {
    if (!Next || Head.All[*Next].Name == Old.Name)
      continue;
    const std::string &Name = Head.All[*Next].Name;
    Renames[{Old.File, Old.Name}] = Name;
    if (Old.Name != Old.OwnName)
      Renames.try_emplace(
          {Old.File, StringRef(Old.Name).rsplit('.').first.str()},
          StringRef(Name).rsplit('.').first);
  }
}

StringRef Pairing::newName(const std::string &File,
                           const std::string &Name) const {
  const auto At = Renames.find({File, Name});
  return At == Renames.end() ? StringRef() : At->second;
}

} // namespace vacuity::gate
