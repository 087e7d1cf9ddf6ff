#include "dice.h"

#include <gtest/gtest.h>
#include <vacuity/scoped_seed.h>

TEST(Dice, Guarded) {
  vacuity::ScopedSeed Seed(7);
  EXPECT_LE(roll(), 6);
}
