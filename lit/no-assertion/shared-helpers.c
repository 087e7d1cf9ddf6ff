// What a header offers to each program's main is a helper, whatever its name.
// RUN: %check vacuity-no-assertion

//--- test/shared-helpers.c
#include "support.h"
#include <assert.h>

static void test_sends(const char *to) { spool_submit(to); } // CHECK-WARNING: no-assertion

int main(void) {
  char address[32];
  test_address(address, 25);
  test_sends(address);
  assert(spool_submit(address) == SPOOL_OK);
  return 0;
}

//--- test/support.h
#include "spool.h"
#include <stdio.h>
static void test_address(char *out, int port) { sprintf(out, "host:%d", port); }
