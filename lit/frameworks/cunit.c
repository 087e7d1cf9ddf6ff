// CUnit.
// REQUIRES: cunit
// RUN: %check 'vacuity-*,-vacuity-unused-input'

//--- test/calls.c
#include "spool.h"
#include <CUnit/Basic.h>

static void forgets(void) { spool_flush(); } // CHECK-WARNING: no-assertion
static void in_a_macro(void) { spool_flush(); } // CHECK-WARNING: no-assertion
static void in_a_table(void) { spool_flush(); } // CHECK-WARNING: no-assertion
static void test_helper_that_is_not_registered(void) { spool_flush(); }

static void says_why_it_passes(void) {
  spool_flush();
  CU_PASS("it did not crash");
}

static void tautologies(void) {
  const int pages = spool_pages(1);
  CU_ASSERT_EQUAL(pages, pages); // CHECK-WARNING: tautology
  CU_ASSERT_FATAL(spool_length() >= 0); // CHECK-WARNING: tautology
  CU_ASSERT_NOT_EQUAL(spool_submit("a"), SPOOL_OK); // CHECK-WARNING: unpinned-error
  CU_ASSERT_FALSE(pages < 0);
}

static void returns_early(void) {
  if (!spool_online())
    return; // CHECK-WARNING: unasserted-path
  CU_ASSERT_PTR_NOT_NULL(spool_first());
}

CU_TestInfo tests[] = {{"table", in_a_table}, {"pass", says_why_it_passes}, CU_TEST_INFO_NULL};

int add_tests(CU_pSuite suite) {
  CU_ADD_TEST(suite, in_a_macro);
  return !CU_add_test(suite, "forgets", forgets) || !CU_add_test(suite, "tautologies", (CU_TestFunc)tautologies) ||
         !CU_add_test(suite, "returns", &returns_early);
}

//--- test/fixture.c
#include "spool.h"
#include <CUnit/Basic.h>

static void require_drained(void) { CU_ASSERT_EQUAL(spool_length(), 0); }
static void tear_down_asserts(void) { spool_flush(); }

static CU_TestInfo tests[] = {{"flush", tear_down_asserts}, CU_TEST_INFO_NULL};
CU_SuiteInfo suites[] = {{"spool", NULL, NULL, NULL, require_drained, tests}, CU_SUITE_INFO_NULL};
