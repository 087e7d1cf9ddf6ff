// No fix-it where it might change what is meant.
// RUN: %check vacuity-tautology --no-fixes

#include "mail.h"
#include <gtest/gtest.h>

TEST(Mail, Header) {
  int unread = mail::unread();
  EXPECT_TRUE(unread = 1 | 2); // CHECK-WARNING: tautology
  EXPECT_TRUE(mail::header().find_first_not_of(' ')); // CHECK-WARNING: tautology
}
