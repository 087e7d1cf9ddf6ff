// Criterion, with both of its sets of assertions.
// REQUIRES: criterion
// RUN: %check 'vacuity-*'

//--- test/classic.c
#include "spool.h"
#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <signal.h>
#include <stdlib.h>

static void require_drained(void) { cr_assert_eq(spool_length(), 0); }
static void tidy_up(void) { spool_flush(); }

Test(spool, forgets, .fini = tidy_up) { spool_flush(); } // CHECK-WARNING: no-assertion
Test(spool, tear_down_asserts, .fini = require_drained) { spool_flush(); }
Test(spool, dies, .signal = SIGABRT) { spool_flush(); }

TestSuite(drained, .fini = require_drained);
Test(drained, tear_down_asserts) { spool_flush(); }

ParameterizedTestParameters(spool, pages) {
  static int jobs[] = {1, 2};
  return cr_make_param_array(int, jobs, 2);
}
ParameterizedTest(int *job, spool, pages) { spool_pages(*job); } // CHECK-WARNING: no-assertion

Test(spool, tautologies) {
  const int pages = spool_pages(1);
  cr_assert_eq(pages, pages, "%d pages", pages); // CHECK-WARNING: tautology
  cr_expect_geq(spool_length(), 0); // CHECK-WARNING: tautology
  cr_assert(pages >= 0);
}

Test(spool, seeds_its_own_process) {
  srand(4);
  cr_assert_eq(spool_pick(), 4);
}

Test(spool, skips) {
  if (!spool_online())
    cr_skip_test("no printer is attached");
  if (spool_length())
    cr_skip_test(); // CHECK-WARNING: unexplained-skip
  cr_assert_null(spool_first());
}

Test(spool, off, .disabled = true) { spool_flush(); } // CHECK-WARNING: unexplained-skip

Test(spool, described, .disabled = true, .description = "jams the printer") { spool_flush(); }

TestSuite(later, .disabled = true); // CHECK-WARNING: unexplained-skip

Test(later, is_never_run) { spool_flush(); }

//--- test/criteria.c
#include "spool.h"
#include <criterion/criterion.h>
#include <criterion/new/assert.h>

Test(spool, starts_with_a_constant) { cr_assert(eq(int, 1, spool_pages(1))); }

Test(spool, tautologies) {
  const int pages = spool_pages(1);
  cr_assert(eq(int, pages, pages)); // CHECK-WARNING: tautology
  cr_assert(not(eq(int, pages, pages)));
  cr_assert(spool_length() >= 0); // CHECK-WARNING: tautology
}
