// A program whose every assertion is removed is no test, and is reported.
// RUN: %check vacuity-compiled-out-assertion -- -DNDEBUG

// clang-format off
#include "spool.h"
#include <assert.h>

int main(void) {
  assert(spool_online()); // CHECK-WARNING: compiled-out-assertion
  return 0;
}
// clang-format on
