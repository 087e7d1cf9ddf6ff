// The wording and the notes.
// RUN: %check vacuity-unpinned-error

#include "mail.h"
#include <gtest/gtest.h>

#include <unistd.h>

TEST(MailDeathTest, EveryKind) {
  EXPECT_FALSE(mail::fetch(1).ok());
  // CHECK: :[[@LINE-1]]:3: warning: 'EXPECT_FALSE' accepts any failure of 'mail::fetch(1)', also one for the wrong reason [vacuity-unpinned-error]
  // CHECK-NEXT: note: assert on the code or the message of the failure that is expected
  EXPECT_EQ(unlink("a"), -1);
  // CHECK-NEXT: :[[@LINE-1]]:3: warning: 'EXPECT_EQ' accepts any failure of 'unlink("a")', also one for the wrong reason [vacuity-unpinned-error]
  // CHECK-NEXT: note: assert on 'errno' right after the call
  EXPECT_THROW(mail::send("a"), mail::IndexError);
  // CHECK-NEXT: :[[@LINE-1]]:3: warning: 'EXPECT_THROW' accepts any 'mail::IndexError', whatever its code or message [vacuity-unpinned-error]
  // CHECK-NEXT: note: catch it, and assert on 'sqlstate()' or on its message
  ASSERT_ANY_THROW(mail::parse("@"));
  // CHECK-NEXT: :[[@LINE-1]]:3: warning: 'ASSERT_ANY_THROW' accepts any exception, also one for the wrong reason [vacuity-unpinned-error]
  // CHECK-NEXT: note: name the specific type with 'EXPECT_THROW', or match the message
  EXPECT_DEATH(mail::flush(), "");
  // CHECK-NEXT: :[[@LINE-1]]:3: warning: 'EXPECT_DEATH' accepts any crash, since its pattern matches everything [vacuity-unpinned-error]
  // CHECK-NEXT: note: match the message that the process is expected to die with
  EXPECT_THROW({ mail::send("b"); mail::flush(); }, mail::Timeout);
  // CHECK-NEXT: :[[@LINE-1]]:3: warning: 'EXPECT_THROW' passes whichever of its 2 statements throws [vacuity-unpinned-error]
  // CHECK-NEXT: :[[@LINE-2]]:18: note: move the set-up out, and keep only the call that is to throw
}
