#include "lib/gate/findings/weakening/Pairing.h"

#include "lib/gate/findings/weakening/Looseness.h"
#include "lib/project/text/Likeness.h"
#include "lib/support/Encoding.h"
#include "lib/support/Sorting.h"

#include "llvm/Support/xxhash.h"

#include <array>

using namespace llvm;

namespace vacuity::gate {

void Functions::add(const UnitResult &Unit, const ResultPair &Pair) {
  std::vector<FunctionProfile> Found;
  if (!fromBytes(Unit.Profiles, Found))
    return;
  for (FunctionProfile &F : Found) {
    if (!Seen.emplace(F.File, F.Begin, F.Name).second)
      continue;
    for (Demand &D : F.Demands)
      if (D.What.Is != Condition::Kind::Call)
        normalise(D.What);
    for (Bypass &B : F.Bypasses)
      for_each(B.When, normalise);
    Namesakes &Named = ByName[F.Name];
    const std::array Lists{&Named.Anywhere, &Named.ByFile[F.File]};
    All.push_back(std::move(F));
    Units.push_back(&Pair);
    for (Overloads *Best : Lists) {
      Best->push_back(All.size() - 1);
      sortBy(*Best,
             [&](size_t I) { return -ptrdiff_t(All[I].Demands.size()); });
      Best->truncate(std::min<size_t>(Best->size(), 2));
    }
  }
}

const FunctionProfile *
Functions::calleeOf(const Demand &D, const FunctionProfile &Caller) const {
  const auto At = D.What.Is == Condition::Kind::Call
                      ? ByName.find(D.What.Subject)
                      : ByName.end();
  if (At == ByName.end())
    return nullptr;
  // Of overloads, the one that does the work.
  const Namesakes &Named = At->second;
  const auto Here = Named.ByFile.find(Caller.File);
  for (const Overloads *Best :
       {Here == Named.ByFile.end() ? &Named.Anywhere : &Here->second,
        &Named.Anywhere})
    for (const size_t I : *Best)
      if (&All[I] != &Caller)
        return &All[I];
  return &Caller;
}

std::string Pairing::currentFile(const std::string &File) const {
  const auto At = Moves.find(File);
  return At == Moves.end() ? File : At->second;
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
          {Identity, currentFile(F.File), F.Digest, false, MayHaveMoved});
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
  const auto WordsOf = [](const FunctionProfile &F, const std::string &File) {
    std::vector<uint64_t> Hashes;
    Hashes.reserve(F.Demands.size());
    for (const Demand &D : F.Demands)
      Hashes.push_back(
          xxh3_64bits(File + '\0' + D.After + ' ' + keyOf(D.What)));
    return WordSet(F.Name, std::move(Hashes));
  };
  std::vector<size_t> Olds;
  std::vector<size_t> News;
  std::vector<WordSet> Before;
  std::vector<WordSet> Now;
  for (const auto &[I, F] : enumerate(Base.All))
    if (!Successors[I] && F.IsTest) {
      Olds.push_back(I);
      Before.push_back(WordsOf(F, currentFile(F.File)));
    }
  for (const auto &[I, F] : enumerate(Head.All))
    if (!IsTaken[I] && F.IsTest && !Olds.empty()) {
      News.push_back(I);
      Now.push_back(WordsOf(F, F.File));
    }
  for (const auto &[Old, New] : zip(Olds, pairAlike(Before, Now)))
    if (New) {
      Successors[Old] = News[*New];
      IsTaken[News[*New]] = true;
    }
}

Pairing::Pairing(const RunRecord &Record) {
  Moves.insert(Record.Moves.begin(), Record.Moves.end());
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
