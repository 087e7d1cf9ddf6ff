// An unpinned error is a defect if another error is seen to be possible there.
// RUN: %check vacuity-unpinned-error -- -Wno-unused-value

#include "mail.h"
#include <catch2/catch.hpp>

TEST_CASE("details that are never compared") {
  CHECK_THROWS(mail::flush(), mail::Timeout("late")); // CHECK-DEFECT: unpinned-error
  CHECK_THROWS(mail::flush(), Catch::Contains("late")); // CHECK-DEFECT: unpinned-error
  CHECK_THROWS(mail::flush(), mail::flush()); // CHECK-WEAKNESS: unpinned-error
}

TEST_CASE("exceptions") {
  CHECK_THROWS_AS(mail::send("full"), mail::MailboxFull);
  CHECK_THROWS_AS(mail::send("@"), mail::BadAddress);
  CHECK_THROWS(mail::send("")); // CHECK-DEFECT: unpinned-error
  CHECK_THROWS_AS(mail::parse("@"), mail::BadAddress);
  CHECK_THROWS(mail::parse("")); // CHECK-WEAKNESS: unpinned-error
}

TEST_CASE("results") {
  CHECK(mail::fetch(1).IsNotFound());
  CHECK(mail::fetch(2).code() == mail::Code::Busy);
  CHECK_FALSE(mail::fetch(3).ok()); // CHECK-DEFECT: unpinned-error
  CHECK_FALSE(mail::size_of(3).ok()); // CHECK-WEAKNESS: unpinned-error
}
