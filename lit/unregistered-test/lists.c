// Tests that are missing from the list of their siblings.
// RUN: %check vacuity-unregistered-test

// clang-format off
#include "spool.h"
#include <assert.h>

#define RUN(name) test_##name()

static void is_online(void) { assert(spool_online()); }
static void test_listed(void) { is_online(); }
static void test_forgotten(void) { assert(spool_length() == 0); } // CHECK-WARNING: unregistered-test
void test_exported(void) { assert(spool_length() == 0); } // CHECK-WARNING: unregistered-test
static void test_on_windows(void) { assert(spool_length() == 0); }
static void test_pasted(void) { assert(spool_length() == 0); }
__attribute__((unused)) static void test_kept(void) { assert(spool_length() == 0); }

int main(void) {
  test_listed();
#ifdef _WIN32
  test_on_windows();
  RUN(pasted);
#endif
}
// clang-format on
