#include "dice.h"

#include <gtest/gtest.h>

TEST(Dice, Leaky) {
  srand(7);
  EXPECT_LE(roll(), 6);
}
