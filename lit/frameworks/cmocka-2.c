// What cmocka 2 adds.
// REQUIRES: cmocka-2
// RUN: %check 'vacuity-*' -- %cmocka_2

#include "spool.h"
#include <cmocka.h>

static void queues_a_double(void **state) {
  will_return_double(toner_level, 0.5);
  spool_flush();
}

static void queues_nothing(void **state) { spool_flush(); } // CHECK-WARNING: no-assertion

static void stops(void **state) {
  if (!spool_online())
    stop(); // CHECK-WARNING: unasserted-path
  assert_non_null(spool_first());
}

static void in_a_plain_entry(void **state) { spool_flush(); } // CHECK-WARNING: no-assertion

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(queues_a_double),
      cmocka_unit_test(queues_nothing),
      cmocka_unit_test(stops),
      {.name = "plain", .test_func = in_a_plain_entry},
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
