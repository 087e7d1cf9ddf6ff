// The wording and the notes.
// RUN: %check 'vacuity-*'

#include <assert.h>

void test_stale(int n) {
  assert(n > 0); // NOLINT(vacuity-tautology): keeps the variable alive
  // CHECK: :[[@LINE-1]]:28: warning: this suppression hides nothing: 'vacuity-tautology' has nothing to report here [vacuity-stale-suppression]
  // CHECK-NEXT: note: remove it, or it will hide the next defect in this place
  assert(n > 1); // NOLINT(vacuity-unrestord-seeds): runs in its own process
  // CHECK-NEXT: :[[@LINE-1]]:28: warning: this suppression hides nothing: there is no check named 'vacuity-unrestord-seeds' [vacuity-stale-suppression]
  // CHECK-NEXT: note: did you mean 'vacuity-unrestored-seed'?
}
