// A configured assertion may stand for a handler, or for the `try` itself.
// RUN: %check 'vacuity-*' --option 'vacuity.AssertionMacros=CATCH_AND_FAIL;CHECKED_TRY'

#include "mail.h"
#include <cassert>

#define CATCH_AND_FAIL \
  catch (...) {        \
    mail::flush();     \
  }
#define CHECKED_TRY try

// clang-format off
void test_alone() { try { mail::pick(); } CATCH_AND_FAIL }

void test_after_another() {
  try { // CHECK-WARNING: missing-fail
    mail::pick();
  } catch (const mail::BadAddress &error) {
    assert(error.offset == 1);
  } CATCH_AND_FAIL
}

void test_nested() {
  try {
    try { mail::pick(); } CATCH_AND_FAIL
  } catch (...) {
  }
}

void test_macro_tries() { CHECKED_TRY { mail::pick(); } catch (const mail::Timeout &) { assert(false); } }

void test_swallows() { try { mail::pick(); } catch (...) {} } // CHECK-WARNING: swallowed-error
// clang-format on
