// The wording and the notes.
// RUN: %check vacuity-unexplained-skip --prefix ANY
// RUN: %check vacuity-unexplained-skip --prefix LISTED --option 'vacuity-unexplained-skip.AllowedReasons=hardware:;MAIL-'

#include <gtest/gtest.h>

TEST(Mail, Remote) { GTEST_SKIP(); }
// CHECK: :[[@LINE-1]]:22: warning: 'GTEST_SKIP' skips the test with no reason, so nobody can tell when it should run again [vacuity-unexplained-skip]
// CHECK-ANY-NEXT: note: write 'GTEST_SKIP() << "reason"', or say why in a comment next to it

TEST(Mail, DISABLED_Large) {}
// CHECK: :[[@LINE-1]]:12: warning: test 'Mail.DISABLED_Large' is disabled with no reason, so nobody can tell when it should run again [vacuity-unexplained-skip]
// CHECK-ANY-NEXT: note: say why in a comment above it

TEST(Mail, Flaky) { GTEST_SKIP() << "fails on Fridays"; }
// CHECK-LISTED: :[[@LINE-1]]:21: warning: 'GTEST_SKIP' skips the test for a reason that is not on the allowed list [vacuity-unexplained-skip]
// CHECK-LISTED-NEXT: note: start the reason with one of: hardware:; MAIL-
