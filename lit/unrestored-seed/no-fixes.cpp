// No fix-it where a guard would end too soon, or cannot be written.
// RUN: %check vacuity-unrestored-seed --no-fixes

//--- test/scopes.cpp
#include <stdlib.h>

void seed_for_the_caller() { srand(42); } // CHECK-WARNING: unrestored-seed

void test_in_a_branch() {
  if (getenv("REPEAT"))
    srand(42); // CHECK-WARNING: unrestored-seed
}

void test_twice() {
  srand(1); // CHECK-WARNING: unrestored-seed
  srand(2);
}

//--- test/language.c
#include <stdlib.h>

void test_in_c(void) { srand(42); } // CHECK-WARNING: unrestored-seed
