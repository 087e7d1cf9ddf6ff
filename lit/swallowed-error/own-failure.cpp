// Where assertions fail by throwing, a catch-all swallows the test's own failure.
// RUN: %check 'vacuity-*'

//--- test/throwing.cpp
#include "mail.h"

#define VERIFY(condition)                 \
  do {                                    \
    if (!(condition))                     \
      throw std::logic_error(#condition); \
  } while (false)

void test_swallows_its_failure() {
  try {
    VERIFY(mail::port("imap://a") == 143);
  } catch (const std::exception &) { // CHECK-WARNING: swallowed-error
  }
}

void test_mistakes_its_failure_for_the_error() {
  try {
    mail::parse("@");
    VERIFY(false);
  } catch (...) { // CHECK-WARNING: swallowed-error
  }
}

void test_lets_its_failure_out() {
  try {
    mail::parse("@");
    VERIFY(false);
  } catch (const mail::BadAddress &) {
  }
}

struct NothingThrown {
  const char *why;
};

void test_turns_its_marker_into_a_failure() {
  try {
    mail::parse("@");
    throw NothingThrown{"should have thrown"};
  } catch (const NothingThrown &) {
    VERIFY(false);
  } catch (...) {
  }
}

void test_has_no_handler_for_its_marker() {
  try {
    mail::parse("@");
    throw NothingThrown{"should have thrown"};
  } catch (const mail::Timeout &) {
    VERIFY(false);
  } catch (...) { // CHECK-WARNING: swallowed-error
  }
}

//--- src/retry.cpp
// The subject's handlers are its own business.
#include "mail.h"

void flush_quietly() {
  try {
    mail::flush();
  } catch (...) {
  }
}
