// No test inherits a state that each sets for itself, or that a runner puts back.
// RUN: %check vacuity-unrestored-state

//--- src/spool.h
int spool_size(void);

//--- test/every.c
#include "spool.h"
#include <assert.h>
#include <stdlib.h>

static void test_small(void) {
  setenv("SPOOL_LIMIT", "1", 1);
  setenv("SPOOL_DIR", "/a", 1); // CHECK-WEAKNESS: unrestored-state
  assert(spool_size() == 1);
}

static void test_unlimited(void) {
  unsetenv("SPOOL_LIMIT");
  assert(spool_size() == 9);
}

int main(void) {
  test_small();
  test_unlimited();
}

//--- test/runner.c
#include "spool.h"
#include <assert.h>
#include <stdlib.h>

static void test_small(void) {
  setenv("SPOOL_LIMIT", "1", 1);
  assert(spool_size() == 1);
}

static void test_unlimited(void) { assert(spool_size() == 9); }

static void tidy(void) { unsetenv("SPOOL_LIMIT"); }

int main(void) {
  test_small();
  tidy();
  test_unlimited();
}

//--- test/exits.c
#include "spool.h"
#include <assert.h>
#include <stdlib.h>

static void test_small(void) {
  setenv("SPOOL_LIMIT", "1", 1); // CHECK-WEAKNESS: unrestored-state
  assert(spool_size() == 1);
}

static void test_unlimited(void) { assert(spool_size() == 9); }

int main(void) {
  test_small();
  test_unlimited();
  exit(0);
}
