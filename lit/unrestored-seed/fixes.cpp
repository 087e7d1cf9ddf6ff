// A test's one seed becomes a guard, and the header is included once.
// RUN: %check vacuity-unrestored-seed

#include <cstdlib>
// CHECK-FIXES: #include <cstdlib>
// CHECK-FIXES-NEXT: #include <vacuity/scoped_seed.h>
// CHECK-FIXES-NOT: #include

void test_literal() {
  srand(42); // CHECK-WARNING: unrestored-seed
  // CHECK-FIXES: {{^}}  vacuity::ScopedSeed seed_guard(42);
}

void test_computed() {
  std::srand(6 * 7); // CHECK-WARNING: unrestored-seed
  // CHECK-FIXES: {{^}}  vacuity::ScopedSeed seed_guard(6 * 7);
}
