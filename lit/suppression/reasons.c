// A suppression works if it names the check in full and states a reason.
// RUN: %check 'vacuity-*'

#include "spool.h"
#include <assert.h>

void test_forms(int n) {
  assert(n == n); // CHECK-WARNING: tautology
  assert(n == n); // NOLINT(vacuity-tautology): keeps the variable alive
  assert(n == n); // NOLINT(vacuity-tautology) -- keeps the variable alive
  assert(n == n); // NOLINT(vacuity-tautology) keeps the variable alive
  assert(n == n); //NOLINT(vacuity-tautology):keeps the variable alive
  assert(n == n); /* NOLINT(vacuity-tautology): keeps the variable alive */
  /* NOLINT(vacuity-tautology): keeps the variable alive */ assert(n == n);
  assert(n == n); // NOLINT( vacuity-tautology ): keeps the variable alive
  assert(n == n); // NOLINT(misc-redundant-expression,vacuity-tautology): keeps the variable alive
  assert(n == n); // Deliberate. NOLINT(vacuity-tautology): keeps the variable alive
  // NOLINTNEXTLINE(vacuity-tautology): keeps the variable alive
  assert(n == n);
  assert(n == n); // CHECK-WARNING: tautology
  // NOLINTBEGIN(vacuity-tautology): keeps the variable alive
  assert(n == n);
  assert(n <= n);
  // NOLINTEND(vacuity-tautology)
  assert(n == n); // CHECK-WARNING: tautology
}

void test_reasons(int n) {
  assert(n == n); // NOLINT(vacuity-tautology): silences unused warnings
  assert(n == n); // NOLINT(vacuity-tautology): #418
  assert(n == n); // NOLINT(vacuity-tautology): SPOOL-418
  assert(n == n); // NOLINT(vacuity-tautology): TODO(SPOOL-418)
  assert(n == n); // NOLINT(vacuity-tautology): https://example.org/spool/418
  assert(n == n); // NOLINT(vacuity-tautology): false positive, the macro reads a register
  assert(n == n); // NOLINT(vacuity-tautology): hält die Variable am Leben
  assert(n == n); // NOLINT(vacuity-tautology): сохраняет переменную в отладчике
  assert(n == n); // NOLINT(vacuity-tautology): 为了在调试器中保留这个变量
  assert(n == n); // NOLINT(vacuity-tautology): เก็บตัวแปรไว้สำหรับดีบักเกอร์
  assert(n == n); // NOLINT(vacuity-tautology): 디버거에서 변수를 유지하기 위해
}

void test_no_reasons(int n) {
  assert(n == n); // NOLINT(vacuity-tautology) // CHECK-ERROR: tautology
  assert(n == n); // NOLINT(vacuity-tautology): // CHECK-ERROR: tautology
  assert(n == n); // NOLINT(vacuity-tautology): deliberate // CHECK-ERROR: tautology
  assert(n == n); // NOLINT(vacuity-tautology): keeps variable // CHECK-ERROR: tautology
  assert(n == n); // NOLINT(vacuity-tautology): TODO fix later // CHECK-ERROR: tautology
  assert(n == n); // NOLINT(vacuity-tautology): todo Todo TODO // CHECK-ERROR: tautology
  assert(n == n); // NOLINT(vacuity-tautology): False positive, fix later. // CHECK-ERROR: tautology
  assert(n == n); // NOLINT(vacuity-tautology): vacuity-tautology false positive // CHECK-ERROR: tautology
  assert(n == n); // NOLINT(vacuity-tautology): - - - ... !!! // CHECK-ERROR: tautology
  assert(n == n); // NOLINT(vacuity-tautology): не знаю // CHECK-ERROR: tautology
  assert(n == n); // keeps the variable alive NOLINT(vacuity-tautology) // CHECK-ERROR: tautology
  /* NOLINT(vacuity-tautology) */ assert(n == n); // CHECK-ERROR: tautology
  // NOLINTNEXTLINE(vacuity-tautology)
  assert(n == n); // CHECK-ERROR: tautology
  // The reason is not on the line of the directive.
  // NOLINTBEGIN(vacuity-tautology)
  assert(n == n); // CHECK-ERROR: tautology
  assert(n <= n); // CHECK-ERROR: tautology
  // NOLINTEND(vacuity-tautology): nor does it count here
}

void test_blankets(int n) {
  assert(n == n); // NOLINT // CHECK-ERROR: tautology
  assert(n == n); // NOLINT: keeps the variable alive // CHECK-ERROR: tautology
  assert(n == n); // NOLINT (vacuity-tautology): keeps the variable alive // CHECK-ERROR: tautology
  assert(n == n); // NOLINT (misc-redundant-expression) // CHECK-ERROR: tautology
  assert(n == n); // NOLINT(*): keeps the variable alive // CHECK-ERROR: tautology
  assert(n == n); // NOLINT(vacuity-*): keeps the variable alive // CHECK-ERROR: tautology
  assert(n == n); // NOLINT(*-tautology): keeps the variable alive // CHECK-ERROR: tautology
  assert(n == n); // NOLINT(vacuity-tautology: keeps the variable alive // CHECK-ERROR: tautology
  assert("NOLINT(vacuity-tautology): keeps the variable alive"); // CHECK-ERROR: tautology
  // NOLINTNEXTLINE
  assert(n == n); // CHECK-ERROR: tautology
  // NOLINTBEGIN(*): keeps the variable alive
  assert(n == n); // CHECK-ERROR: tautology
  assert(n == n); // NOLINT(vacuity-tautology): a reason wins over the blanket
  // NOLINTEND(*)
}

void test_not_suppressions(int n) {
  assert(n == n); // nolint // CHECK-WARNING: tautology
  assert(n == n); // NOLINT() // CHECK-WARNING: tautology
  assert(n == n); // NOLINTING // CHECK-WARNING: tautology
  assert(n == n); // NOLINT(misc-redundant-expression): keeps the variable alive // CHECK-WARNING: tautology
  assert(n == n); // NOLINT(misc-*) // CHECK-WARNING: tautology
  // NOLINT
  assert(n == n); // CHECK-WARNING: tautology
  // NOLINTNEXTLINE

  assert(n == n); // CHECK-WARNING: tautology
}

void test_not_our_business(void) {
  assert(spool_pages(1) == 2); // NOLINT
  assert(spool_pages(2) == 2); // NOLINT(*)
  assert(spool_pages(3) == 2); // NOLINT(vacuity-*)
  assert(spool_pages(4) == 2); // NOLINT(readability-magic-numbers)
}

#define WITH_REASON(x) assert(x == x) // NOLINT(vacuity-tautology): keeps the variable alive
// NOLINTNEXTLINE(vacuity-tautology): keeps the variable alive
#define WITH_REASON_ABOVE(x) assert(x == x)
#define WRAPS_IT(x) WITH_REASON(x)
#define WITHOUT_REASON(x) assert(x == x) // NOLINT(vacuity-tautology)
#define BLANKET(x) assert(x == x) // NOLINT

void test_macros(int n, int m) {
  WITH_REASON(n);
  WITH_REASON(m);
  WITH_REASON_ABOVE(n);
  WRAPS_IT(n);
  WITHOUT_REASON(n); // CHECK-WARNING: tautology
  BLANKET(n); // CHECK-WARNING: tautology
  BLANKET(m); // NOLINT(vacuity-tautology): keeps the variable alive
}
