// The two kinds of comment.
// RUN: %check vacuity-commented-out-assertion

#include "mail.h"
#include <gtest/gtest.h>

// assert (unread == 0)
static void expect_all_read() { EXPECT_EQ(mail::unread(), 0); }

TEST(Off, InABlockComment) {
  /* EXPECT_EQ(mail::unread(), 0); */ mail::flush(); // CHECK-WEAKNESS: commented-out-assertion
  /* It lags behind the server.
     EXPECT_EQ(mail::unread(), 0); */
  EXPECT_TRUE(mail::connected());
}
