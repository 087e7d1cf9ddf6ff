// Code that does not compile gets the compiler's errors, the findings of its sound functions, and no invented one.
// RUN: %check 'vacuity-*' --broken

#include "mail.h"
#include <gtest/gtest.h>

#include <cstdlib>

TEST(Broken, AssertionVanishes) {
  EXPECT_EQ(mail::unred_count(), 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: {{.*}} [clang-diagnostic-error]
}

TEST(Broken, HelperIsUndeclared) {
  check_everything(1);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: {{.*}} [clang-diagnostic-error]
}

static void broken_helper() {
  EXPECT_TRUE(mail::Folder().no_such_method());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: {{.*}} [clang-diagnostic-error]
}

TEST(Broken, ThroughAHelper) { broken_helper(); }

TEST(Broken, RestoreVanishes) {
  static char table[64];
  char *before = initstate(3, table, sizeof table);
  EXPECT_LT(mail::pick(), 9);
  setstate(before, 1);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: {{.*}} [clang-diagnostic-error]
}

TEST(Broken, FailureVanishes) {
  try {
    mail::parse("@");
    FAIL_NOW_PLEASE();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: {{.*}} [clang-diagnostic-error]
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 0);
  } catch (...) {
    FAIL_NOW_PLEASE();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: {{.*}} [clang-diagnostic-error]
  }
}

TEST(Broken, SuppressionIsNotStale) {
  EXPECT_GE(mail::quota(1, 2), 0u); // NOLINT(vacuity-tautology): signed on other platforms
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: {{.*}} [clang-diagnostic-error]
}

TEST(Broken, SoundAndEmpty) {}
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [vacuity-no-assertion]
