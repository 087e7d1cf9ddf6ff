// A macro for any exception takes a second argument for a part of its statement.
// RUN: %check vacuity-unpinned-error -- -Wno-unused-value

#include "mail.h"
#include <catch2/catch.hpp>

TEST_CASE("a message") {
  REQUIRE_THROWS(mail::parse("@"), "no user");
  // CHECK: :[[@LINE-1]]:3: warning: 'REQUIRE_THROWS' accepts any exception, and never compares '"no user"' [vacuity-unpinned-error]
  // CHECK-NEXT: note: use 'REQUIRE_THROWS_WITH', which compares the message
  // CHECK-FIXES: REQUIRE_THROWS_WITH(mail::parse("@"), "no user");
}

TEST_CASE("compared") { CHECK_THROWS_WITH(mail::parse("@"), "no user"); }
