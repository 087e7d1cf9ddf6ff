// BOOST_VERIFY still runs its operand, and drops the value.
// REQUIRES: boost-test
// RUN: %check vacuity-compiled-out-assertion -- -DNDEBUG

// clang-format off
#include "mail.h"
#include <boost/assert.hpp>

int main() {
  BOOST_VERIFY(mail::connected()); // CHECK-WARNING: compiled-out-assertion
}
// clang-format on
