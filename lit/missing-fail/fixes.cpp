// The fix-it uses the words of the test's framework.
// REQUIRES: catch2-2, doctest, boost-test
// RUN: %check vacuity-missing-fail

//--- test/assert.cpp
#include "mail.h"
#include <cassert>
void test_code() {
  try { // CHECK-WARNING: missing-fail
    mail::flush();
    // CHECK-FIXES: {{^}}    assert(!"expected mail::ServerError");
  } catch (const mail::ServerError &error) {
    assert(error.code() == 550);
  }
}

//--- test/boost.cpp
#include "mail.h"
#include <boost/test/unit_test.hpp>
BOOST_AUTO_TEST_CASE(code) {
  try { // CHECK-WARNING: missing-fail
    mail::flush();
    // CHECK-FIXES: {{^}}    BOOST_FAIL("expected mail::ServerError");
  } catch (const mail::ServerError &error) {
    BOOST_TEST(error.code() == 550);
  }
}

//--- test/catch.cpp
#include "mail.h"
#include <catch2/catch.hpp>
TEST_CASE("code") {
  try { // CHECK-WARNING: missing-fail
    mail::flush();
    // CHECK-FIXES: {{^}}    FAIL("expected mail::ServerError");
  } catch (const mail::ServerError &error) {
    CHECK(error.code() == 550);
  }
}

//--- test/doctest.cpp
#include "mail.h"
#include <doctest/doctest.h>
TEST_CASE("code") {
  try { // CHECK-WARNING: missing-fail
    mail::flush();
    // CHECK-FIXES: {{^}}    FAIL("expected mail::ServerError");
  } catch (const mail::ServerError &error) {
    CHECK(error.code() == 550);
  }
}
