// Empty sections.
// REQUIRES: doctest
// RUN: %check vacuity-no-assertion

// clang-format off
#include "mail.h"
#include <doctest/doctest.h>

TEST_CASE("nothing follows") {
  SUBCASE("is connected") { CHECK(mail::connected()); }
  SUBCASE("refuses spam") {} // CHECK-WARNING: no-assertion
  SUBCASE("counts") { CHECK(mail::unread() == 0); }
}

TEST_CASE("an assertion follows") {
  SUBCASE("as it is") {}
  SUBCASE("flushed") { mail::flush(); }
  CHECK(mail::unread() == 0);
}
// clang-format on
