// A header's own helper is judged in the files that use it.
// RUN: %check vacuity-unrestored-seed

//--- test/helpers.h
#include <stdlib.h>
static inline void seed_for_main(void) { srand(1); }
static inline void seed_for_a_test(void) { srand(2); } // CHECK-CLI-WARNING: unrestored-seed

//--- test/headers.c
#include "helpers.h"
void test_rolls(void) { seed_for_a_test(); }

//--- test/main.c
#include "helpers.h"
int main(void) { seed_for_main(); }
