// Copies, and tests that only look alike.
// RUN: %check vacuity-duplicate-test

#include "mail.h"
#include <gtest/gtest.h>

TEST(Copy, First) { EXPECT_EQ(mail::port("a"), 1); }
TEST(Copy, Second) { // CHECK-DEFECT: duplicate-test
  // Layout and comments make no difference.
  EXPECT_EQ(mail::port("a"), 1);
}
TEST(Copy, OtherInput) { EXPECT_EQ(mail::port("b"), 1); }

struct Empty : testing::Test {};
struct Full : testing::Test {
  void SetUp() override { mail::send("ann"); }
};
TEST_F(Empty, Counts) { EXPECT_GT(mail::quota(), 1u); }
TEST_F(Full, Counts) { EXPECT_GT(mail::quota(), 1u); }
TEST_F(Full, CountsToo) { EXPECT_GT(mail::quota(), 1u); } // CHECK-DEFECT: duplicate-test

TEST(Copy, DISABLED_Off) { EXPECT_EQ(mail::port("c"), 1); }
TEST(Copy, On) { EXPECT_EQ(mail::port("c"), 1); }

struct Row {
  const char *url;
  int port;
};
struct Merge {
  Row base, ours, theirs;
};

TEST(Copy, Rows) {
  const Row rows[] = {
      {"a", 1},
      {"b", 2},
      {"b", 2}, // CHECK-WEAKNESS: duplicate-test
  };
  const Merge merge = {{"a", 1}, {"b", 2}, {"b", 2}};
  for (const Row &row : rows)
    EXPECT_EQ(mail::port(row.url), merge.ours.port);
}

TEST(Printed, One) {
  printf("%d", mail::port("a"));
  EXPECT_TRUE(mail::connected());
}
TEST(Printed, Other) {
  printf("%d", mail::port("b"));
  EXPECT_TRUE(mail::connected());
}

#define ID 1
TEST(Defined, First) { EXPECT_TRUE(mail::fetch(ID).ok()); }
TEST(Defined, Same) { EXPECT_TRUE(mail::fetch(ID).ok()); } // CHECK-DEFECT: duplicate-test
#undef ID
#define ID 2
TEST(Defined, Anew) { EXPECT_TRUE(mail::fetch(ID).ok()); }
