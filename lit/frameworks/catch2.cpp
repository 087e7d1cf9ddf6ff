// All checks on Catch2 2 and 3.
// REQUIRES: catch2-2
// RUN: %check 'vacuity-*,-vacuity-duplicate-test'
// RUN: %if catch2-3 %{ %check 'vacuity-*,-vacuity-duplicate-test' --prefix V3 -- -DVERSION_3 %catch2_3 %}

#include "mail.h"

#ifdef VERSION_3
#include <catch2/benchmark/catch_benchmark.hpp>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_exception.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <algorithm>
#include <cstdlib>
#include <random>
#include <tuple>

static std::mt19937 twister;

TEST_CASE("a seed in a section", "[seed]") {
  SECTION("leaks") {
    std::srand(3); // CHECK-WARNING: unrestored-seed
    CHECK(mail::pick() < 9);
  }
}

TEST_CASE("a restore after the sections", "[seed]") {
  const auto before = twister;
  twister.seed(3);
  SECTION("below") { CHECK(mail::pick() < 9); }
  SECTION("above") { CHECK(mail::pick() > 0); }
  twister = before;
}

TEST_CASE("REQUIRE leaves before the restore", "[seed]") {
  const auto before = twister;
  twister.seed(3); // CHECK-WARNING: unrestored-seed
  REQUIRE(mail::pick() < 9);
  twister = before;
}

struct KeepsEngine {
  KeepsEngine() { twister.seed(3); }
  ~KeepsEngine() { twister = before; }
  std::mt19937 before = twister;
};

TEST_CASE_METHOD(KeepsEngine, "the fixture restores", "[seed]") {
  twister.seed(4);
  REQUIRE(mail::pick() < 9);
}

TEST_CASE("handlers") {
  try {
    mail::send("ann");
    CHECK(mail::unread() == 1);
  } catch (const std::exception &error) { // CHECK-WARNING: swallowed-error
    WARN(error.what());
  }
  try {
    REQUIRE(mail::unread() == 1);
  } catch (...) {
  }
  try {
    CHECK(mail::unread() == 1);
  } catch (...) {
  }
  try {
    mail::flush();
  } catch (const mail::Timeout &) {
    FAIL_CHECK("timeout");
  } catch (const std::exception &) {
    CHECK(false);
  } catch (...) {
    FAIL("unknown error");
  }
}

TEST_CASE("expected errors") {
  CHECK_THROWS(mail::parse("@")); // CHECK-WARNING: unpinned-error
  REQUIRE_THROWS_AS(mail::parse("@@"), std::exception); // CHECK-WARNING: unpinned-error
  CHECK_THROWS_AS(mail::send("a"), mail::ServerError); // CHECK-WARNING: unpinned-error
  CHECK_THROWS_AS(mail::send("b"), std::system_error); // CHECK-WARNING: unpinned-error
  REQUIRE(!mail::fetch(1).ok()); // CHECK-WARNING: unpinned-error
  CHECK(mail::fetch(2).ok() == false); // CHECK-WARNING: unpinned-error
  CHECK(mail::fetch(3).code() != mail::Code::Ok); // CHECK-WARNING: unpinned-error
  CHECK(mail::expunge(1)); // CHECK-WARNING: unpinned-error
  REQUIRE_THROWS_AS(mail::send("c"), mail::MailboxFull);
  REQUIRE_THROWS_WITH(mail::send("d"), Catch::Matchers::EndsWith("full"));
  CHECK_THROWS_MATCHES(mail::send("e"), std::exception, Catch::Matchers::Message("full"));
  CHECK_FALSE(mail::expunge(2));
}

TEST_CASE("a code that is pinned, or only logged") {
  const auto pinned = mail::fetch(1), logged = mail::fetch(2);
  REQUIRE_FALSE(pinned.ok());
  CHECK_THAT(pinned.message(), Catch::Matchers::StartsWith("busy"));
  INFO(logged.message());
  CAPTURE(logged.ToString());
  REQUIRE_FALSE(logged.ok()); // CHECK-WARNING: unpinned-error
}

TEST_CASE("the inbox preserves order") {
  auto ids = mail::inbox();
  std::sort(ids.begin(), ids.end());
  CHECK(ids == std::vector<int>{1, 2}); // CHECK-WARNING: order-collapse
}

TEST_CASE("the inbox holds both, in any order") {
  auto ids = mail::inbox();
  std::sort(ids.begin(), ids.end());
  CHECK(ids == std::vector<int>{1, 2});
}

TEST_CASE("only messages") { // CHECK-WARNING: no-assertion
  INFO("flushing");
  WARN(mail::unread());
  SECTION("again") { mail::flush(); }
}

TEST_CASE("an assertion that never fails") { CHECK_NOFAIL(mail::connected()); } // CHECK-WARNING: no-assertion
TEST_CASE("bare success") { SUCCEED(); } // CHECK-WARNING: no-assertion
TEST_CASE("literal") { REQUIRE(true); } // CHECK-WARNING: no-assertion
TEST_CASE() { mail::flush(); } // CHECK-WARNING: no-assertion
TEST_CASE("success with a reason") { SUCCEED("it is enough that this compiles"); }
TEST_CASE("no throw") { REQUIRE_NOTHROW(mail::flush()); }
TEST_CASE("at compile time") { STATIC_REQUIRE(sizeof(mail::Code) == 4); }

SCENARIO("nested sections") {
  GIVEN("a folder") {
    mail::Folder folder;
    WHEN("a message arrives") {
      folder.add(1);
      THEN("it is there") { REQUIRE(folder.size() == 1); }
    }
  }
}

