// Paths are followed in a template too, through a loop whose range has no type yet.
// RUN: %check 'vacuity-*'

#include "mail.h"
#include <gtest/gtest.h>

template <class T>
struct Boxes : testing::Test {};
TYPED_TEST_SUITE(Boxes, testing::Types<std::vector<int>>);

TYPED_TEST(Boxes, ReturnsEarly) {
  if (!mail::connected())
    return; // CHECK-WARNING: unasserted-path
  for (int id : TypeParam{1, 2})
    EXPECT_NE(mail::pick(), id);
}

TYPED_TEST(Boxes, ReturnsAfterTheLoop) {
  for (int id : TypeParam{1, 2})
    EXPECT_NE(mail::pick(), id);
  if (!mail::connected())
    return;
  EXPECT_EQ(mail::unread(), 0);
}

TYPED_TEST(Boxes, Swallows) {
  for (int id : TypeParam{1, 2})
    try {
      EXPECT_NE(mail::pick(), id);
    } catch (...) { // CHECK-WARNING: swallowed-error
    }
}

TYPED_TEST(Boxes, Rethrows) {
  for (int id : TypeParam{1, 2})
    try {
      EXPECT_NE(mail::pick(), id);
    } catch (...) {
      throw;
    }
}
