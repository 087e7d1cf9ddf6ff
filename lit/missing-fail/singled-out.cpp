// An empty handler for one type, beside one that fails on all others.
// RUN: %check vacuity-missing-fail

// clang-format off
#include "mail.h"
#include <gtest/gtest.h>

TEST(Empty, Expects) {
  try { // CHECK-WARNING: missing-fail
    mail::send("");
  } catch (const mail::BadAddress &) {
  } catch (...) {
    FAIL();
  }
}

TEST(Empty, Tolerates) {
  try {
    mail::send("ann");
  } catch (const mail::Timeout &) {
    // The server may be slow.
  } catch (...) {
    FAIL();
  }
}
// clang-format on
