// A project's own macros around a framework's need no configuration.
// RUN: %check 'vacuity-*'

//--- test/mail_test_macros.h
#include "mail.h"
#include <gtest/gtest.h>

#define MAIL_TEST(name) TEST(Mail, name)
#define MAIL_SLOW_TEST(name) MAIL_TEST(Slow##name)
#define MAIL_EXPECT EXPECT_TRUE
#define MAIL_EXPECT_SAME(left, right) EXPECT_EQ(left, right) << "not the same"
#define MAIL_EXPECT_ERROR(statement) EXPECT_ANY_THROW(statement)
#define MAIL_EXPECT_THROW(statement, type) EXPECT_THROW(statement, type)
#define MAIL_UNREACHABLE() ADD_FAILURE() << "unreachable"
#define MAIL_SKIP() GTEST_SKIP()
#define MAIL_LOG(value) RecordProperty(#value, value)

#define MAIL_ASSERT_OK(expression)                   \
  do {                                               \
    const mail::Status status_ = (expression);       \
    ASSERT_TRUE(status_.ok()) << status_.ToString(); \
  } while (false)

#define MAIL_ASSERT_FAILS(expression)          \
  do {                                         \
    const mail::Status status_ = (expression); \
    ASSERT_FALSE(status_.ok());                \
  } while (false)

#define MAIL_ASSERT_FAILS_WITH(expression, wanted) \
  do {                                             \
    const mail::Status status_ = (expression);     \
    ASSERT_FALSE(status_.ok());                    \
    ASSERT_EQ(status_.code(), wanted);             \
  } while (false)

#define MAIL_REQUIRE(condition) \
  if (!(condition))             \
  FAIL() << #condition

#define MAIL_EXPECT_THROW_TEXT(statement, text)   \
  try {                                           \
    statement;                                    \
    ADD_FAILURE() << "nothing was thrown";        \
  } catch (const std::exception &error_) {        \
    EXPECT_STREQ(error_.what(), text);            \
  } catch (...) {                                 \
    ADD_FAILURE() << "something else was thrown"; \
  }

#define MAIL_PORT_TEST(name, url, wanted) \
  MAIL_TEST(name) { EXPECT_EQ(mail::port(url), wanted); }

//--- test/wrappers.cpp
#include "mail_test_macros.h"

#include <cstdlib>

MAIL_TEST(Nothing) { MAIL_LOG(mail::unread()); } // CHECK-WARNING: no-assertion
MAIL_SLOW_TEST(Nothing) { mail::flush(); } // CHECK-WARNING: no-assertion
MAIL_TEST(Alias) { MAIL_EXPECT(mail::connected()); }
MAIL_TEST(Block) { MAIL_ASSERT_OK(mail::fetch(1)); }
MAIL_TEST(Condition) { MAIL_REQUIRE(mail::connected()); }
MAIL_TEST(Handlers) { MAIL_EXPECT_THROW_TEXT(mail::parse("@"), "no user"); }
MAIL_PORT_TEST(Imap, "imap://a", 143)

MAIL_TEST(Operands) {
  const int unread = mail::unread();
  MAIL_EXPECT_SAME(unread, unread); // CHECK-WARNING: tautology
  MAIL_EXPECT(mail::quota() >= 0); // CHECK-WARNING: tautology
  MAIL_EXPECT_SAME(unread, 3);
}

MAIL_TEST(Errors) {
  MAIL_EXPECT_ERROR(mail::parse("@")); // CHECK-WARNING: unpinned-error
  MAIL_EXPECT_THROW(mail::parse("@@"), std::exception); // CHECK-WARNING: unpinned-error
  MAIL_ASSERT_FAILS(mail::fetch(1)); // CHECK-WARNING: unpinned-error
  MAIL_ASSERT_FAILS(mail::fetch(2)); // CHECK-WARNING: unpinned-error
  MAIL_EXPECT_THROW(mail::parse("a@"), mail::BadAddress);
  MAIL_ASSERT_FAILS_WITH(mail::fetch(3), mail::Code::Busy);
}

MAIL_TEST(FatalInside) {
  static char table[64];
  char *before = initstate(3, table, sizeof table); // CHECK-WARNING: unrestored-seed
  MAIL_ASSERT_OK(mail::fetch(mail::pick()));
  setstate(before);
}

MAIL_TEST(Tries) {
  try {
    mail::parse("@");
    MAIL_UNREACHABLE();
  } catch (const mail::BadAddress &error) {
    MAIL_EXPECT_SAME(error.offset, 0);
  } catch (...) {
    MAIL_UNREACHABLE();
  }
  try { // CHECK-WARNING: missing-fail
    mail::parse("@@");
  } catch (const mail::BadAddress &error) {
    MAIL_EXPECT_SAME(error.offset, 0);
  }
}

MAIL_TEST(Skips) {
  if (mail::quota() == 0)
    MAIL_SKIP() << "needs room for one message";
  MAIL_SKIP(); // CHECK-WARNING: unexplained-skip
}

MAIL_TEST(DISABLED_Bare) { MAIL_EXPECT(mail::connected()); } // CHECK-WARNING: unexplained-skip
