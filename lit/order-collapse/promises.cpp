// A promise of order, and a test that destroys the order before it looks.
// RUN: %check 'vacuity-*,-vacuity-duplicate-test' --option 'vacuity-order-collapse.OrderedProducers=::mail::by_date;mail::Folder::ids' \
// RUN:   --option 'vacuity-order-collapse.OrderedAssertions=EXPECT_SEQUENCE;expect_sequence' -- -std=gnu++20

//--- src/ranking.h
#include <vector>
namespace mail {
[[clang::annotate("vacuity::ordered")]] std::vector<int> ranking();
}

//--- test/promises.cpp
#include "../src/ranking.h"
#include "mail.h"
#include <gmock/gmock.h>

#include <algorithm>
#include <list>
#include <set>
#include <unordered_set>

using Ids = std::vector<int>;
using testing::ElementsAre;

TEST(IsSorted, AfterSort) {
  Ids ids = mail::inbox();
  std::sort(ids.begin(), ids.end());
  ASSERT_TRUE(std::is_sorted(ids.begin(), ids.end())); // CHECK-WARNING: order-collapse
}

TEST(IsSorted, AfterStableSort) {
  Ids ids;
  mail::collect(&ids);
  std::stable_sort(std::begin(ids), std::end(ids));
  EXPECT_TRUE(std::is_sorted(ids.cbegin(), ids.cend())); // CHECK-WARNING: order-collapse
}

TEST(IsSorted, Ranges) {
  Ids ids = mail::inbox();
  std::ranges::sort(ids);
  EXPECT_TRUE(std::ranges::is_sorted(ids)); // CHECK-WARNING: order-collapse
}

TEST(IsSorted, OfASet) {
  const Ids ids = mail::inbox();
  const std::set<int> set(ids.begin(), ids.end());
  EXPECT_TRUE(std::is_sorted(set.begin(), set.end())); // CHECK-WARNING: order-collapse
}

TEST(IsSorted, Untouched) {
  const Ids ids = mail::inbox();
  EXPECT_TRUE(std::is_sorted(ids.begin(), ids.end()));
}

TEST(IsSorted, SortedAfterwards) {
  Ids ids = mail::inbox();
  EXPECT_TRUE(std::is_sorted(ids.rbegin(), ids.rend()));
  std::sort(ids.begin(), ids.end());
}

TEST(IsSorted, FetchedAgain) {
  Ids ids = mail::inbox();
  std::sort(ids.begin(), ids.end());
  ids = mail::inbox();
  EXPECT_TRUE(std::is_sorted(ids.begin(), ids.end()));
}

TEST(IsSorted, ChangedByTheSubjectAfterTheSort) {
  Ids ids = mail::inbox();
  std::sort(ids.begin(), ids.end());
  mail::collect(ids);
  EXPECT_TRUE(std::is_sorted(ids.begin(), ids.end()));
}

TEST(IsSorted, AnotherContainer) {
  Ids ids = mail::inbox(), other = mail::inbox();
  std::sort(other.begin(), other.end());
  EXPECT_TRUE(std::is_sorted(ids.begin(), ids.end()));
}

TEST(TheSortItself, OfTheSubject) {
  Ids ids = mail::inbox();
  mail::sort(ids);
  EXPECT_TRUE(std::is_sorted(ids.begin(), ids.end()));
}

TEST(TheSortItself, OfTheTestsOwnData) {
  Ids ids = {3, 1, 2};
  std::sort(ids.begin(), ids.end());
  EXPECT_TRUE(std::is_sorted(ids.begin(), ids.end()));
}

TEST(Producer, Configured) {
  Ids ids = mail::by_date();
  std::sort(ids.begin(), ids.end());
  EXPECT_EQ(ids, (Ids{1, 2, 3})); // CHECK-WARNING: order-collapse
}

TEST(Producer, ConfiguredMethod) {
  const mail::Folder folder("sent");
  auto ids = folder.ids();
  std::sort(ids.begin(), ids.end(), std::greater<>());
  EXPECT_THAT(ids, ElementsAre(3, 2, 1)); // CHECK-WARNING: order-collapse
}

TEST(Producer, Annotated) {
  Ids ids = mail::ranking();
  std::sort(ids.begin(), ids.end());
  EXPECT_THAT(ids, ElementsAre(1, 2, 3)); // CHECK-WARNING: order-collapse
}

