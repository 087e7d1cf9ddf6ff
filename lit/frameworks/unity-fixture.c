// Unity's fixtures, with macros of the same shape as its own.
// RUN: %check 'vacuity-*' -- -Iunity

//--- unity/unity_fixture.h
#include "unity.h"
#define TEST(group, name) void group##_##name(void)
#define IGNORE_TEST(group, name) void group##_##name(void)

//--- test/fixture.c
#include "spool.h"
#include "unity_fixture.h"

TEST(Spool, Flushes) { spool_flush(); } // CHECK-WARNING: no-assertion

IGNORE_TEST(Spool, IsOnline) { TEST_ASSERT_TRUE(spool_online()); } // CHECK-WARNING: unexplained-skip

// The bench has no spool yet.
IGNORE_TEST(Spool, FlushesTwice) { spool_flush(); }
