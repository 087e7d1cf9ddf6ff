#include "lib/gate/findings/LineHashes.h"
#include "lib/gate/findings/weakening/Helpers.h"
#include "lib/gate/findings/weakening/LooserIndex.h"
#include "lib/project/text/Likeness.h"
#include "lib/support/Encoding.h"

#include <gmock/gmock.h>

#include <random>

using namespace vacuity;
using namespace vacuity::gate;
using testing::ElementsAre;
using Kind = Condition::Kind;

namespace {

template <class T> T anyOf(std::mt19937 &Chance, std::vector<T> Choices) {
  return Choices[Chance() % Choices.size()];
}

Condition anyCondition(std::mt19937 &Chance, bool MayBeChoice = true) {
  Condition C;
  C.Is = Kind(Chance() % (int(Kind::Other) + 1));
  if (C.Is == Kind::AnyOf && MayBeChoice) {
    C.Alternatives.resize(2 + (Chance() % 2));
    for (Condition &Each : C.Alternatives)
      Each = anyCondition(Chance, /*MayBeChoice=*/false);
    return C;
  }
  if (C.Is == Kind::AnyOf)
    C.Is = Kind::Equal;
  C.Subject = anyOf<std::string>(Chance, {"rc", "rc", "rc.code()", "f()"});
  C.Object = anyOf<std::string>(
      Chance, {"", "x", "f()", "0", "\"ab\"", "\"b\"", "\"abc\"", "\"c\""});
  if (C.Is <= Kind::Near && Chance() % 2 == 0)
    C.Number = double(Chance() % 6);
  if (C.Is == Kind::Throws)
    C.Types = anyOf<std::vector<std::string>>(Chance, {{}, {"A"}, {"B", "A"}});
  return C;
}

TEST(LooserIndex, FindsOneWheneverTryingEachDoes) {
  std::mt19937 Chance(1);
  const auto AnyDemand = [&] {
    return Demand{anyCondition(Chance), "",
                  anyOf<std::string>(Chance, {"open", "read"})};
  };
  unsigned Found = 0;
  for (int Round = 0; Round < 60; ++Round) {
    std::vector<Demand> Gained(Chance() % 200);
    std::generate(Gained.begin(), Gained.end(), AnyDemand);
    std::vector<const Demand *> Free;
    llvm::append_range(Free, llvm::make_pointer_range(Gained));
    LooserIndex Index(Free);
    for (int Question = 0; Question < 200; ++Question) {
      const Demand Old = AnyDemand();
      const auto Fits = [&](const Demand *D) { return D && loosens(Old, *D); };
      const std::optional<size_t> Place = Index.find(Old);
      ASSERT_EQ(Place.has_value(), llvm::any_of(Free, Fits))
          << vacuity::toBytes(Old);
      if (!Place)
        continue;
      ASSERT_TRUE(Fits(std::exchange(Free[*Place], nullptr)));
      Index.remove(*Place);
      ++Found;
    }
  }
  EXPECT_GT(Found, 1000U);
}

TEST(Likeness, PairsOnlyTheAlikeAndLeavesNoneOfThemOver) {
  std::mt19937 Chance(1);
  const auto AnySets = [&] {
    std::vector<WordSet> Sets;
    while (Sets.size() < 40) {
      std::vector<uint64_t> Words(Chance() % 9);
      for (uint64_t &Word : Words)
        Word = Chance() % (1 + (Chance() % 40));
      Sets.emplace_back(std::to_string(Chance() % 9), Words);
    }
    return Sets;
  };
  const auto AreAlike = [](const WordSet &A, const WordSet &B) {
    const size_t Both = llvm::count_if(
        A.Words, [&](uint64_t W) { return llvm::is_contained(B.Words, W); });
    return Both != 0 && 2 * Both >= std::max(A.Words.size(), B.Words.size());
  };
  for (int Round = 0; Round < 200; ++Round) {
    const std::vector<WordSet> Before = AnySets();
    const std::vector<WordSet> Now = AnySets();
    const auto Pairs = pairAlike(Before, Now);
    for (const auto &[Old, Pair] : llvm::zip(Before, Pairs))
      for (const auto &[I, New] : llvm::enumerate(Now)) {
        const auto Uses = llvm::count(Pairs, I);
        ASSERT_LE(Uses, 1);
        if (Pair == I || (!Pair && Uses == 0)) {
          ASSERT_EQ(AreAlike(Old, New), Pair.has_value());
        }
      }
  }
}

TEST(Likeness, TheMostAlikeGoesFirstAndThenTheNamesake) {
  EXPECT_THAT(pairAlike({{"a", {1, 2, 8, 9}}, {"b", {1, 2, 3, 9}}},
                        {{"a", {1, 2, 3, 4}}}),
              ElementsAre(std::nullopt, 0));
  EXPECT_THAT(
      pairAlike({{"b", {1, 2, 9}}}, {{"a", {1, 2, 3}}, {"b", {1, 2, 4}}}),
      ElementsAre(1));
}

TEST(Helpers, ALongChainWithACycleIsReadOnce) {
  std::vector<FunctionProfile> Chain(50'000);
  for (auto [I, F] : llvm::enumerate(Chain)) {
    F.Name = std::to_string(I);
    const Demand Call{
        {Kind::Call, std::to_string((I + 1) % Chain.size()), ""}, "", ""};
    F.Demands.assign(I < 40 ? 2 : 1, Call);
  }
  Chain.back().Demands.push_back({{Kind::Equal, "f()", "1"}, "", ""});
  ResultPair Unit;
  Unit.Head.Profiles = vacuity::toBytes(Chain);
  Functions Side;
  Side.add(Unit.Head, Unit);
  const FunctionProfile Test;
  const CountedDemands All =
      expandHelpers({{&Chain.back().Demands.front(), &Test}}, Side);
  ASSERT_EQ(All.size(), 1U);
  EXPECT_EQ(All.front().What->What.Subject, "f()");
  EXPECT_EQ(All.front().Times, uint64_t(1) << 40);
}

// The expected values are those of GitHub's upload-sarif.
TEST(LineHashes, AreGitHubs) {
  const std::string Long(100, 'x');
  EXPECT_THAT(hashLines(""), ElementsAre("c129715d7a2bc9a3:1"));
  EXPECT_THAT(hashLines(" a\tb\r\nc\r \nd"),
              ElementsAre("5d26fe4c2ab5a5a3:1", "f8ac93a55d88711a:1",
                          "6bf49ae9d59c5bc1:1", "a23a3dc5e078b07b:1"));
  EXPECT_THAT(hashLines("\xEF\xBB\xBF"
                        "caf\xE9 \xF0\x9F\x98\x80\n"),
              ElementsAre("40e23c13f9dbf5a4:1", "c129715d7a2bc9a3:1"));
  EXPECT_THAT(hashLines(Long + "\n" + Long),
              ElementsAre("52b56201ffb58620:1", "52b56201ffb58620:2"));
}

} // namespace
