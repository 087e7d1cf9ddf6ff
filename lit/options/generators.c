// The options that describe a project's own generator.
// RUN: %check 'vacuity-*' --option 'vacuity.SeedFunctions=dice_seed*' --option vacuity.RestoreFunctions=dice_restore

//--- src/dice.h
void dice_seed(unsigned seed);
void dice_seed_wide(unsigned long seed);
void dice_shake(unsigned seed);
int dice_roll(void);
void *dice_save(void);
void dice_restore(void *state);

//--- test/dice.c
#include "dice.h"
#include <assert.h>

void test_leaks(void) {
  dice_seed(7); // CHECK-WARNING: unrestored-seed
  assert(dice_roll() == 3);
}

void test_leaks_too(void) {
  dice_seed_wide(7); // CHECK-WARNING: unrestored-seed
  assert(dice_roll() == 3);
}

void test_not_configured(void) {
  dice_shake(7);
  assert(dice_roll() == 3);
}

void test_restores(void) {
  void *before = dice_save();
  dice_seed(7);
  assert(dice_roll() == 3);
  dice_restore(before);
}
