// Tests whose assertions all sit in a loop that may run no round.
// RUN: %check 'vacuity-*'

#include "mail.h"
#include <gmock/gmock.h>

#include <array>
#include <numeric>

TEST(Produced, Variable) {
  const auto messages = mail::messages();
  for (const auto &message : messages) { // CHECK-WARNING: unasserted-path
    EXPECT_GT(message.id, 0);
    EXPECT_FALSE(message.subject.empty());
  }
}

TEST(Produced, Bindings) {
  for (const auto &[name, size] : mail::folders()) // CHECK-WARNING: unasserted-path
    EXPECT_LT(size, 100) << name;
}

TEST(Produced, Iterators) {
  const auto ids = mail::inbox();
  for (auto id = ids.begin(); id != ids.end(); ++id) // CHECK-WARNING: unasserted-path
    EXPECT_GT(*id, 0);
}

TEST(Produced, OutReference) {
  std::vector<int> ids;
  mail::collect(ids);
  for (int id : ids) // CHECK-WARNING: unasserted-path
    EXPECT_GT(id, 0);
}

TEST(Produced, SizeInAVariable) {
  const auto ids = mail::inbox();
  const std::size_t size = ids.size();
  for (std::size_t i = 0; i < size; ++i) // CHECK-WARNING: unasserted-path
    EXPECT_GT(ids[i], 0);
}

TEST(Produced, Cursor) {
  mail::Cursor cursor = mail::scan();
  while (cursor.next()) // CHECK-WARNING: unasserted-path
    EXPECT_GT(cursor.id(), 0);
}

static void expect_valid(int id) { EXPECT_GT(id, 0); }

TEST(Produced, AssertsThroughAHelper) {
  for (int id : mail::inbox()) // CHECK-WARNING: unasserted-path
    expect_valid(id);
}

TEST(NotEmpty, Size) {
  const auto ids = mail::inbox();
  ASSERT_EQ(ids.size(), 3u);
  for (int id : ids)
    EXPECT_GT(id, 0);
}

TEST(NotEmpty, Matcher) {
  const auto ids = mail::inbox();
  for (int id : ids)
    EXPECT_GT(id, 0);
  EXPECT_THAT(ids, testing::Not(testing::IsEmpty()));
}

TEST(NotEmpty, RoundsAreCounted) {
  int rounds = 0;
  for (int id : mail::inbox()) {
    EXPECT_GT(id, 0);
    ++rounds;
  }
  EXPECT_EQ(rounds, 3);
}

static std::vector<int> filled_inbox() {
  auto ids = mail::inbox();
  EXPECT_FALSE(ids.empty());
  return ids;
}

TEST(NotEmpty, InTheHelperThatFetchesIt) {
  for (int id : filled_inbox())
    EXPECT_GT(id, 0);
}

TEST(NotEmpty, OrSkipped) {
  const auto ids = mail::inbox();
  if (ids.empty())
    GTEST_SKIP() << "the account has no mail";
  for (int id : ids)
    EXPECT_GT(id, 0);
}

TEST(OtherAssertions, OutsideTheLoop) {
  ASSERT_TRUE(mail::connected());
  for (int id : mail::inbox())
    EXPECT_GT(id, 0);
}

TEST(OtherAssertions, InAConstantLoop) {
  for (int id = 1; id < 4; ++id)
    EXPECT_TRUE(mail::fetch(id).ok());
  for (int id : mail::inbox())
    EXPECT_GT(id, 0);
}

TEST(EmptyIsThePoint, AnyRoundFails) {
  for (int id : mail::inbox())
    ADD_FAILURE() << "left behind: " << id;
}

TEST(AlwaysRuns, DoWhile) {
  mail::Cursor cursor = mail::scan();
  do
    EXPECT_GT(cursor.id(), 0);
  while (cursor.next());
}

TEST(AlwaysRuns, UpToAndIncluding) {
  const auto ids = mail::inbox();
  for (std::size_t i = 0; i <= ids.size(); ++i)
    EXPECT_TRUE(mail::fetch(i).ok());
}

struct Case {
  const char *url;
  int port;
};
static const Case Cases[] = {{"imap://a", 143}, {"pop://a", 110}};
static const std::vector<Case> MoreCases = {{"smtp://a", 25}};
static std::vector<Case> make_cases() { return {{"imaps://a", 993}}; }

TEST(Table, Array) {
  for (std::size_t i = 0; i < std::size(Cases); ++i)
    EXPECT_EQ(mail::port(Cases[i].url), Cases[i].port);
}

TEST(Table, Global) {
  for (const Case &c : MoreCases)
    EXPECT_EQ(mail::port(c.url), c.port);
}

TEST(Table, FromAHelper) {
  for (const Case &c : make_cases())
    EXPECT_EQ(mail::port(c.url), c.port);
}

TEST(Table, OfTheSubjectsValues) {
  for (int id : {mail::pick(), mail::pick()})
    EXPECT_GT(id, 0);
}

TEST(Table, VectorOfTheSubjectsValues) {
  const std::vector<int> ids = {mail::pick(), mail::pick()};
  for (int id : ids)
    EXPECT_GT(id, 0);
}

namespace mail {
std::array<int, 3> newest();
constexpr int slots() { return 4; }
} // namespace mail

TEST(ConstantBound, FixedSizeResult) {
  for (int id : mail::newest())
    EXPECT_GT(id, 0);
}

TEST(ConstantBound, Constexpr) {
  for (int i = 0; i < mail::slots(); ++i)
    EXPECT_TRUE(mail::fetch(i).ok());
}

TEST(Filled, WithASize) {
  std::vector<int> ids(10);
  std::iota(ids.begin(), ids.end(), mail::pick());
  for (int id : ids)
    EXPECT_TRUE(mail::fetch(id).ok());
}

TEST(Filled, ThenSortedByTheSubject) {
  std::vector<int> ids = {3, 1, 2};
  mail::sort(ids);
  for (std::size_t i = 1; i < ids.size(); ++i)
    EXPECT_LT(ids[i - 1], ids[i]);
}

TEST(Filled, InALoop) {
  std::vector<int> ids;
  for (int i = 0; i < 3; ++i)
    ids.emplace_back(mail::pick());
  for (int id : ids)
    EXPECT_GT(id, 0);
}

TEST(Filled, TheSubjectsContainer) {
  mail::Folder folder;
  folder.add(1);
  for (int id : folder)
    EXPECT_EQ(id, 1);
}

class Batches : public testing::TestWithParam<std::vector<int>> {};
INSTANTIATE_TEST_SUITE_P(All, Batches, testing::Values(std::vector<int>{1, 2}));

TEST_P(Batches, TheParameter) {
  for (int id : GetParam())
    EXPECT_TRUE(mail::fetch(id).ok());
}
