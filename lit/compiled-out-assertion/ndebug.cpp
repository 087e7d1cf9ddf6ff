// The first assertion of a file that NDEBUG removes, if it is about the subject.
// RUN: %check vacuity-compiled-out-assertion -- -DNDEBUG

// clang-format off
#include "mail.h"
#include <gtest/gtest.h>
#include <cassert>

static int half(int n) { assert(n % 2 == 0); return n / 2; }

TEST(Removed, IsLeftToNoAssertion) { assert(mail::connected()); }

TEST(Removed, Guards) {
  const int table[] = {1, 2};
  assert(table[0] < table[1]);
  assert(sizeof(mail::Message) > 4);
  assert(!"cannot happen");
  EXPECT_EQ(mail::pick(), half(4));
}

TEST(Removed, OnTheSubject) {
  const int count = mail::unread();
  EXPECT_TRUE(mail::connected());
  assert(count == 1); // CHECK-WARNING: compiled-out-assertion
  assert(mail::pick() == 1);
}
// clang-format on
