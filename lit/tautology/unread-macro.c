// A condition that is given to an assertion whose meaning is in another file.
// RUN: %check vacuity-tautology

#include "spool.h"

void record(int passed, const char *text, int line);
#define MY_ASSERT(condition) record((condition), #condition, __LINE__)

void test_lengths(void) {
  struct {
    int length;
  } before = {spool_pick()}, after = {spool_pick()};
  MY_ASSERT(after.length == before.length + 1);
  MY_ASSERT(after.length == after.length); // CHECK-WARNING: tautology
  MY_ASSERT(after.length == 2 || 3); // CHECK-WARNING: tautology
  MY_ASSERT(after.length = before.length + 1); // CHECK-WARNING: tautology
  MY_ASSERT(before.length | 1);
  MY_ASSERT(0);
  MY_ASSERT(1);
}
