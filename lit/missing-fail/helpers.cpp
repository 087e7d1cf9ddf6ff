// A helper may turn the subject's error code into the error that is expected.
// RUN: %check 'vacuity-*'

//--- src/queue.h
namespace mail {
struct Receipt {
  bool ok;
  const char *why;
};
Receipt submit(const char *to);
bool accepts(const char *to);
} // namespace mail

//--- test/helpers.cpp
#include "../src/queue.h"
#include <gtest/gtest.h>

#include <stdexcept>

static void submit(const char *to) {
  const mail::Receipt receipt = mail::submit(to);
  if (!receipt.ok)
    throw std::runtime_error(receipt.why);
}

static void vet(const char *to) {
  if (!mail::accepts(to))
    throw std::range_error("no user");
}

static void finish(bool fine) {
  mail::accepts("");
  if (!fine)
    throw std::runtime_error("no error");
}

static void objectIfAccepted(const char *to) {
  if (mail::accepts(to))
    throw std::logic_error("no error");
}

static void vetAndAssert(const char *to) {
  if (!mail::accepts(to))
    throw std::runtime_error("no user");
  EXPECT_STREQ(to, "");
}

static void vetAndFinish(const char *to) {
  if (!mail::accepts(to))
    throw std::runtime_error("no user");
  finish(false);
}

static void vetOrInsist(const char *to, bool fine) {
  if (!mail::accepts(to) || !fine)
    throw std::runtime_error("no user");
}

#define TRYING(NAME, ...)                       \
  TEST(Helper, NAME) {                          \
    try {                                       \
      __VA_ARGS__;                              \
    } catch (const std::runtime_error &error) { \
      EXPECT_STREQ(error.what(), "no user");    \
    }                                           \
  }

TRYING(ThrowsTheResult, submit("@")) // CHECK-WARNING: missing-fail
TRYING(ThrowsADerivedError, vet("@")) // CHECK-WARNING: missing-fail
TRYING(ThenFails, submit("@"); FAIL())
TRYING(ThrowsWhenTold, finish(false))
TRYING(ThrowsAnotherError, objectIfAccepted("@"))
TRYING(AlsoAsserts, vetAndAssert("@"))
TRYING(CallsOneThatThrows, vetAndFinish("@"))
TRYING(AlsoThrowsWhenTold, vetOrInsist("@", false))
