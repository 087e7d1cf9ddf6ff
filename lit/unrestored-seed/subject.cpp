// Outside test code, only a constant seed is a finding.
// RUN: %check 'vacuity-*'

//--- src/shuffle.cpp
#include <stdlib.h>
#include <time.h>

constexpr unsigned DefaultSeed = 77;
#define FIXED_SEED 78

void literal() { srand(42); } // CHECK-WARNING: unrestored-seed
void named() { srandom(DefaultSeed); } // CHECK-WARNING: unrestored-seed
void from_a_macro() { srand48(FIXED_SEED); } // CHECK-WARNING: unrestored-seed

void from_the_clock() { srand(time(nullptr)); }
void from_the_caller(unsigned seed) { srand(seed); }
void from_the_environment() { srand(atoi(getenv("SEED"))); }

int restored() {
  char table[64];
  char *before = initstate(42, table, sizeof table);
  const int drawn = rand();
  setstate(before);
  return drawn;
}

int main() { srand(42); }

//--- src/latest/contest.c
/* Neither name is a test's path. */
#include <stdlib.h>
void start(unsigned seed) { srand(seed); }

//--- src/shuffle_test.c
#include <stdlib.h>
void start(unsigned seed) { srand(seed); } // CHECK-WARNING: unrestored-seed

//--- src/test_shuffle.c
#include <stdlib.h>
void start(unsigned seed) { srand(seed); } // CHECK-WARNING: unrestored-seed

//--- src/ShuffleTest.cpp
#include <stdlib.h>
void start(unsigned seed) { srand(seed); } // CHECK-WARNING: unrestored-seed

//--- lib/tests/support.c
#include <stdlib.h>
void start(unsigned seed) { srand(seed); } // CHECK-WARNING: unrestored-seed
