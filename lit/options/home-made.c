// The options that describe a home-made framework.
// RUN: %check 'vacuity-*' --option 'vacuity.TestMacros=CASE; SLOW_CASE' \
// RUN:   --option 'vacuity.TestFunctions=verify_queue;verify_pages' \
// RUN:   --option 'vacuity.AssertionMacros=WANT;;WANT_SAME' --option vacuity.AssertionFunctions=record_result

//--- src/harness.h
#include <stdio.h>
static inline void record(int holds) { printf("%d\n", holds); }
static inline void record_result(int holds) { record(holds); }
static inline void record_remark(int holds) { record(holds); }
#define CASE(name) void case_##name(void)
#define SLOW_CASE(name) void slow_case_##name(void)
#define STEP(name) void step_##name(void)
#define WANT(condition) record(condition)
#define WANT_SAME(left, right) record((left) == (right))
#define REMARK(condition) record(condition)

//--- src/selfcheck.c
#include "harness.h"
#include "spool.h"

#include <stdlib.h>

CASE(by_macro) { WANT(spool_online()); }
CASE(by_second_macro) { WANT_SAME(spool_pages(1), 2); }
CASE(by_function) { record_result(spool_online()); }
CASE(by_other_macro) { REMARK(spool_online()); } // CHECK-CLI-WARNING: no-assertion
SLOW_CASE(by_other_function) { record_remark(spool_online()); } // CHECK-CLI-WARNING: no-assertion
STEP(not_a_test) { spool_flush(); }

void verify_queue(void) { spool_flush(); } // CHECK-WARNING: no-assertion
void verify_pages(void) { WANT(spool_pages(1) == 2); }
void verify_nothing(void) { spool_flush(); }

CASE(other_checks_apply) {
  srand(spool_pick()); // CHECK-WARNING: unrestored-seed
  if (!spool_online())
    return; // CHECK-WARNING: unasserted-path
  WANT(spool_length() == 0);
}
