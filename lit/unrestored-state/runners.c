// A program's own runner may keep one test's state from the next.
// RUN: %check vacuity-unrestored-state,vacuity-unrestored-seed

//--- src/spool.h
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
int spool_size(void);

//--- test/forks.c
#include "spool.h"
static void test_small(void) {
  setenv("SPOOL_LIMIT", "1", 1);
  assert(spool_size() == 1);
}
static void test_unlimited(void) { assert(spool_size() == 9); }

static void run(void (*test)(void)) {
  if (fork() == 0) {
    test();
    exit(0);
  }
  wait(NULL);
}

int main(void) {
  run(test_small);
  run(test_unlimited);
}

//--- test/lambdas.cpp
#include "spool.h"
static void test_small() {
  setenv("SPOOL_LIMIT", "1", 1);
  assert(spool_size() == 1);
}
static void test_unlimited() { assert(spool_size() == 9); }

template<class Test> void run(Test test) {
  if (fork() == 0) {
    test();
    exit(0);
  }
  wait(nullptr);
}

int main() {
  run([] { test_small(); });
  run([] { test_unlimited(); });
}

//--- test/only_a_test_forks.c
#include "spool.h"
static void test_small(void) {
  setenv("SPOOL_LIMIT", "1", 1); // CHECK-WEAKNESS: unrestored-state
  assert(spool_size() == 1);
}
static void test_unlimited(void) {
  if (fork() == 0)
    exit(0);
  assert(spool_size() == 9);
}

static void run(void (*test)(void)) { test(); }

int main(void) {
  run(test_small);
  run(test_unlimited);
}

//--- test/table.c
#include "spool.h"
static void test_small(void) {
  setenv("SPOOL_LIMIT", "1", 1);
  setenv("SPOOL_DIR", "/a", 1); // CHECK-WEAKNESS: unrestored-state
  assert(spool_size() == 1);
}
static void test_unlimited(void) { assert(spool_size() == 9); }

static void (*const tests[])(void) = {test_small, test_unlimited};

int main(void) {
  for (int i = 0; i < 2; ++i) {
    tests[i]();
    unsetenv("SPOOL_LIMIT");
  }
}

//--- test/groups.c
#include "spool.h"
static void test_shuffled(void) {
  srandom(7);
  srand48(7); // CHECK-WEAKNESS: unrestored-seed
  assert(spool_size() == 1);
}
static void test_unlimited(void) { assert(spool_size() == 9); }

static void group(void) { test_shuffled(); }

int main(void) {
  char buffer[128];
  char *old = initstate(1, buffer, sizeof buffer);
  group();
  setstate(old);
  test_unlimited();
}

//--- test/chosen.c
#include "spool.h"
static void test_small(void) {
  setenv("SPOOL_LIMIT", "1", 1);
  assert(spool_size() == 1);
}
static void test_moved(void) {
  setenv("SPOOL_DIR", "/a", 1); // CHECK-WEAKNESS: unrestored-state
  assert(spool_size() == 0);
}
static void test_unlimited(void) { assert(spool_size() == 9); }

int main(int argc, char **argv) {
  test_moved();
  if (argc > 1 && strcmp(argv[1], "small") == 0)
    test_small();
  else
    test_unlimited();
}
