// Where the reason for a skip may stand.
// RUN: %check 'vacuity-*'

#include "mail.h"
#include <gtest/gtest.h>

TEST(Skip, Bare) {
  if (!mail::connected()) {
    GTEST_SKIP(); // CHECK-WARNING: unexplained-skip
  }
  EXPECT_EQ(mail::unread(), 0);
}

TEST(Skip, IsAllThatItDoes) { GTEST_SKIP(); } // CHECK-WARNING: unexplained-skip

TEST(Skip, EmptyMessage) {
  GTEST_SKIP() << ""; // CHECK-WARNING: unexplained-skip
}

TEST(Skip, Message) { GTEST_SKIP() << "the server is being replaced"; }

TEST(Skip, ComputedMessage) {
  const mail::Status status = mail::fetch(1);
  if (!status.ok())
    GTEST_SKIP() << status.message();
  EXPECT_EQ(mail::unread(), 0);
}

TEST(Skip, MessageOnTheNextLine) {
  GTEST_SKIP()
      << "the server is being replaced";
}

TEST(Skip, CommentBehind) {
  GTEST_SKIP(); // The server is being replaced.
}

TEST(Skip, CommentAbove) {
  /* The server is being replaced,
     and the new one has no test account. */
  GTEST_SKIP();
}

TEST(Skip, CommentAboveItsCondition) {
  // The build farm has no mail server.
  if (!mail::connected())
    GTEST_SKIP();
  EXPECT_EQ(mail::unread(), 0);
}

TEST(Skip, CommentAboveItsDirective) {
  // Windows has no local delivery agent.
#ifndef HAVE_DELIVERY_AGENT
  GTEST_SKIP();
#endif
  EXPECT_EQ(mail::unread(), 0);
}

TEST(Skip, CommentFarAway) {
  // Start from an empty queue.
  mail::flush();
  mail::send("ann");
  mail::send("bob");

  if (!mail::connected())
    GTEST_SKIP(); // CHECK-WARNING: unexplained-skip
  EXPECT_EQ(mail::unread(), 0);
}

TEST(Skip, SlashesInAStringAreNoComment) {
  if (mail::port("imap://the server is far away") < 0)
    GTEST_SKIP(); // CHECK-WARNING: unexplained-skip
  EXPECT_EQ(mail::unread(), 0);
}

class NeedsServer : public testing::Test {
  void SetUp() override {
    if (!mail::connected())
      GTEST_SKIP(); // CHECK-WARNING: unexplained-skip
  }
};

TEST_F(NeedsServer, First) { EXPECT_EQ(mail::unread(), 0); }
TEST_F(NeedsServer, Second) { EXPECT_TRUE(mail::inbox().empty()); }

#define SKIP_OFFLINE()    \
  if (!mail::connected()) \
  GTEST_SKIP() << "needs a mail server"
#define SKIP_UNLESS(condition) \
  if (!(condition))            \
  GTEST_SKIP()

TEST(Skip, TheProjectsMacros) {
  SKIP_OFFLINE();
  SKIP_UNLESS(mail::quota() > 0) << "needs room for one message";
  EXPECT_EQ(mail::unread(), 0);
}

TEST(Disabled, DISABLED_Bare) { EXPECT_EQ(mail::unread(), 0); } // CHECK-WARNING: unexplained-skip

TEST(DISABLED_Suite, Bare) { EXPECT_EQ(mail::unread(), 0); } // CHECK-WARNING: unexplained-skip

TEST_F(NeedsServer, DISABLED_Bare) { EXPECT_EQ(mail::unread(), 0); } // CHECK-WARNING: unexplained-skip

TEST(Disabled, NotDISABLED_AtTheStart) { EXPECT_EQ(mail::unread(), 0); }

// Fills the disk, so it is run only before a release.
TEST(Disabled, DISABLED_CommentAbove) { EXPECT_EQ(mail::unread(), 0); }

TEST(Disabled, DISABLED_CommentBehind) { // Fills the disk on small machines.
  EXPECT_EQ(mail::unread(), 0);
}

TEST(Disabled, DISABLED_CommentInside) {
  // Fills the disk on small machines.
  EXPECT_EQ(mail::unread(), 0);
}

// TODO(MAIL-204)
TEST(Disabled, DISABLED_TrackerId) { EXPECT_EQ(mail::unread(), 0); }

// 小さなマシンではディスクが一杯になる
TEST(Disabled, DISABLED_AnotherScript) { EXPECT_EQ(mail::unread(), 0); }

// TODO
TEST(Disabled, DISABLED_Placeholder) { EXPECT_EQ(mail::unread(), 0); } // CHECK-WARNING: unexplained-skip

// ----------------------------------------------------------------------------
TEST(Disabled, DISABLED_Ruler) { EXPECT_EQ(mail::unread(), 0); } // CHECK-WARNING: unexplained-skip

template <class T>
class Typed : public testing::Test {};
using Counters = testing::Types<int, long>;
TYPED_TEST_SUITE(Typed, Counters);

TYPED_TEST(Typed, DISABLED_Once) { EXPECT_EQ(mail::unread(), TypeParam()); } // CHECK-WARNING: unexplained-skip

enum Mode { ON,
            DISABLED_BY_USER };
class Modes : public testing::TestWithParam<Mode> {};
TEST_P(Modes, Connects) { EXPECT_TRUE(mail::connected()); }

INSTANTIATE_TEST_SUITE_P(DISABLED_Off, Modes, testing::Values(ON)); // CHECK-WARNING: unexplained-skip

// Fills the disk on small machines.
INSTANTIATE_TEST_SUITE_P(DISABLED_Explained, Modes, testing::Values(ON));

INSTANTIATE_TEST_SUITE_P(On, Modes, testing::Values(ON, DISABLED_BY_USER));

bool has_simd();
#define TEST_VARIANT(name, supported) \
  TEST(Variant, name) {               \
    if (!supported)                   \
      GTEST_SKIP();                   \
    EXPECT_TRUE(has_simd());          \
  }

TEST_VARIANT(Plain, 1)

TEST_VARIANT(Simd, has_simd()) // CHECK-WARNING: unexplained-skip
