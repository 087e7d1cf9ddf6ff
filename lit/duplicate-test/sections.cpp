// The code in sections counts.
// REQUIRES: doctest
// RUN: %check vacuity-duplicate-test

#include "mail.h"
#include <doctest/doctest.h>

TEST_CASE("one") {
  mail::Folder folder;
  SUBCASE("port") { CHECK(mail::port("a") == 1); }
}
TEST_CASE("other") {
  mail::Folder folder;
  SUBCASE("port") { CHECK(mail::port("b") == 1); }
}
TEST_CASE("copy") { // CHECK-DEFECT: duplicate-test
  mail::Folder folder;
  SUBCASE("port") { CHECK(mail::port("b") == 1); }
}
TEST_CASE("sections") {
  SUBCASE("first") { CHECK(mail::unread() == 1); }
  SUBCASE("second") { CHECK(mail::unread() == 1); } // CHECK-DEFECT: duplicate-test
}
