// Comparisons, statuses and verdicts that stand as statements.
// RUN: %check vacuity-unchecked-result

// clang-format off
//--- src/jobs.h
int job_equal(const char *a, const char *b);
int job_set_order(const char *a, const char *b);
int job_open(int), job_touch(int), job_count(int), job_close(int);

//--- test/dropped.c
#include "jobs.h"
#include "spool.h"
#include <assert.h>
#include <stdio.h>
#include <string.h>

#define WANT(c) do { if (!(c)) { puts("FAIL"); return 1; } } while (0)

void test_comparisons(const char *name) {
  spool_pick() == 1; // CHECK-WARNING: unchecked-result
  strcmp(name, "a"); // CHECK-WARNING: unchecked-result
  job_equal(name, "a"); // CHECK-WARNING: unchecked-result
  (void)job_equal(name, "b");
  job_set_order(name, "a");
  assert(spool_online());
}

void test_is_meant_to_abort(void) {
  job_equal(NULL, NULL);
  assert(!"goes on");
}

void test_statuses(void) {
  assert(job_open(1) == 0);
  assert(job_touch(1) == 0);
  assert(job_count(1) == 7);
  assert(job_close(1) == 0);
  job_open(2); // CHECK-WARNING: unchecked-result
  (void)job_open(3);
  job_touch(2);
  job_touch(3);
  job_count(2);
  job_close(2);
  assert(spool_submit("a") == SPOOL_OK);
  spool_submit("b");
}

void test_is_left_to_untouched_value(void) {
  int rc = 0;
  assert(job_open(4) == 0);
  job_open(5);
  assert(rc == 0);
}

static int failures, calls;
void test_counts(void) {
  ++calls;
  if (!spool_online())
    ++failures; // CHECK-WARNING: unchecked-result
}

static int is_idle(void) { WANT(spool_length() == 0); return 0; }

int test_verdicts(void) {
  is_idle(); // CHECK-WARNING: unchecked-result
  WANT(is_idle() == 0);
  return 0;
}
// clang-format on
