// Advice names only macros that the build has.
// REQUIRES: catch2-2
// RUN: %check 'vacuity-*' --prefix V2
// RUN: %if catch2-3 %{ %check 'vacuity-*' --prefix V3 -- -DVERSION_3 %catch2_3 %}

#define CATCH_CONFIG_PREFIX_ALL
#ifdef VERSION_3
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include "mail.h"

CATCH_TEST_CASE("refuses") {
  if (!mail::connected())
    return;
  // CHECK: :[[@LINE-1]]:5: warning: test 'refuses' passes here
  // CHECK-V2: note: assert what holds in this case, or that it does not occur
  // CHECK-V3: note: assert what holds in this case, or skip visibly with 'CATCH_SKIP("reason")'
  try {
    // CHECK: :[[@LINE-1]]:3: warning: the test expects
    // CHECK: note: end the block with 'CATCH_FAIL("expected mail::BadAddress");'
    mail::parse("@");
  } catch (const mail::BadAddress &error) {
    CATCH_CHECK(error.offset == 0);
  }
  CATCH_CHECK_THROWS(mail::send(""));
  // CHECK: :[[@LINE-1]]:3: warning: 'CATCH_CHECK_THROWS' accepts any exception
  // CHECK-NEXT: note: name the specific type with 'CATCH_CHECK_THROWS_AS'
}
