// The checks that apply to C, on Unity. Its header is vendored, as it usually is.
// RUN: %check 'vacuity-*' -- -Iunity

//--- test/queue.c
#include "spool.h"
#include "unity.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static char table[128];

void setUp(void) { TEST_ASSERT_TRUE(spool_online()); }
void tearDown(void) { spool_flush(); }

static void every_assertion_is_fatal(void) {
  char *before = initstate(3, table, sizeof table); // CHECK-WARNING: unrestored-seed
  TEST_ASSERT_EQUAL_INT(4, spool_pick());
  setstate(before);
}

static void restores_first(void) {
  char *before = initstate(3, table, sizeof table);
  const int picked = spool_pick();
  setstate(before);
  TEST_ASSERT_EQUAL_INT(4, picked);
}

static void errors(void) {
  TEST_ASSERT_NOT_EQUAL(SPOOL_OK, spool_submit("a")); // CHECK-WARNING: unpinned-error
  TEST_ASSERT_TRUE(spool_submit("b") != SPOOL_OK); // CHECK-WARNING: unpinned-error
  TEST_ASSERT_EQUAL(SPOOL_FULL, spool_submit("c"));
  TEST_ASSERT_EQUAL_INT(-1, unlink("/no/such/file"));
  TEST_ASSERT_EQUAL_INT(ENOENT, errno);
}

int by_number(const void *left, const void *right) { return *(const int *)left - *(const int *)right; }

static void list_preserves_order(void) {
  int jobs[2], wanted[2] = {1, 2};
  spool_list(jobs, 2);
  qsort(jobs, 2, sizeof *jobs, by_number);
  TEST_ASSERT_EQUAL_INT_ARRAY(wanted, jobs, 2); // CHECK-WARNING: order-collapse
}

static void only_a_message(void) { TEST_MESSAGE("flushing"); } // CHECK-WARNING: no-assertion

static void bare_pass(void) { // CHECK-WARNING: no-assertion
  spool_flush();
  TEST_PASS();
}

static void check_job(int job) { TEST_ASSERT(job > 0); }
static void through_a_callback(void) { spool_each(check_job); }

static void returns_early(void) {
  if (!spool_online())
    return; // CHECK-WARNING: unasserted-path
  TEST_ASSERT_EQUAL(0, spool_length());
}

static void loops(void) {
  for (struct spool_job *job = spool_first(); job; job = job->next) // CHECK-WARNING: unasserted-path
    TEST_ASSERT_TRUE(job->pages > 0);
}

static void tautologies(void) {
  const int pages = spool_pages(1);
  char name[8] = "";
  TEST_ASSERT_EQUAL_INT_MESSAGE(pages, pages, "pages"); // CHECK-WARNING: tautology
  TEST_ASSERT_EQUAL_STRING(name, name); // CHECK-WARNING: tautology
  TEST_ASSERT_NOT_NULL(name); // CHECK-WARNING: tautology
  TEST_ASSERT_GREATER_OR_EQUAL_UINT(0, spool_length()); // CHECK-WARNING: tautology
  TEST_ASSERT_LESS_OR_EQUAL_UINT(0, spool_length());
  TEST_ASSERT_TRUE_MESSAGE(spool_online(), "must be online");
  TEST_ASSERT_EQUAL(2, pages); // NOLINT(vacuity-tautology): keeps the variable alive // CHECK-WARNING: stale-suppression
}

static void ignored(void) { TEST_IGNORE(); } // CHECK-WARNING: unexplained-skip

static void ignored_with_a_reason(void) {
  if (!spool_online()) {
    TEST_IGNORE_MESSAGE("needs a printer");
    return;
  }
  TEST_ASSERT_FALSE(spool_length());
}

int main(void) {
  srand(1);
  UNITY_BEGIN();
  RUN_TEST(every_assertion_is_fatal);
  RUN_TEST(restores_first);
  RUN_TEST(errors);
  RUN_TEST(list_preserves_order);
  RUN_TEST(only_a_message);
  RUN_TEST(bare_pass);
  RUN_TEST(through_a_callback);
  RUN_TEST(returns_early);
  RUN_TEST(loops);
  RUN_TEST(tautologies);
  RUN_TEST(ignored);
  RUN_TEST(ignored_with_a_reason);
  return UNITY_END();
}

//--- test/generated_runner.c
// A generated runner, in another file, calls each function whose name starts with "test".
#include "spool.h"
#include "unity.h"

void test_nothing(void) { spool_flush(); } // CHECK-WARNING: no-assertion
void test_something(void) { TEST_ASSERT_TRUE(spool_online()); }

//--- test/paired.c
#include "spool.h"
#include "unity.h"

#include <stdlib.h>

static char table[128], *before;

void setUp(void) { before = initstate(3, table, sizeof table); }

void tearDown(void) {
  setstate(before);
  TEST_ASSERT_EQUAL(0, spool_length());
}

void test_tear_down_restores_and_asserts(void) {
  srand(4);
  spool_flush();
}
