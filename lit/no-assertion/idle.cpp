// Expectations that any calls meet, and macros that drop their comparison.
// RUN: %check vacuity-no-assertion

// clang-format off
//--- src/kit.h
void assertSame(int, int);
void showSame(int, int);

//--- test/idle.cpp
#include "kit.h"
#include "mail.h"
#include <gmock/gmock.h>

using testing::_;
using testing::AnyNumber;
struct Spy : mail::Observer { MOCK_METHOD(void, delivered, (int), (override)); };

TEST(Mock, AnyNumber) { Spy spy; EXPECT_CALL(spy, delivered(_)).Times(AnyNumber()); mail::deliver(1, spy); } // CHECK-WARNING: no-assertion
TEST(Mock, OneArgument) { Spy spy; EXPECT_CALL(spy, delivered(1)).Times(AnyNumber()); mail::deliver(1, spy); }
TEST(Mock, Once) { Spy spy; EXPECT_CALL(spy, delivered(_)); mail::deliver(1, spy); }

TEST(Call, IsNamedLikeAnAssertion) { assertSame(mail::pick(), 1); }
TEST(Call, IsNot) { showSame(mail::pick(), 1); } // CHECK-WARNING: no-assertion

#define CHECK_SAME(a, b) (void)((a) == (b))
#ifdef STRICT
#define CHECK_ALIKE(a, b) ASSERT_EQ(a, b)
#else
#define CHECK_ALIKE(a, b) (void)((a) == (b))
#endif
TEST(Macro, Drops) { CHECK_SAME(mail::pick(), 1); } // CHECK-WARNING: no-assertion
TEST(Macro, AssertsElsewhere) { CHECK_ALIKE(mail::pick(), 1); }
// clang-format on
