// A flag for failure that no path sets.
// RUN: %check vacuity-untouched-value

#include "spool.h"
#include <stdio.h>

int test_starts_as_passed(void) {
  int failed = 0;
  if (!spool_online()) {
    puts("FAIL: offline");
    goto done;
  }
  failed = 0;
done:
  return failed; // CHECK-WARNING: untouched-value
}

int test_starts_as_failed(void) {
  int failed = 1;
  if (!spool_online()) {
    puts("FAIL: offline");
    goto done;
  }
  failed = 0;
done:
  return failed;
}
