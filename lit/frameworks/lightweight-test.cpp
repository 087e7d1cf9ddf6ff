// Boost.LightweightTest, whose BOOST_TEST is not that of Boost.Test.
// REQUIRES: lightweight-test
// RUN: %check 'vacuity-*'

#include "mail.h"

#include <boost/core/lightweight_test.hpp>

static void test_forgets() { mail::flush(); }
// CHECK: :[[@LINE-1]]:13: warning: test 'test_forgets' asserts nothing
// CHECK-NEXT: note: {{.*}} 'BOOST_TEST_NO_THROW'

static void test1() {
  const int unread = mail::unread();
  BOOST_TEST_EQ(unread, unread);
  // CHECK: :[[@LINE-1]]:3: warning: 'BOOST_TEST_EQ' cannot fail
  BOOST_TEST_GE(unread, 0);
  BOOST_TEST_THROWS(mail::parse("@"), mail::Timeout);
  BOOST_TEST_THROWS(mail::send(""), std::exception);
  // CHECK: :[[@LINE-1]]:3: warning: 'BOOST_TEST_THROWS' accepts any 'std::exception'
}

static void test_handles() {
  try {
    // CHECK: :[[@LINE-1]]:3: warning: the test expects 'mail::BadAddress'
    // CHECK: note: end the block with 'BOOST_ERROR(
    mail::parse("@");
  } catch (const mail::BadAddress &error) {
    BOOST_TEST(error.offset == 0);
  }
}

int main() {
  test_forgets();
  test1();
  test_handles();
  return boost::report_errors();
}
