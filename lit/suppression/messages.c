// The error keeps the finding's place and words, and a note says how to state a reason.
// The note has no place, since clang-tidy would hide one on a suppressed line.
// RUN: %check vacuity-tautology

#include <assert.h>

void test_hidden(int n) {
  assert(n == n); // NOLINT(vacuity-tautology)
  // CHECK: :[[@LINE-1]]:3: error: 'assert' cannot fail: it compares 'n' with itself [vacuity-tautology]
  // CHECK: note: this suppression states no reason; write '// NOLINT(vacuity-tautology): <why, in 3 words or more>'
  assert(n == n); // NOLINT(*)
  // CHECK: :[[@LINE-1]]:3: error: {{.*}} [vacuity-tautology]
  // CHECK: note: this suppression does not name the check; write
  assert("NOLINT");
  // CHECK: :[[@LINE-1]]:3: error: {{.*}} [vacuity-tautology]
  // CHECK: note: this suppression is not in a comment; write
}
