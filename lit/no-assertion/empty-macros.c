// An empty macro excuses a test only if it may assert in another configuration.
// RUN: %check vacuity-no-assertion

#include "spool.h"
#include <assert.h>
#include <stdio.h>

#define TRACE(text)
#define TEST_LOG(text)
#define NOTHING
#define DEBUG_CHECK(condition)
#ifdef SLOW
#define VALIDATE(condition) assert(condition)
#define WHEN_SLOW(code) code
#define SHOW(check) printf("%d", check)
#else
#define VALIDATE(condition)
#define WHEN_SLOW(code)
#define SHOW(check)
#endif

// clang-format off
void test_traces(void) { TRACE("check :)"); spool_pick(); } // CHECK-WARNING: no-assertion
void test_logs(void) { spool_pick(); TEST_LOG("picked"); } // CHECK-WARNING: no-assertion
void test_bare(void) { if (spool_pick()) NOTHING; } // CHECK-WARNING: no-assertion
void test_shows(void) { spool_pick(); SHOW(spool_length()); } // CHECK-WARNING: no-assertion
void test_wraps_a_call(void) { WHEN_SLOW(spool_pick()); } // CHECK-WARNING: no-assertion

void test_by_its_name(void) { DEBUG_CHECK(spool_pick()); }
void test_by_its_other_definition(void) { spool_pick(); VALIDATE(spool_length() == 0); }
void test_by_its_argument(void) { WHEN_SLOW(assert(spool_pick())); }
// clang-format on
