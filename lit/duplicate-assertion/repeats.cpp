// Copies that were meant to differ.
// RUN: %check vacuity-duplicate-assertion

// clang-format off
#include "mail.h"
#include <gtest/gtest.h>

enum { Wide = 8, Tall = 8 };

TEST(Same, Values) {
  std::vector<int> ids = mail::inbox();
  EXPECT_EQ(ids[0], 4);
  EXPECT_EQ(ids[1], 6);
  EXPECT_EQ(ids[0], 4); // CHECK-WARNING: duplicate-assertion
  mail::sort(ids);
  EXPECT_EQ(ids[0], 4);
  EXPECT_EQ(ids[2], Wide);
  EXPECT_EQ(ids[2], Tall);
  // Still there.
  EXPECT_EQ(ids[2], Tall);
}

TEST(Same, StaleStatus) {
  int rc = mail::port("a");
  ASSERT_EQ(rc, 0);
  mail::port("b");
  ASSERT_EQ(rc, 0); // CHECK-WARNING: duplicate-assertion
  rc = mail::port("c");
  ASSERT_EQ(rc, 0);
  mail::checked_port(rc);
  ASSERT_EQ(rc, 0);
}

TEST(Same, Calls) {
  mail::Folder folder;
  EXPECT_EQ(folder.take(), 1);
  EXPECT_EQ(folder.take(), 2);
  EXPECT_EQ(folder.take(), 2);
  EXPECT_TRUE(folder.empty());
  EXPECT_TRUE(folder.empty());
  EXPECT_TRUE(folder.find(1));
  EXPECT_TRUE(folder.find(2));
  EXPECT_TRUE(folder.find(2)); // CHECK-WARNING: duplicate-assertion
}

TEST(Same, Twice) {
  const mail::Folder folder;
  const int count = mail::unread();
  EXPECT_TRUE(folder.find(1));
  EXPECT_TRUE(folder.find(2));
  EXPECT_TRUE(folder.find(2));
  EXPECT_EQ(count, 1);
  EXPECT_EQ(count, 1); // CHECK-WARNING: duplicate-assertion
}

static void has_port(int port) { EXPECT_EQ(mail::checked_port(port), port); }

TEST(Same, Rows) {
  has_port(25);
  has_port(143);
  has_port(993);
  has_port(143); // CHECK-WARNING: duplicate-assertion
}

TEST(Same, Arms) {
  const int count = mail::unread();
  EXPECT_EQ(count, mail::connected() ? 1 : 1); // CHECK-WARNING: duplicate-assertion
  EXPECT_EQ(count, mail::connected() ? Wide : Tall);
  EXPECT_TRUE(count == 1 || count == 2 || count == 1); // CHECK-WARNING: duplicate-assertion
  EXPECT_TRUE(mail::pick() || mail::pick());
  const mail::Connection open = mail::connect("a");
  EXPECT_TRUE(open && open);
}
// clang-format on
