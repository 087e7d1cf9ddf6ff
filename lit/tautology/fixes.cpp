// The fix-its for '=' and for 'find'.
// RUN: %check vacuity-tautology

#include "mail.h"
#include <gtest/gtest.h>

TEST(Mail, Header) {
  int unread = mail::unread();
  const std::string header = mail::header();
  const std::string_view view = header;
  EXPECT_TRUE(unread = 3); // CHECK-WARNING: tautology
  // CHECK-FIXES: EXPECT_TRUE(unread == 3);
  EXPECT_TRUE(header.find("To:")); // CHECK-WARNING: tautology
  // CHECK-FIXES: EXPECT_TRUE(header.find("To:") != std::string::npos);
  ASSERT_TRUE(view.rfind(':')) << header; // CHECK-WARNING: tautology
  // CHECK-FIXES: ASSERT_TRUE(view.rfind(':') != std::string_view::npos) << header;
}
