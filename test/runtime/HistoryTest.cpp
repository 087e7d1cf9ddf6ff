// Tests the history's text format, by examples and by seeded properties.

#include "HistoryProperties.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>

namespace vacuity::detail {
namespace {

const std::string Header = "vacuity-seed-history 1\n";
const std::string Line = "p t g 0000000000000001 00000000000000ff\n";

/// The history printed again, or the error.
std::string reread(const std::string &Text) {
  History Parsed;
  std::string Error;
  return Parsed.parse(Text, Error) ? Parsed.print() : Error;
}

std::string anyBytes(std::mt19937 &Random, std::size_t MaxLength) {
  std::string Bytes(Random() % (MaxLength + 1), ' ');
  for (char &Byte : Bytes)
    Byte = Random() % 2 ? static_cast<char>(Random()) : " \n%0a"[Random() % 5];
  return Bytes;
}

TEST(History, AnEmptyFileIsAnEmptyHistory) { EXPECT_EQ(reread(""), Header); }

TEST(History, AcceptsWhatEditorsDo) {
  EXPECT_EQ(reread("\xef\xbb\xbfvacuity-seed-history 1 \r\n\r\n"
                   " p\tt  g 0000000000000001 00000000000000FF"),
            Header + Line);
}

TEST(History, NamesTheLineThatIsWrong) {
  for (const char *Wrong : {"p t g 0000000000000001 00000000000000f",
                            "p t g 0000000000000001 0x000000000000ff",
                            "p t 0000000000000001 00000000000000ff",
                            "p t \x01 0000000000000001 00000000000000ff"})
    EXPECT_THAT(reread(Header + Line + Wrong),
                testing::StartsWith("is corrupt: line 3 "));
}

TEST(History, KeepsTheNewestSpansOfATest) {
  History Spans;
  for (Digest Start = 1; Start <= MaxSpansPerKey + 1; ++Start)
    Spans.add("p t g", {Start, 100 + Start});
  EXPECT_FALSE(Spans.endedSoFromAnotherStart("p t g", {50, 101}));
  EXPECT_TRUE(Spans.endedSoFromAnotherStart("p t g", {50, 102}));
}

TEST(History, DropsNoMoreThanItMust) {
  History Spans;
  Spans.add("p s g", {1, 0xff});
  Spans.add("p t g", {1, 0xff});
  EXPECT_EQ(Spans.print(Header.size() + Line.size()), Header + Line);
  EXPECT_EQ(Spans.print(Header.size() + Line.size() - 1), Header);
}

TEST(History, AnyNameIsFoundAgainAndNoOtherIs) {
  std::mt19937 Random(1);
  for (int Round = 0; Round < 1000; ++Round) {
    const std::string Program = anyBytes(Random, 3);
    const std::string Name = anyBytes(Random, Round % 2 ? 3 : 300);
    History Written;
    Written.add(History::key(Program, Name, ""), {1, 2});
    History Read;
    std::string Error;
    ASSERT_TRUE(Read.parse(Written.print(), Error)) << Error;
    EXPECT_TRUE(Read.endedOtherwise(History::key(Program, Name, ""), 3));
    EXPECT_FALSE(Read.endedOtherwise(History::key(Program, Name + '%', ""), 3));
  }
}

TEST(History, DamagedTextIsRefusedOrReadsBack) {
  std::mt19937 Random(2);
  constexpr int Rounds = 3000;
  int Refused = 0;
  for (int Round = 0; Round < Rounds; ++Round) {
    History Spans;
    for (auto Count = Random() % 12; Count > 0; --Count)
      Spans.add(History::key("p", anyBytes(Random, 1), "g"), {Random(), 1});
    std::string Text = Spans.print();
    const std::size_t Position = Random() % Text.size();
    const std::size_t Length = Random() % 3;
    Text.replace(Position, Length, anyBytes(Random, 2));
    ASSERT_STREQ(brokenHistoryProperty(Text), nullptr) << Text;
    Refused += reread(Text).rfind(Header, 0) != 0;
  }
  EXPECT_GT(Refused, Rounds / 10);
  EXPECT_LT(Refused, Rounds - Rounds / 10);
}

} // namespace
} // namespace vacuity::detail
