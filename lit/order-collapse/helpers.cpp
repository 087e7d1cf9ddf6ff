// A helper may fetch the result, or make what is expected of it.
// RUN: %check 'vacuity-*'

#include "mail.h"
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

using Ids = std::vector<int>;
using testing::ElementsAre;

static Ids unread() {
  Ids found;
  for (int id : mail::inbox())
    if (id > 0)
      found.push_back(id);
  return found;
}

static Ids sample() { return {3, 1, 2}; }

TEST(Fetched, PreservesOrder) {
  Ids ids = unread();
  const Ids wanted = {1, 2, 3};
  std::sort(ids.begin(), ids.end());
  EXPECT_EQ(wanted, ids); // CHECK-WARNING: order-collapse
}

TEST(Matched, PreservesOrder) {
  Ids ids = unread();
  std::sort(ids.begin(), ids.end());
  EXPECT_THAT(ids, ElementsAre(1, 2, 3)); // CHECK-WARNING: order-collapse
}

TEST(ThroughASet, PreservesOrder) {
  const Ids ids = unread();
  const std::set<int> set(ids.begin(), ids.end());
  EXPECT_THAT(set, ElementsAre(1, 2, 3)); // CHECK-WARNING: order-collapse
}

TEST(Fetched, HasAll) {
  Ids ids = unread();
  std::sort(ids.begin(), ids.end());
  EXPECT_THAT(ids, ElementsAre(1, 2, 3));
}

TEST(MadeUp, PreservesOrder) {
  Ids ids = sample();
  std::sort(ids.begin(), ids.end());
  EXPECT_THAT(ids, ElementsAre(1, 2, 3));
}

TEST(ExpectedOfACall, PreservesOrder) {
  Ids wanted = unread();
  std::sort(wanted.begin(), wanted.end());
  EXPECT_EQ(wanted, mail::by_date());
}

TEST(ExpectedOfAVariable, PreservesOrder) {
  Ids wanted = unread();
  const Ids ids = mail::by_date();
  std::sort(wanted.begin(), wanted.end());
  EXPECT_EQ(wanted, ids);
}

TEST(ExpectedOfAnOutput, PreservesOrder) {
  Ids wanted = unread();
  Ids ids = {3, 1, 2};
  mail::collect(ids);
  std::sort(wanted.begin(), wanted.end());
  EXPECT_EQ(wanted, ids);
}

TEST(ExpectedOfAnAlias, PreservesOrder) {
  Ids wanted = unread();
  Ids ids = {3, 1, 2};
  Ids &same = ids;
  mail::collect(same);
  std::sort(wanted.begin(), wanted.end());
  EXPECT_EQ(wanted, ids);
}

TEST(ExpectedOfAnotherHelper, PreservesOrder) {
  const auto shown = [] { return mail::by_date(); };
  Ids wanted = unread();
  std::sort(wanted.begin(), wanted.end());
  EXPECT_EQ(wanted, shown());
}

TEST(Precondition, PreservesOrder) {
  Ids input = unread();
  std::sort(input.begin(), input.end());
  ASSERT_TRUE(std::is_sorted(input.begin(), input.end()));
  EXPECT_EQ(input, mail::by_date());
}

TEST(PreconditionOnAnElement, PreservesOrder) {
  Ids wanted = unread();
  std::sort(wanted.begin(), wanted.end());
  ASSERT_EQ(wanted[0], 1);
  EXPECT_EQ(wanted, mail::by_date());
}
