// The wording and the notes.
// RUN: %check vacuity-swallowed-error

#include "mail.h"
#include <gtest/gtest.h>

static void open_account() { throw mail::Timeout("no answer"); }

TEST(Handler, Flag) {
  bool caught = false;
  try {
    open_account();
    mail::flush();
  } catch (const std::exception &) {
    // CHECK: :[[@LINE-1]]:5: warning: the handler for 'std::exception' lets the test pass whatever was thrown [vacuity-swallowed-error]
    caught = true;
  }
  EXPECT_TRUE(caught);
  // CHECK-NEXT: :[[@LINE-1]]:3: note: any error satisfies this
  // CHECK-NEXT: :7:30: note: 'mail::Timeout' is thrown here
  // CHECK-NEXT: note: name the error that is expected with 'EXPECT_THROW', or let the error fail the test
}

TEST(Handler, Skip) {
  try {
    mail::flush();
  } catch (...) {
    // CHECK: :[[@LINE-1]]:5: warning: the handler for '...' turns any error into a skip [vacuity-swallowed-error]
    GTEST_SKIP() << "no server";
  }
}

TEST(Handler, Typed) {
  try {
    EXPECT_EQ(mail::unread(), 0);
  } catch (const mail::Timeout &error) {
    // CHECK: :[[@LINE-1]]:5: warning: the handler for 'mail::Timeout' only prints, so the test passes without its remaining assertions [vacuity-swallowed-error]
    puts(error.what());
  }
}

#define VERIFY(condition) ((condition) ? void() : throw std::logic_error(#condition))

TEST(Handler, OwnFailure) {
  try {
    VERIFY(mail::connected());
  } catch (...) {
    // CHECK: :[[@LINE-1]]:5: warning: the handler for '...' swallows the test's own failure, so the test passes [vacuity-swallowed-error]
    // CHECK-NEXT: :[[@LINE-3]]:5: note: this fails by throwing
  }
}
