#include "helpers.h"

void test_direct(void) {
  int sum = add(1, 2);
  assert(sum == 3);
}

void test_indirect(void) { expect_sum(2, 2, 4); }