TEST(Producer, ThroughAnUnorderedSet) {
  const Ids ids = mail::by_date();
  const std::unordered_set<int> seen(ids.begin(), ids.end());
  EXPECT_EQ(seen, (std::unordered_set<int>{1, 2, 3})); // CHECK-WARNING: order-collapse
}

TEST(Producer, ThroughAList) {
  const Ids ids = mail::by_date();
  std::list<int> list(ids.begin(), ids.end());
  list.sort();
  EXPECT_THAT(list, ElementsAre(1, 2, 3)); // CHECK-WARNING: order-collapse
}

TEST(Producer, BothSidesSorted) {
  Ids ids = mail::by_date(), wanted = {2, 3, 1};
  std::sort(ids.begin(), ids.end());
  std::sort(wanted.begin(), wanted.end());
  EXPECT_EQ(wanted, ids); // CHECK-WARNING: order-collapse
}

TEST(Producer, ComparedWithItsSortedCopy) {
  const Ids ids = mail::by_date();
  Ids sorted = ids;
  std::sort(sorted.begin(), sorted.end());
  EXPECT_EQ(ids, sorted);
}

TEST(Producer, OnlyTheExpectedValueIsSorted) {
  Ids wanted = mail::inbox();
  std::sort(wanted.begin(), wanted.end());
  EXPECT_EQ(mail::by_date(), wanted);
}

TEST(Producer, ASetCountsDuplicates) {
  const Ids ids = mail::by_date();
  EXPECT_THAT(ids, ElementsAre(2, 3, 1));
  const std::set<int> distinct(ids.begin(), ids.end());
  EXPECT_EQ(distinct.size(), ids.size());
}

TEST(Producer, NotConfigured) {
  Ids ids = mail::inbox();
  std::sort(ids.begin(), ids.end());
  EXPECT_EQ(ids, (Ids{1, 2, 3}));
}

#define EXPECT_SEQUENCE(actual, wanted) EXPECT_EQ(actual, wanted)
static void expect_sequence(const Ids &actual, const Ids &wanted) { EXPECT_EQ(actual, wanted); }
[[clang::annotate("vacuity::ordered")]] void expect_ranked(const Ids &actual);

TEST(Assertion, ConfiguredMacro) {
  Ids ids = mail::inbox(), wanted = {1, 2};
  std::sort(ids.begin(), ids.end());
  EXPECT_SEQUENCE(ids, wanted); // CHECK-WARNING: order-collapse
}

TEST(Assertion, ConfiguredFunction) {
  Ids ids = mail::inbox();
  std::sort(ids.begin(), ids.end());
  expect_sequence(ids, {1, 2}); // CHECK-WARNING: order-collapse
}

TEST(Assertion, Annotated) {
  Ids ids = mail::inbox();
  std::sort(ids.begin(), ids.end());
  expect_ranked(ids); // CHECK-WARNING: order-collapse
}

TEST(Assertion, NothingSorted) { expect_sequence(mail::inbox(), {2, 1}); }

#define SORT_AND_COMPARE             \
  Ids ids = mail::inbox();           \
  std::sort(ids.begin(), ids.end()); \
  EXPECT_THAT(ids, ElementsAre(1, 2, 3))

TEST(Name, InboxPreservesOrder) {
  Ids ids = mail::inbox();
  std::sort(ids.begin(), ids.end());
  EXPECT_THAT(ids, ElementsAre(1, 2, 3)); // CHECK-WARNING: order-collapse
}

TEST(Name, lists_in_insertion_order) {
  Ids ids = mail::inbox();
  std::sort(ids.begin(), ids.end());
  EXPECT_THAT(ids, ElementsAre(1, 2, 3)); // CHECK-WARNING: order-collapse
}

TEST(Name, KeepsOrder) { SORT_AND_COMPARE; } // CHECK-WARNING: order-collapse
TEST(Name, InAnyOrder) { SORT_AND_COMPARE; }
TEST(Name, IgnoresOrder) { SORT_AND_COMPARE; }
TEST(Name, DoesNotPreserveOrder) { SORT_AND_COMPARE; }
TEST(Name, OrderDoesNotMatter) { SORT_AND_COMPARE; }
TEST(Name, DeliveredOutOfOrder) { SORT_AND_COMPARE; }
TEST(Name, Unordered) { SORT_AND_COMPARE; }
TEST(Name, PlacesAnOrder) { SORT_AND_COMPARE; }
TEST(Name, KeepsBorder) { SORT_AND_COMPARE; }
