// Suppressions that hide nothing, and where one file cannot tell.
// RUN: %check 'vacuity-*,-vacuity-unrestored-seed'

//--- test/support.h
#include <assert.h>
static inline void check_positive(int n) {
  assert(n > 0); // NOLINT(vacuity-tautology): unsigned in other builds
}

//--- test/stale.c
#include "spool.h"
#include "support.h"

void test_stale(int n) {
  assert(n > 0); // NOLINT(vacuity-tautology): keeps the variable alive // CHECK-WARNING: stale-suppression
  assert(n > 1); // NOLINT(vacuity-tautology) // CHECK-WARNING: stale-suppression
  assert(n > 2); /* NOLINT(misc-other, vacuity-tautology): keeps the variable alive */ // CHECK-WARNING: stale-suppression
  // NOLINTNEXTLINE(vacuity-tautology): keeps the variable alive // CHECK-WARNING: stale-suppression
  assert(n > 3);
  // NOLINTBEGIN(vacuity-tautology): keeps the variable alive // CHECK-WARNING: stale-suppression
  assert(n > 4);
  // NOLINTEND(vacuity-tautology)
}

void test_in_use(int n) {
  assert(n == n); // NOLINT(vacuity-tautology): keeps the variable alive
  // NOLINTBEGIN(vacuity-tautology): keeps the variable alive
  assert(n > 0);
  assert(n == n);
  // NOLINTEND(vacuity-tautology)
  assert(n == n); // NOLINT(vacuity-tautology) // CHECK-ERROR: tautology
}

void test_half_in_use(int n) {
  assert(n == n); // NOLINT(vacuity-tautology, vacuity-unpinned-error): keeps the variable alive // CHECK-WARNING: stale-suppression
}

void test_on_the_wrong_line(int n) {
  // NOLINT(vacuity-tautology): keeps the variable alive // CHECK-WARNING: stale-suppression
  assert(n == n); // CHECK-WARNING: tautology
}

void test_no_such_check(int n) {
  assert(n > 0); // NOLINT(vacuity-tautologie): keeps the variable alive // CHECK-WARNING: stale-suppression
  assert(n == n); // NOLINT(vacuity-self-compare): keeps the variable alive // CHECK-WARNING: stale-suppression // CHECK-WARNING: tautology
}

void test_not_our_business(int n) {
  assert(n > 0); // NOLINT(vacuity-unrestored-seed): this check is turned off
  assert(n > 1); // NOLINT(misc-no-such-check)
  assert(n > 2); // NOLINT(vacuity-*)
  assert(spool_submit("NOLINT(vacuity-tautology)") == SPOOL_OK);
}

#define CHECK_POSITIVE(n) assert(n > 0) // NOLINT(vacuity-tautology): unsigned in other builds
// NOLINTNEXTLINE(vacuity-tautology): unsigned in other builds
#define CHECK_NATURAL(n) assert(n >= 0)

void test_cannot_tell(int n) {
  check_positive(n);
  CHECK_POSITIVE(n);
#ifdef _WIN32
  assert(n == n); // NOLINT(vacuity-tautology): keeps the variable alive
#endif
  // NOLINTBEGIN(vacuity-tautology): keeps the variable alive
#ifdef _WIN32
  assert(n == n);
#endif
  // NOLINTEND(vacuity-tautology)
}

void walk_through_queue(void);

void test_unknown(void) { // NOLINT(vacuity-no-assertion): only looks for crashes
  walk_through_queue();
}

void test_known(void) { // NOLINT(vacuity-no-assertion): only looks for crashes // CHECK-WARNING: stale-suppression
  assert(spool_online());
}
