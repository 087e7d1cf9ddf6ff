// A program with no framework may print its verdicts for a script to read.
// RUN: %check 'vacuity-*'

#include "spool.h"
#include <assert.h>
#include <stdio.h>

void test_asserts(void) { assert(spool_pages(1) == 2); }

void test_prints_a_verdict(void) {
  if (spool_pages(1) != 2)
    puts("FAIL: one page too many");
}

void test_prints_a_value(void) { printf("%d\n", spool_pages(1)); } // CHECK-WARNING: no-assertion

// What test code declares, it may also define in another file.
void spool_flush(void);
void test_redeclared(void) { spool_flush(); }
void test_subject(void) { spool_pick(); } // CHECK-WARNING: no-assertion
