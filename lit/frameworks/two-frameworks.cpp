// GoogleMock in a test of Boost.Test, which ignores GoogleTest's FAIL().
// REQUIRES: boost-test
// RUN: %check 'vacuity-*'

#include "mail.h"

#include <boost/test/unit_test.hpp>
#include <gmock/gmock.h>

struct Drained {
  void teardown() { BOOST_CHECK_EQUAL(mail::unread(), 0); }
};

BOOST_FIXTURE_TEST_CASE(tear_down_asserts, Drained) { mail::flush(); }

static void expect_refusal(const char *text) {
  try { // CHECK-WARNING: missing-fail
    mail::parse(text);
    // CHECK-FIXES: BOOST_FAIL("expected mail::BadAddress");
  } catch (const mail::BadAddress &error) {
    BOOST_CHECK_EQUAL(error.offset, 0);
  }
}

BOOST_AUTO_TEST_CASE(refuses) { expect_refusal("@"); }

TEST(Mail, TimesOut) {
  try { // CHECK-WARNING: missing-fail
    mail::flush();
    // CHECK-FIXES: FAIL() << "expected mail::ServerError";
  } catch (const mail::ServerError &error) {
    EXPECT_EQ(error.code(), 421);
  }
}
