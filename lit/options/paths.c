// The options that say which files hold test code, and which to leave alone.
// RUN: %check 'vacuity-*' --option 'vacuity.TestFiles=^(checks|vendor)/' --option 'vacuity.ExcludeFiles=^vendor/'

//--- checks/queue.c
#include "../vendor/dice.h"
void test_nothing(void) {} // CHECK-WARNING: no-assertion

//--- src/checks/queue.c
#include <stdlib.h>
void start(unsigned seed) { srand(seed); }

//--- vendor/dice.h
#include <stdlib.h>
static inline void dice_reset(void) { srand(1); }

//--- vendor/dice.c
#include <stdlib.h>
void test_nothing(void) { srand(1); } // NOLINT(vacuity-no-such-check)
