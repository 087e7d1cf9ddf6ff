// Assertions that no passing run reaches.
// RUN: %check vacuity-unreachable-assertion

// clang-format off
#include "mail.h"
#include <gtest/gtest.h>

enum { Busy = 3, Denied = 4 };
constexpr bool HasIdle = false;
#define WANT_SAME(a, b) do { if ((a) == (b)) return; ADD_FAILURE(); } while (0)

TEST(After, Return) {
  EXPECT_TRUE(mail::connected());
  return;
  EXPECT_EQ(mail::unread(), 1); // CHECK-WARNING: unreachable-assertion
  EXPECT_EQ(mail::unread(), 2);
}

TEST(After, ExplainedReturn) {
  EXPECT_TRUE(mail::connected());
  return; // The rest needs a server.
  EXPECT_EQ(mail::unread(), 1);
}

TEST(After, Skip) {
  GTEST_SKIP() << "the server is gone";
  EXPECT_EQ(mail::unread(), 1);
}

TEST(After, Failure) {
  if (!mail::connected()) {
    ADD_FAILURE();
    EXPECT_EQ(mail::unread(), 0);
  }
  WANT_SAME(mail::pick(), 1);
  EXPECT_EQ(mail::unread(), 1); // CHECK-WARNING: unreachable-assertion
}

TEST(After, Throw) {
  int count = mail::unread();
  EXPECT_THROW({ mail::send(""); EXPECT_EQ(count, 0); }, mail::BadAddress); // CHECK-WARNING: unreachable-assertion
  EXPECT_THROW({ const int port = mail::port(""); EXPECT_EQ(port, 0); }, mail::BadAddress);
  try {
    mail::send("");
    FAIL();
  } catch (const mail::BadAddress &) {
  }
}

TEST(Under, Conditions) {
  const int code = mail::pick();
  EXPECT_NE(code, 0);
  if (HasIdle)
    EXPECT_EQ(code, 1);
  if (code == Busy && code == Denied)
    EXPECT_EQ(code, 2); // CHECK-WARNING: unreachable-assertion
  if (code % 1)
    EXPECT_EQ(code, 3); // CHECK-WARNING: unreachable-assertion
  if (code == Busy && code == Denied)
    FAIL() << "cannot happen";
  if (code == Busy || Denied)
    return;
  EXPECT_EQ(code, 4); // CHECK-WARNING: unreachable-assertion
}

TEST(Under, WrittenOut) {
  const int code = mail::pick();
  EXPECT_NE(code, 0);
  if (code == Busy || Denied)
    return;
  if (code < 0) // CHECK-WARNING: unreachable-assertion
    FAIL();
}

TEST(In, Loops) {
  std::vector<int> filled, empty;
  mail::collect(filled);
  for (int id : filled)
    EXPECT_GT(id, 0);
  for (int id : empty)
    EXPECT_GT(id, 0); // CHECK-WARNING: unreachable-assertion
  for (size_t i = 0; i < empty.size(); ++i)
    EXPECT_GT(empty[i], 0); // CHECK-WARNING: unreachable-assertion
  for (size_t i = 0; i > filled.size(); ++i)
    EXPECT_GT(filled[i], 0); // CHECK-WARNING: unreachable-assertion
}
// clang-format on
