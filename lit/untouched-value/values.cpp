// Values that the subject had no chance to affect.
// RUN: %check vacuity-untouched-value

// clang-format off
#include "mail.h"
#include <gtest/gtest.h>

#define DROP(x)

TEST(Local, Scalars) {
  int sent = 0;
  bool called = false;
  int lent = 0;
  int copied = 4;
  int hidden = 0;
  const int fixed = 0;
  EXPECT_EQ(sent, 0);
  const int *view = &lent;
  mail::for_each([&](int) { called = true; });
  mail::checked_port(copied);
  DROP(++hidden);
  EXPECT_EQ(sent, 0); // CHECK-WARNING: untouched-value
  EXPECT_FALSE(called);
  EXPECT_EQ(lent, 0);
  EXPECT_EQ(copied, 4);
  EXPECT_EQ(hidden, 0);
  EXPECT_EQ(fixed, 0);
}

TEST(Local, Containers) {
  std::vector<int> filled, forgotten;
  mail::Message defaults;
  mail::collect(filled);
  EXPECT_TRUE(filled.empty());
  EXPECT_TRUE(forgotten.empty()); // CHECK-WARNING: untouched-value
  EXPECT_EQ(defaults.id, 0);
}

TEST(Local, LaterRounds) {
  int last = 0;
  for (int i = 0; i < 2; ++i) {
    mail::flush();
    EXPECT_EQ(last, 0);
    last = mail::unread();
  }
}

static int own_port(int secure) { return secure ? 993 : 143; }
static int model_port(int secure) { return secure ? 993 : 143; }

TEST(Copy, IsAllThatRuns) { EXPECT_EQ(own_port(1), 993); } // CHECK-WARNING: untouched-value
TEST(Copy, IsAModel) { EXPECT_EQ(model_port(1), 993); }
TEST(Copy, IsHeldAgainstTheSubject) { EXPECT_EQ(mail::port("imaps"), model_port(1)); }
// clang-format on