SCENARIO("a story without an end") { // CHECK-WARNING: no-assertion
  GIVEN("a folder") {
    mail::Folder folder;
    THEN("something happens") { folder.add(1); }
  }
}

struct Connected {
  Connected() { REQUIRE(mail::connected()); }
};
struct Drained {
  ~Drained() { CHECK(mail::unread() == 0); }
};
template <class T>
struct Holds {
  void check() { CHECK(T(mail::unread()) == T()); }
};
using Counters = std::tuple<int, long>;

TEST_CASE_METHOD(Connected, "set-up proves nothing") { mail::flush(); } // CHECK-WARNING: no-assertion
TEST_CASE_METHOD(Drained, "tear-down does") { mail::flush(); }
TEMPLATE_TEST_CASE("templated", "", int, long) { mail::fetch(TestType()); } // CHECK-WARNING: no-assertion
TEMPLATE_LIST_TEST_CASE("listed", "", Counters) { mail::fetch(TestType()); } // CHECK-WARNING: no-assertion
TEMPLATE_TEST_CASE_METHOD(Holds, "templated fixture", "", int, long) { this->check(); }
TEMPLATE_PRODUCT_TEST_CASE("product", "", (std::vector), (int, long)) { CHECK(TestType().empty()); }
TEMPLATE_TEST_CASE_SIG("signature", "", ((int Id), Id), 1, 2) { mail::fetch(Id); } // CHECK-WARNING: no-assertion

struct Methods {
  void nothing() { mail::flush(); } // CHECK-WARNING: no-assertion
  void something() { CHECK(mail::connected()); }
};
METHOD_AS_TEST_CASE(Methods::nothing, "nothing")
METHOD_AS_TEST_CASE(Methods::something, "something")

static void registered() { mail::flush(); } // CHECK-WARNING: no-assertion
void register_by_hand() { REGISTER_TEST_CASE(registered, "registered"); }

TEST_CASE("a generated value that is let off") {
  const int id = GENERATE(1, 2, 3);
  if (id == 2)
    return; // CHECK-WARNING: unasserted-path
  CHECK(mail::fetch(id).ok());
}

TEST_CASE("a loop in a section") {
  SECTION("all") {
    for (int id : mail::inbox()) // CHECK-WARNING: unasserted-path
      CHECK(id > 0);
  }
}

TEST_CASE("a return after a section that asserts") {
  SECTION("local") {
    REQUIRE(mail::unread() == 0);
    if (!mail::connected())
      return;
    CHECK(mail::fetch(1).ok());
  }
}

TEST_CASE("an error that need not happen") {
  try { // CHECK-WARNING: missing-fail
    mail::parse("@");
  } catch (const mail::BadAddress &error) {
    REQUIRE(error.offset == 0);
  }
  try {
    mail::parse("@@");
    FAIL("no error");
  } catch (const mail::BadAddress &error) {
    REQUIRE(error.offset == 0);
  }
  try {
    mail::parse("@@@");
    REQUIRE(false);
  } catch (const mail::BadAddress &error) {
    REQUIRE(error.offset == 0);
  }
}

TEMPLATE_TEST_CASE("tautologies", "", int, unsigned) {
  const int unread = mail::unread();
  const TestType typed = unread;
  const mail::Address address = mail::parse("a@b");
  CHECK(unread == unread); // CHECK-WARNING: tautology
  REQUIRE_FALSE(unread != unread); // CHECK-WARNING: tautology
  CHECK(mail::quota() >= 0); // CHECK-WARNING: tautology
  CHECK((mail::connected() || true)); // CHECK-WARNING: tautology
  CHECK(mail::header().find("To:")); // CHECK-WARNING: tautology
  CHECK(typed >= 0);
  CHECK(address == address);
}

TEST_CASE("suppressions") {
  const int unread = mail::unread();
  CHECK(unread == 3); // NOLINT(vacuity-tautology): keeps the variable alive // CHECK-WARNING: stale-suppression
  CHECK(unread <= unread); // NOLINT(vacuity-tautology): keeps the variable alive
  CHECK(unread >= unread); // NOLINT // CHECK-ERROR: tautology
}

#ifdef VERSION_3
TEST_CASE("skips") {
  if (mail::quota() == 0)
    SKIP("needs room for one message");
  if (!mail::connected())
    SKIP(); // CHECK-V3-WARNING: unexplained-skip
  STATIC_CHECK(sizeof(mail::Code) == 4);
}

TEST_CASE("only skips") { SKIP("the server is being replaced"); }

TEST_CASE_PERSISTENT_FIXTURE(Connected, "persistent") { mail::flush(); } // CHECK-V3-WARNING: no-assertion

TEST_CASE("a benchmark is not meant to assert") {
  BENCHMARK("parse") { return mail::parse("a@b"); };
}
#endif

TEST_CASE("fails unless something in it does", "[!shouldfail]") {
  try {
    mail::flush();
  } catch (...) {
  }
}

TEST_CASE("fails since nothing in it does", "[!shouldfail]") { mail::flush(); }

TEST_CASE("counts for nothing", "[!mayfail]") { CHECK(mail::connected()); } // CHECK-WARNING: unexplained-skip

// The server drops one connection in ten.
TEST_CASE("counts for nothing, and says why", "[!mayfail]") { CHECK(mail::connected()); }

TEST_CASE("a checked branch fails only in version 2") { // CHECK-V3-WARNING: no-assertion
  CHECKED_IF(mail::connected()) { mail::flush(); }
}

TEST_CASE("a checked branch heads ordinary code") {
  CHECKED_IF(mail::connected()) { CHECK(mail::unread() == 0); }
}
