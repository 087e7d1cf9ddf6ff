// The checks that apply to C, on cmocka.
// REQUIRES: cmocka
// RUN: %check 'vacuity-*,-vacuity-unused-input'

#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include "spool.h"
#include <cmocka.h>

static char table[128], *saved;

static void every_assertion_is_fatal(void **state) {
  char *before = initstate(3, table, sizeof table); // CHECK-WARNING: unrestored-seed
  assert_int_equal(spool_pick(), 4);
  setstate(before);
}

static int swap_state(void **state) {
  saved = initstate(3, table, sizeof table);
  return 0;
}

static int restore_state(void **state) {
  setstate(saved);
  return 0;
}

static void tear_down_restores(void **state) {
  srand(4);
  assert_int_equal(spool_pick(), 4);
}

static void errors(void **state) {
  assert_int_not_equal(SPOOL_OK, spool_submit("a")); // CHECK-WARNING: unpinned-error
  assert_false(spool_submit("b") == SPOOL_OK); // CHECK-WARNING: unpinned-error
  assert_int_equal(unlink("/no/such/file"), -1); // CHECK-WARNING: unpinned-error
  assert_int_equal(rmdir("/no/such/folder"), -1);
  assert_int_equal(errno, ENOENT);
  assert_return_code(close(0), errno);
}

static int by_number(const void *left, const void *right) { return *(const int *)left - *(const int *)right; }

static void lists_in_insertion_order(void **state) {
  int jobs[2], wanted[2] = {1, 2};
  spool_list(jobs, 2);
  qsort(jobs, 2, sizeof *jobs, by_number);
  assert_memory_equal(jobs, wanted, sizeof jobs); // CHECK-WARNING: order-collapse
}

static int require_online(void **state) {
  assert_true(spool_online());
  return 0;
}

static int require_drained(void **state) {
  assert_int_equal(spool_length(), 0);
  return 0;
}

static void only_prints(void **state) { print_message("%zu\n", spool_length()); } // CHECK-WARNING: no-assertion
static void set_up_proves_nothing(void **state) { spool_flush(); } // CHECK-WARNING: no-assertion
static void tear_down_does(void **state) { spool_flush(); }
static void expects_an_assert(void **state) { expect_assert_failure(spool_flush()); }
static void test_helper_that_is_not_registered(void) { spool_flush(); }

static void expects_a_call(void **state) {
  expect_function_call(printer_reset);
  spool_flush();
}

static void expects_an_argument(void **state) {
  expect_value(printer_feed, pages, 2);
  spool_flush();
}

static void queued_values_must_be_used(void **state) {
  will_return(printer_ready, 1);
  spool_flush();
}

static void fails_by_hand(void **state) {
  if (spool_length())
    fail_msg("%zu jobs left", spool_length());
}

static void returns_early(void **state) {
  if (*state == NULL)
    return; // CHECK-WARNING: unasserted-path
  assert_non_null(spool_first());
}

static void loops(void **state) {
  int jobs[8];
  const size_t count = spool_list(jobs, 8);
  for (size_t i = 0; i < count; ++i) // CHECK-WARNING: unasserted-path
    assert_in_range(jobs[i], 1, 99);
}

static void tautologies(void **state) {
  const int pages = spool_pages(1);
  char name[8] = "";
  assert_int_equal(pages, pages); // CHECK-WARNING: tautology
  assert_string_equal(name, name); // CHECK-WARNING: tautology
  assert_non_null(name); // CHECK-WARNING: tautology
  assert_true(spool_length() >= 0); // CHECK-WARNING: tautology
  assert_true(pages >= 0);
  assert_int_equal(pages, 2); // NOLINT(vacuity-tautology): keeps the variable alive // CHECK-WARNING: stale-suppression
}

static void skipped(void **state) { skip(); } // CHECK-WARNING: unexplained-skip

static void skipped_with_a_reason(void **state) {
  if (!spool_online()) {
    /* The build farm has no printer. */
    skip();
    return;
  }
  assert_null(spool_first());
}

static void skipped_after_printing_why(void **state) {
  print_message("the build farm has no printer\n");
  skip();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_assertion_is_fatal),
      cmocka_unit_test_setup_teardown(tear_down_restores, swap_state, restore_state),
      cmocka_unit_test(errors),
      cmocka_unit_test(lists_in_insertion_order),
      cmocka_unit_test_prestate(only_prints, NULL),
      cmocka_unit_test_setup(set_up_proves_nothing, require_online),
      cmocka_unit_test_teardown(tear_down_does, require_drained),
      cmocka_unit_test(expects_an_assert),
      cmocka_unit_test(expects_a_call),
      cmocka_unit_test(expects_an_argument),
      cmocka_unit_test(queued_values_must_be_used),
      cmocka_unit_test(fails_by_hand),
      cmocka_unit_test(returns_early),
      cmocka_unit_test(loops),
      cmocka_unit_test(tautologies),
      cmocka_unit_test(skipped),
      cmocka_unit_test(skipped_with_a_reason),
      cmocka_unit_test(skipped_after_printing_why),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
