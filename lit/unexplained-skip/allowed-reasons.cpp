// Option AllowedReasons makes the reasons a closed list of prefixes.
// RUN: %check 'vacuity-*' --option 'vacuity-unexplained-skip.AllowedReasons=hardware:;MAIL-'

#include "mail.h"
#include <gtest/gtest.h>

TEST(Allowed, First) { GTEST_SKIP() << "hardware: needs a smart card"; }

TEST(Allowed, Second) { GTEST_SKIP() << "MAIL-" << 204; }

TEST(Allowed, InAComment) {
  GTEST_SKIP(); // hardware: needs a smart card
}

// MAIL-204: fills the disk.
TEST(Allowed, DISABLED_InAComment) { EXPECT_EQ(mail::unread(), 0); }

TEST(Allowed, PerhapsAtRunTime) { GTEST_SKIP() << mail::header(); }

TEST(Other, Reason) { GTEST_SKIP() << "fails now and then on Fridays"; } // CHECK-WARNING: unexplained-skip

TEST(Other, NotAPrefix) { GTEST_SKIP() << "no hardware: needs a smart card"; } // CHECK-WARNING: unexplained-skip

TEST(Other, None) { GTEST_SKIP(); } // CHECK-WARNING: unexplained-skip

// Fills the disk on small machines.
TEST(Other, DISABLED_Comment) { EXPECT_EQ(mail::unread(), 0); } // CHECK-WARNING: unexplained-skip
