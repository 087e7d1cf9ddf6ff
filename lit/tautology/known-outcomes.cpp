// What the values of both sides can be, from types, operators and earlier checks.
// RUN: %check vacuity-tautology,vacuity-unreachable-assertion

#include "mail.h"
#include <gtest/gtest.h>

TEST(Known, Ranges) {
  const unsigned char byte = mail::attempts();
  EXPECT_LE(byte, 255); // CHECK-WARNING: tautology
  EXPECT_LE(byte, 254);
  EXPECT_NE(mail::pick() & 4, 5); // CHECK-WARNING: tautology
  EXPECT_NE(mail::pick() & 4, 4);
}

TEST(Known, Settled) {
  const int rc = mail::pick();
  ASSERT_EQ(rc, 0);
  const int port = mail::port("a");
  ASSERT_GE(rc, 0); // CHECK-DEFECT: tautology
  const int other = mail::port("b");
  ASSERT_GE(other, port);
}

TEST(Known, Twin) {
  mail::Folder first("a"), second("b");
  second.add(1);
  EXPECT_EQ(first.size(), first.size()); // CHECK-DEFECT: tautology
}

TEST(Known, NoTwin) {
  const mail::Folder first("a");
  EXPECT_EQ(first.size(), first.size());
}

#define MUST(x)                    \
  do {                             \
    if (!__builtin_expect((x), 1)) \
      abort();                     \
  } while (0)

TEST(Known, BehindAHint) {
  int rc = mail::pick();
  MUST(rc == 3);
  MUST(rc = 4); // CHECK-DEFECT: tautology
}

TEST(Known, Assigns) {
  mail::Message first = mail::messages()[0], second = mail::messages()[1];
  EXPECT_TRUE(first.size = second.size); // CHECK-DEFECT: tautology
  EXPECT_TRUE(first.id = mail::pick());
}

TEST(Known, Variant) {
  if (rand() % 1) // CHECK-DEFECT: unreachable-assertion
    mail::flush();
  if (rand() % 2)
    mail::flush();
  EXPECT_EQ(mail::unread(), 0);
}
