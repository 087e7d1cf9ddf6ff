// The wording and the notes.
// RUN: %check vacuity-order-collapse --option vacuity-order-collapse.OrderedProducers=by_date

#include "mail.h"

#include <algorithm>
#include <cassert>

void test_preserves_order() {
  auto ids = mail::inbox();
  std::sort(ids.begin(), ids.end());
  assert(ids.front() == 1);
  // CHECK: :[[@LINE-1]]:3: warning: this assertion passes whatever order 'inbox' gives, since the test has reordered the result [vacuity-order-collapse]
  // CHECK-NEXT: :[[@LINE-5]]:6: note: the test's name promises an order
  // CHECK-NEXT: :[[@LINE-4]]:3: note: the order is lost here; assert on the result as it was returned
}

void test_oldest() {
  auto ids = mail::by_date();
  std::sort(ids.begin(), ids.end());
  assert(ids[0] == 1);
  // CHECK-NEXT: :[[@LINE-1]]:3: warning: this assertion passes whatever order 'by_date' gives, {{.*}} [vacuity-order-collapse]
  // CHECK-NEXT: :[[@LINE-4]]:14: note: 'by_date' is declared to promise an order
}
