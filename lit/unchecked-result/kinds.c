// The option Kinds picks what is reported.
// RUN: %check vacuity-unchecked-result --option "vacuity-unchecked-result.Kinds=stored;comparison"

// clang-format off
#include "spool.h"
#include <assert.h>

void test_jobs(void) {
  assert(spool_submit("a") == SPOOL_OK);
  spool_submit("b");
  spool_pick() == 1; // CHECK-WARNING: unchecked-result
  assert(spool_online());
}
// clang-format on
