// CppUnit, whose assertions fail by throwing.
// REQUIRES: cppunit
// RUN: %check 'vacuity-*'

#include "mail.h"

#include <cppunit/extensions/HelperMacros.h>

class MailTest : public CppUnit::TestFixture {
  CPPUNIT_TEST_SUITE(MailTest);
  CPPUNIT_TEST(forgets);
  CPPUNIT_TEST(tautologies);
  CPPUNIT_TEST(returnsEarly);
  CPPUNIT_TEST(throws);
  CPPUNIT_TEST(swallowsItsFailure);
  CPPUNIT_TEST(passesItsFailureOn);
  CPPUNIT_TEST_EXCEPTION(refuses, mail::BadAddress);
  CPPUNIT_TEST_SUITE_END();

  void forgets();
  void testThatIsNotRegistered() { mail::flush(); }
  void refuses() { mail::parse("@"); }

  void tautologies() {
    const int unread = mail::unread();
    CPPUNIT_ASSERT_EQUAL(unread, unread); // CHECK-WARNING: tautology
    CPPUNIT_ASSERT_EQUAL_MESSAGE("count", unread, unread); // CHECK-WARNING: tautology
    CPPUNIT_ASSERT_MESSAGE("count", unread == 2);
    CPPUNIT_ASSERT_GREATEREQUAL(0u, mail::attempts()); // CHECK-WARNING: tautology
    CPPUNIT_ASSERT_LESSEQUAL(0u, mail::attempts());
  }

  void returnsEarly() {
    if (!mail::connected())
      return; // CHECK-WARNING: unasserted-path
    CPPUNIT_ASSERT(mail::unread() == 0);
  }

  void throws() {
    CPPUNIT_ASSERT_THROW(mail::parse("@"), mail::Timeout);
    CPPUNIT_ASSERT_THROW_MESSAGE("empty", mail::send(""), std::exception); // CHECK-WARNING: unpinned-error
  }

  void swallowsItsFailure() {
    try {
      mail::parse("@");
      CPPUNIT_FAIL("no error");
    } catch (const std::exception &) { // CHECK-WARNING: swallowed-error
    }
  }

  void passesItsFailureOn() {
    try {
      mail::parse("@");
      CPPUNIT_FAIL("no error");
    } catch (const CppUnit::Exception &) {
      throw;
    } catch (...) {
    }
  }
};
CPPUNIT_TEST_SUITE_REGISTRATION(MailTest);

void MailTest::forgets() { mail::flush(); } // CHECK-WARNING: no-assertion

struct Drained : CppUnit::TestFixture {
  void tearDown() override { CPPUNIT_ASSERT_EQUAL(0, mail::unread()); }
};
CPPUNIT_TEST_FIXTURE(Drained, tearDownAsserts) { mail::flush(); }

struct Plain : CppUnit::TestFixture {};
CPPUNIT_TEST_FIXTURE(Plain, nothingAsserts) { mail::flush(); } // CHECK-WARNING: no-assertion
