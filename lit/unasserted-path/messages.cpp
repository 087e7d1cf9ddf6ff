// The wording and the notes.
// RUN: %check vacuity-unasserted-path

#include "mail.h"
#include <gtest/gtest.h>

TEST(Mail, Remote) {
  if (!mail::connected())
    return;
  EXPECT_EQ(mail::unread(), 0);
  // CHECK: :[[@LINE-2]]:5: warning: test 'Mail.Remote' passes here before it has asserted anything [vacuity-unasserted-path]
  // CHECK-NEXT: :[[@LINE-4]]:3: note: '!mail::connected()' decides this at run time
  // CHECK-NEXT: :[[@LINE-3]]:3: note: this is never checked then
  // CHECK-NEXT: note: assert what holds in this case, or skip visibly with 'GTEST_SKIP() << "reason"'
}

TEST(Mail, Ids) {
  for (int id : mail::inbox())
    EXPECT_GT(id, 0);
  // CHECK-NEXT: :[[@LINE-2]]:3: warning: test 'Mail.Ids' asserts nothing if 'mail::inbox()' yields nothing: all its assertions are in a loop [vacuity-unasserted-path]
  // CHECK-NEXT: note: assert how many elements there are, or that there are some
}

TEST(Mail, TwoLists) {
  for (int id : mail::inbox())
    EXPECT_GT(id, 0);
  for (int id : mail::by_date())
    EXPECT_GT(id, 0);
  // CHECK-NEXT: :[[@LINE-4]]:3: warning: test 'Mail.TwoLists' asserts nothing if 'mail::inbox()' and the other ranges yield nothing: all its assertions are in loops [vacuity-unasserted-path]
}
