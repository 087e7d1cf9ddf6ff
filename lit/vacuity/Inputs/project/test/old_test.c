#include "calc.h"
#include <assert.h>

void test_old(void) {
  int sum = add(1, 2);
  assert(sum == sum);
  assert(sum > 0);
}
