// The standard library's accessors only read, also those that are not const.
// UNSUPPORTED: llvm-14, llvm-18
// RUN: %check vacuity-unpinned-error -- -std=gnu++23

//--- src/count.h
#include <expected>
enum class Trouble { Busy,
                     Gone };
std::expected<int, Trouble> count();

//--- test/expected.cpp
#include "count.h"
#include <cassert>

void test_pins() {
  auto counted = count();
  assert(!counted);
  assert(counted.error() == Trouble::Busy);
}

void test_does_not() {
  auto counted = count();
  assert(!counted); // CHECK-WARNING: unpinned-error
}
