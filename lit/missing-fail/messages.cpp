// The wording, the notes and the fix-it.
// RUN: %check vacuity-missing-fail

#include "mail.h"
#include <gtest/gtest.h>

TEST(Address, Offset) {
  try {
    mail::parse("@");
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 0);
  }
  // CHECK: :[[@LINE-5]]:3: warning: the test expects 'mail::BadAddress', but also passes if nothing is thrown [vacuity-missing-fail]
  // CHECK-NEXT: :[[@LINE-3]]:5: note: this runs only if it is thrown
  // CHECK-NEXT: :[[@LINE-5]]:3: note: end the block with 'FAIL() << "expected mail::BadAddress";'
  // CHECK-FIXES: mail::parse("@");
  // CHECK-FIXES-NEXT: {{^}}    FAIL() << "expected mail::BadAddress";
  // CHECK-FIXES-NEXT: } catch
}

// FAIL() returns nothing, so it does not compile here.
int after_an_error() {
  try {
    // CHECK: :[[@LINE-1]]:3: warning: the test expects 'mail::Timeout', {{.*}} [vacuity-missing-fail]
    mail::flush();
    // CHECK-FIXES: {{^}}    ADD_FAILURE() << "expected mail::Timeout";
  } catch (const mail::Timeout &error) {
    EXPECT_STREQ(error.what(), "no answer");
  }
  return 0;
}

template <int Kind>
struct Numbered : std::exception {};
using Refused = Numbered<1>;

TEST(Address, TypeAsWritten) {
  try {
    // CHECK: :[[@LINE-1]]:3: warning: the test expects 'Refused', {{.*}} [vacuity-missing-fail]
    mail::flush();
    // CHECK-FIXES: {{^}}    FAIL() << "expected Refused";
  } catch (const Refused &error) {
    EXPECT_STREQ(error.what(), "refused");
  }
}
