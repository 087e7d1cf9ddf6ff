// A lost answer is a defect. A call that was made for its effect is less.
// RUN: %check vacuity-unchecked-result

#include "mail.h"
#include <gtest/gtest.h>

TEST(Unread, Number) {
  const int port = mail::port("a"); // CHECK-DEFECT: unchecked-result
  EXPECT_TRUE(mail::connected());
}

TEST(Unread, Pointer) {
  const char *banner = mail::banner(); // CHECK-WEAKNESS: unchecked-result
  EXPECT_TRUE(mail::connected());
}

TEST(Unread, Flag) {
  ASSERT_TRUE(mail::connected());
  bool found = false;
  for (const int id : mail::inbox())
    if (id == 4)
      found = true; // CHECK-DEFECT: unchecked-result
}

TEST(Read, Flag) {
  bool found = false;
  for (const int id : mail::inbox())
    if (id == 4)
      found = true;
  EXPECT_TRUE(found);
}
