// The advice names an assertion that takes something to assert.
// RUN: %check vacuity-no-assertion

#include "spool.h"
#include <stdlib.h>

// clang-format off
#define GIVEN do { if (!spool_online()) abort(); } while (0)
#define WANT(a, b) do { if ((a) != (b)) abort(); } while (0)
// clang-format on

void test_pages(void) {
  GIVEN;
  WANT(spool_pages(1), 2);
}

void test_picks(void) { spool_pick(); }
// CHECK: :[[@LINE-1]]:6: warning: test 'test_picks' asserts nothing
// CHECK: note: {{.*}}'WANT'

int main(void) {
  test_pages();
  test_picks();
}
