// The wording and the notes.
// RUN: %check vacuity-no-assertion -- -DNDEBUG

#include "mail.h"
#include <gtest/gtest.h>

#include <cassert>

TEST(Mail, Flushes) { mail::flush(); }
// CHECK: :[[@LINE-1]]:12: warning: test 'Mail.Flushes' asserts nothing, so it passes unless the code crashes, hangs or throws; it only calls the code [vacuity-no-assertion]
// CHECK-NEXT: note: assert on what the code does, or use 'EXPECT_NO_THROW' if it is only meant not to throw

TEST(Mail, Literal) { EXPECT_TRUE(true); }
// CHECK-NEXT: :[[@LINE-1]]:12: warning: test 'Mail.Literal' {{.*}} [vacuity-no-assertion]
// CHECK-NEXT: :[[@LINE-2]]:23: note: this 'EXPECT_TRUE' cannot fail

TEST(Mail, Release) { assert(mail::connected()); }
// CHECK: :[[@LINE-1]]:12: warning: test 'Mail.Release' {{.*}} [vacuity-no-assertion]
// CHECK-NEXT: :[[@LINE-2]]:23: note: this 'assert' is compiled out, since NDEBUG is defined

TEST(Mail, Returns) {
  // CHECK: :[[@LINE-1]]:12: warning: test 'Mail.Returns' {{.*}} [vacuity-no-assertion]
  return;
  EXPECT_TRUE(mail::connected());
  // CHECK-NEXT: :[[@LINE-1]]:3: note: this 'EXPECT_TRUE' is never reached
}
