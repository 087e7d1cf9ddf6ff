// No other way of hiding a finding works, and no check can be turned off to allow one.
// RUN: %check vacuity-tautology

//--- test/bare.c
#include <assert.h>
void test_bare(int n) {
  assert(n == n); // NOLINT // CHECK-ERROR: tautology
}

//--- test/whole_file.c
// NOLINTBEGIN
#include <assert.h>
void test_whole_file(int n) {
  assert(n == n); // CHECK-ERROR: tautology
}
// NOLINTEND

//--- test/helpers.h
#include <assert.h>
static inline void check_in_header(int n) {
  assert(n == n); // NOLINT(vacuity-tautology): keeps the variable alive
  assert(n <= n); // NOLINT // CHECK-ERROR: tautology
}

//--- test/pragma.h
#include <assert.h>
#pragma clang system_header
static inline void check_behind_pragma(int n) {
  assert(n == n); // CHECK-ERROR: tautology
}

//--- test/headers.c
#include "helpers.h"
#include "pragma.h"
void test_headers(int n) {
  check_in_header(n);
  check_behind_pragma(n);
}

//--- test/line_marker.c
#include <assert.h>
# 1 "/usr/include/elsewhere.h" 3
void test_line_marker(int n) {
  assert(n == n); // CHECK-ERROR: tautology
}
