// A helper that turns an error into a flag is judged by its calls. A handler's
// rank follows from what it hides.
// RUN: %check vacuity-swallowed-error

#include "mail.h"
#include <gtest/gtest.h>

template <class Action>
static void outcome(bool must_fail, Action act) {
  bool failed = false;
  try {
    act();
  } catch (...) { // CHECK-WEAKNESS: swallowed-error
    failed = true;
  }
  EXPECT_EQ(failed, must_fail);
}

static void never_told_to_fail(const char *text, bool must_fail) {
  bool failed = false;
  try {
    mail::parse(text);
  } catch (...) {
    failed = true;
  }
  EXPECT_EQ(failed, must_fail);
}

static void parses(const char *text, bool is_bad) {
  try {
    mail::parse(text);
    EXPECT_FALSE(is_bad);
  } catch (const std::exception &) { // CHECK-WEAKNESS: swallowed-error
    EXPECT_TRUE(is_bad);
  }
}

#define VERIFY(condition) ((condition) ? void() : throw std::logic_error(#condition))

template <class Error>
static void rejects(const char *text) {
  try {
    mail::parse(text);
    VERIFY(false);
  } catch (const Error &) { // CHECK-DEFECT: swallowed-error
  }
}

template <class Error>
static void refuses(const char *text) {
  try {
    mail::parse(text);
    VERIFY(false);
  } catch (const Error &) {
  }
}

TEST(Address, NeedsAUser) {
  outcome(false, [] { mail::parse("a@b"); });
  outcome(true, [] { mail::parse("@"); });
  never_told_to_fail("a@b", false);
  parses("@", true);
  rejects<mail::BadAddress>("@");
  rejects<std::logic_error>("@");
  refuses<mail::BadAddress>("@");
}

static int handshake() {
  while (!mail::connected()) {
    try {
      mail::flush();
    } catch (...) { // CHECK-WEAKNESS: swallowed-error
      break;
    }
    if (mail::unread() != 0)
      return 1;
  }
  return 0;
}

TEST(Rank, OnlyPrepares) {
  try {
    mail::flush();
  } catch (...) { // CHECK-WEAKNESS: swallowed-error
  }
  EXPECT_EQ(mail::unread(), 0);
}

TEST(Rank, HidesAnAssertion) {
  try {
    mail::flush();
    EXPECT_EQ(mail::unread(), 0);
  } catch (...) { // CHECK-DEFECT: swallowed-error
  }
}
