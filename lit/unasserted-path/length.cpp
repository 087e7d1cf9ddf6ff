// Loops over a length that the subject chooses.
// RUN: %check vacuity-unasserted-path

// clang-format off
#include "mail.h"
#include <gtest/gtest.h>

static const int Wanted[] = {4, 6};

TEST(Length, IsNeverAsserted) {
  EXPECT_TRUE(mail::connected());
  const std::vector<int> ids = mail::inbox();
  for (size_t i = 0; i < ids.size(); ++i) // CHECK-WARNING: unasserted-path
    EXPECT_EQ(ids[i], Wanted[i]);
}

TEST(Length, IsAsserted) {
  const std::vector<int> ids = mail::inbox();
  ASSERT_EQ(ids.size(), 2u);
  for (size_t i = 0; i < ids.size(); ++i)
    EXPECT_EQ(ids[i], Wanted[i]);
}

TEST(Length, IsCounted) {
  size_t i = 0;
  for (int id : mail::inbox())
    EXPECT_EQ(id, Wanted[i++]);
  EXPECT_EQ(i, 2u);
}

TEST(Length, IsTheSubjects) {
  mail::Folder folder;
  for (size_t i = 0; i < folder.size(); ++i) // CHECK-WARNING: unasserted-path
    EXPECT_TRUE(folder.find(i));
}

TEST(Length, IsTheTests) {
  mail::Folder folder;
  folder.add(0);
  for (size_t i = 0; i < folder.size(); ++i)
    EXPECT_TRUE(folder.find(i));
}
// clang-format on
