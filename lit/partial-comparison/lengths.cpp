// Each length that falls short, and its twin that does not.
// RUN: %check vacuity-partial-comparison

#include "mail.h"
#include <cstring>
#include <gtest/gtest.h>

TEST(Length, Elements) {
  const std::vector<int> ids = mail::inbox();
  const int wanted[3] = {4, 6, 9};
  EXPECT_EQ(memcmp(ids.data(), wanted, 3), 0); // CHECK-DEFECT: partial-comparison
  EXPECT_EQ(memcmp(ids.data(), wanted, ids.size()), 0); // CHECK-DEFECT: partial-comparison
  EXPECT_EQ(memcmp(ids.data(), wanted, sizeof wanted), 0);
  EXPECT_NE(memcmp(ids.data(), wanted, 3), 0);
}

TEST(Length, Pointer) {
  const char *banner = mail::banner();
  const char wanted[] = "ready to take mail";
  EXPECT_EQ(memcmp(banner, wanted, sizeof banner), 0); // CHECK-DEFECT: partial-comparison
  EXPECT_EQ(memcmp(banner, wanted, sizeof wanted), 0);
}

TEST(Length, Literal) {
  EXPECT_EQ(strncmp(mail::banner(), "ready", 4), 0); // CHECK-DEFECT: partial-comparison
  EXPECT_EQ(strncmp(mail::banner(), "steady", 6), 0);
  EXPECT_EQ(strncmp(mail::banner(), "heady", 4), 0);
  EXPECT_EQ(strncmp(mail::banner(), "heady", 5), 0);
}

TEST(Length, OfTheSubject) {
  const size_t length = mail::quota();
  EXPECT_EQ(strncmp(mail::banner(), "ready", length), 0); // CHECK-DEFECT: partial-comparison
}

TEST(Length, OfTheSubjectAsserted) {
  const size_t length = mail::quota();
  ASSERT_EQ(length, 5u);
  EXPECT_EQ(strncmp(mail::banner(), "ready", length), 0);
}
