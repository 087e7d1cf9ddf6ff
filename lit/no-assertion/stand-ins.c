// A stand-in that asserts can fail any test that makes a call.
// RUN: %check vacuity-no-assertion

#include <assert.h>

int dial(void);
int __wrap_connect(int port) {
  assert(port > 0);
  return 0;
}

void test_may_reach_it(void) { dial(); }

void test_returns_first(void) { // CHECK-WARNING: no-assertion
  return;
  dial();
}
