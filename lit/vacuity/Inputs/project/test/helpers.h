#pragma once

#include "calc.h"
#include <assert.h>

static void expect_sum(int a, int b, int sum) { assert(add(a, b) == sum); }
