// Catch2's prefixed names, beside a CHECK that belongs to the subject.
// REQUIRES: catch2-2
// RUN: %check 'vacuity-*'
// RUN: %if catch2-3 %{ %check 'vacuity-*' --prefix V3 -- -DVERSION_3 %catch2_3 %}

//--- src/logging.h
void log_check(bool holds);
#define CHECK(condition) log_check(condition)

//--- test/prefixed.cpp
#define CATCH_CONFIG_PREFIX_ALL
#ifdef VERSION_3
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include "logging.h"
#include "mail.h"

CATCH_TEST_CASE("nothing") { CATCH_INFO(mail::unread()); } // CHECK-WARNING: no-assertion

CATCH_TEST_CASE("not the framework's macro") {
  CHECK(mail::quota() >= 0);
  CATCH_CHECK(mail::connected());
}

CATCH_SCENARIO("sections") {
  CATCH_WHEN("it throws") {
    CATCH_REQUIRE_THROWS(mail::parse("@")); // CHECK-WARNING: unpinned-error
    CATCH_CHECK_THROWS_AS(mail::parse("@@"), mail::BadAddress);
  }
  CATCH_SECTION("quota") { CATCH_CHECK(mail::quota() >= 0); } // CHECK-WARNING: tautology
  try { // CHECK-WARNING: missing-fail
    mail::parse("@@@");
  } catch (const mail::BadAddress &error) {
    CATCH_CHECK(error.offset == 0);
  }
  try {
    mail::flush();
  } catch (...) {
    CATCH_FAIL("flush threw");
  }
#ifdef VERSION_3
  CATCH_SKIP(); // CHECK-V3-WARNING: unexplained-skip
#endif
}
