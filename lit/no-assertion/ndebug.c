// NDEBUG takes 'assert' away, and leaves the other ways to fail.
// RUN: %check 'vacuity-*' -- -DNDEBUG

//--- test/release.c
#include "spool.h"
#include <assert.h>
#include <stdlib.h>

static void check_empty(void) { assert(spool_length() == 0); }

void test_assert(void) { assert(spool_pages(1) == 2); } // CHECK-WARNING: no-assertion
void test_helper(void) { check_empty(); } // CHECK-WARNING: no-assertion
void test_static(void) { static_assert(sizeof(spool_status) == 4, "ABI"); }

void test_abort(void) {
  if (spool_pages(1) != 2)
    abort();
}

//--- test/keeps_asserts.c
#undef NDEBUG
#include "spool.h"
#include <assert.h>

void test_assert(void) { assert(spool_pages(1) == 2); }
