// Option Kinds narrows what is reported.
// RUN: %check 'vacuity-*' --option 'vacuity-unpinned-error.Kinds=code; death' --prefix FIRST
// RUN: %check 'vacuity-*' --option 'vacuity-unpinned-error.Kinds=type;statement' --prefix SECOND

#include "mail.h"
#include <gtest/gtest.h>

TEST(KindsDeathTest, OneOfEach) {
  EXPECT_FALSE(mail::fetch(1).ok()); // CHECK-FIRST-WARNING: unpinned-error
  EXPECT_THROW(mail::send("a"), mail::ServerError); // CHECK-FIRST-WARNING: unpinned-error
  EXPECT_DEATH(mail::flush(), ""); // CHECK-FIRST-WARNING: unpinned-error
  EXPECT_ANY_THROW(mail::parse("@")); // CHECK-SECOND-WARNING: unpinned-error
  EXPECT_THROW({ mail::send("b"); mail::flush(); }, mail::Timeout); // CHECK-SECOND-WARNING: unpinned-error
}
