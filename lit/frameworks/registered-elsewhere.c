// Tests that another file registers, or that a script finds.
// REQUIRES: cmocka, cunit
// RUN: %check 'vacuity-*,-vacuity-unused-input'

//--- test/with_cmocka.c
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "spool.h"
#include <cmocka.h>

void flushes(void **state) { spool_flush(); } // CHECK-WARNING: no-assertion
static void is_private(void **state) { spool_flush(); }
int opens(void **state) { return spool_pick(); }
void spool_teardown_all(void **state) { spool_flush(); }
void is_called(void **state) { spool_flush(); }

void counts(void **state) {
  is_called(state);
  assert_int_equal(spool_length(), 0);
}

//--- test/with_cunit.c
#include "spool.h"
#include <CUnit/CUnit.h>

void test_flushes(void) { spool_flush(); } // CHECK-WARNING: no-assertion
void may_be_a_helper(void) { spool_flush(); }

void counts(void) {
  if (!spool_online())
    return; // CHECK-WARNING: unasserted-path
  CU_ASSERT_EQUAL(spool_length(), 0);
}

//--- test/with_unity.c
#include "spool.h"
#include "unity/unity.h"

#define TEST_CASE(...)

void should_flush(void) { spool_flush(); } // CHECK-WARNING: no-assertion
void specFlushes(void) { spool_flush(); } // CHECK-WARNING: no-assertion
static void should_be_private(void) { spool_flush(); }
int should_retry(void) { return 0; }
void test_takes_an_argument(int job) { spool_pages(job); }

TEST_CASE(1)
TEST_CASE(2)
void test_is_given_an_argument(int job) { spool_pages(job); } // CHECK-WARNING: no-assertion

void test_passes_early(void) {
  if (!spool_online())
    TEST_PASS(); // CHECK-WARNING: unasserted-path
  TEST_ASSERT_NOT_NULL(spool_first());
}

void test_passes_late(void) {
  TEST_ASSERT_NOT_NULL(spool_first());
  if (!spool_online())
    TEST_PASS();
  TEST_ASSERT_EQUAL(1, spool_length());
}

void test_passes_at_once(void) { // CHECK-WARNING: no-assertion
  TEST_PASS();
  TEST_ASSERT_NOT_NULL(spool_first());
}
