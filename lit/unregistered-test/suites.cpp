// Suites that are never instantiated.
// RUN: %check vacuity-unregistered-test

// clang-format off
#include "mail.h"
#include <gtest/gtest.h>

struct Used : testing::TestWithParam<int> {};
struct Forgotten : testing::TestWithParam<int> {};
struct Excused : testing::TestWithParam<int> {};
struct Elsewhere : testing::TestWithParam<int> {};

TEST_P(Used, Picks) { EXPECT_EQ(mail::pick(), GetParam()); }
TEST_P(Forgotten, Picks) { EXPECT_EQ(mail::pick(), GetParam()); } // CHECK-WARNING: unregistered-test
TEST_P(Forgotten, Counts) { EXPECT_EQ(mail::unread(), GetParam()); }
TEST_P(Excused, Picks) { EXPECT_EQ(mail::pick(), GetParam()); }
TEST_P(Elsewhere, Picks) { EXPECT_EQ(mail::pick(), GetParam()); }

INSTANTIATE_TEST_SUITE_P(Small, Used, testing::Values(1));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Excused);
#ifdef _WIN32
INSTANTIATE_TEST_SUITE_P(Small, Elsewhere, testing::Values(1));
#endif
// clang-format on
