// All checks on Boost.Test.
// REQUIRES: boost-test
// RUN: %check 'vacuity-*'

#include "mail.h"
#include <boost/test/data/test_case.hpp>
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace utf = boost::unit_test;
static char table[128];

BOOST_AUTO_TEST_SUITE(seeds)

BOOST_AUTO_TEST_CASE(restored) {
  char *before = initstate(3, table, sizeof table);
  BOOST_CHECK_LT(mail::pick(), 9);
  BOOST_TEST(mail::pick() > 0);
  setstate(before);
}

BOOST_AUTO_TEST_CASE(require_leaves_before_the_restore) {
  char *before = initstate(3, table, sizeof table); // CHECK-WARNING: unrestored-seed
  BOOST_TEST_REQUIRE(mail::pick() < 9);
  setstate(before);
}

struct KeepsState {
  void setup() { before = initstate(3, table, sizeof table); }
  void teardown() { setstate(before); }
  char *before;
};

BOOST_FIXTURE_TEST_CASE(the_fixture_restores, KeepsState) {
  std::srand(4);
  BOOST_REQUIRE(mail::pick() < 9);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_CASE(handlers) {
  try {
    BOOST_CHECK_EQUAL(mail::unread(), 1);
  } catch (const std::exception &error) { // CHECK-WARNING: swallowed-error
    BOOST_TEST_MESSAGE(error.what());
  }
  try {
    mail::flush();
  } catch (const std::exception &error) {
    BOOST_ERROR(error.what());
  } catch (...) {
    BOOST_FAIL("flush threw");
  }
  try {
    mail::flush();
  } catch (...) {
    BOOST_CHECK_MESSAGE(false, "flush threw");
  }
}

static bool is_full(const mail::ServerError &error) { return error.code() == 552; }

BOOST_AUTO_TEST_CASE(expected_errors) {
  BOOST_REQUIRE_THROW(mail::parse("@"), std::exception); // CHECK-WARNING: unpinned-error
  BOOST_CHECK_THROW(mail::send("a"), mail::ServerError); // CHECK-WARNING: unpinned-error
  BOOST_CHECK_THROW(mail::send("b"); mail::flush(), mail::Timeout); // CHECK-WARNING: unpinned-error
  BOOST_CHECK(!mail::fetch(1).ok()); // CHECK-WARNING: unpinned-error
  BOOST_TEST(!mail::fetch(2).ok()); // CHECK-WARNING: unpinned-error
  BOOST_CHECK_EQUAL(mail::fetch(3).ok(), false); // CHECK-WARNING: unpinned-error
  BOOST_CHECK_THROW(mail::parse("@@"), mail::BadAddress);
  BOOST_REQUIRE_EXCEPTION(mail::send("c"), mail::ServerError, is_full);
}

BOOST_AUTO_TEST_CASE(a_code_that_is_pinned_or_only_logged) {
  const auto pinned = mail::fetch(1), logged = mail::fetch(2);
  BOOST_REQUIRE(!pinned.ok());
  BOOST_TEST(pinned.message() == "busy");
  BOOST_TEST(!logged.ok(), logged.message()); // CHECK-WARNING: unpinned-error
}

BOOST_AUTO_TEST_CASE(inbox_preserves_order) {
  std::vector<int> ids = mail::inbox(), wanted = {1, 2};
  std::sort(ids.begin(), ids.end());
  BOOST_CHECK_EQUAL_COLLECTIONS(ids.begin(), ids.end(), wanted.begin(), wanted.end()); // CHECK-WARNING: order-collapse
}

BOOST_AUTO_TEST_CASE(only_warnings) { // CHECK-WARNING: no-assertion
  BOOST_TEST_CHECKPOINT("flushing");
  BOOST_WARN(mail::connected());
  BOOST_TEST_WARN(mail::unread() == 0);
}

BOOST_AUTO_TEST_CASE(literal) { BOOST_CHECK(true); } // CHECK-WARNING: no-assertion
BOOST_AUTO_TEST_CASE(no_throw) { BOOST_CHECK_NO_THROW(mail::flush()); }
BOOST_AUTO_TEST_CASE(tolerance, *utf::tolerance(0.1)) { BOOST_CHECK_CLOSE(mail::spam_score(), 0.5, 1); }

BOOST_AUTO_TEST_CASE(in_a_context) {
  BOOST_TEST_CONTEXT("inbox") { BOOST_TEST(mail::unread() == 0); }
}

struct Connected {
  Connected() { BOOST_REQUIRE(mail::connected()); }
};
struct Drained {
  ~Drained() { BOOST_CHECK_EQUAL(mail::unread(), 0); }
};
using Counters = std::tuple<int, unsigned>;

BOOST_FIXTURE_TEST_CASE(set_up_proves_nothing, Connected) { mail::flush(); } // CHECK-WARNING: no-assertion
BOOST_FIXTURE_TEST_SUITE(drained, Drained)
BOOST_AUTO_TEST_CASE(the_suites_tear_down_does) { mail::flush(); }
BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_CASE(so_does_a_decorators, *utf::fixture<Drained>()) { mail::flush(); }
BOOST_AUTO_TEST_CASE_TEMPLATE(templated, T, Counters) { mail::fetch(T()); } // CHECK-WARNING: no-assertion
BOOST_DATA_TEST_CASE(data_driven, utf::data::xrange(3), id) { mail::fetch(id); } // CHECK-WARNING: no-assertion

static void by_hand() { mail::flush(); } // CHECK-WARNING: no-assertion
static void by_hand_too() { BOOST_CHECK(mail::connected()); }

utf::test_suite *init_unit_test_suite(int, char *[]) {
  utf::framework::master_test_suite().add(BOOST_TEST_CASE(&by_hand));
  utf::framework::master_test_suite().add(BOOST_TEST_CASE(&by_hand_too));
  return nullptr;
}

BOOST_DATA_TEST_CASE(a_sample_is_let_off, utf::data::xrange(3)) {
  if (sample == 2)
    return; // CHECK-WARNING: unasserted-path
  BOOST_TEST(mail::fetch(sample).ok());
}

BOOST_AUTO_TEST_CASE(a_loop) {
  for (int id : mail::inbox()) // CHECK-WARNING: unasserted-path
    BOOST_CHECK_GT(id, 0);
}

BOOST_AUTO_TEST_CASE(an_error_that_need_not_happen) {
  try { // CHECK-WARNING: missing-fail
    mail::parse("@");
  } catch (const mail::BadAddress &error) {
    BOOST_CHECK_EQUAL(error.offset, 0);
  }
  try {
    mail::parse("@@");
    BOOST_ERROR("no error");
  } catch (const mail::BadAddress &error) {
    BOOST_TEST(error.offset == 0);
  }
}

BOOST_AUTO_TEST_CASE_TEMPLATE(tautologies, T, Counters) {
  const int unread = mail::unread();
  const T typed = unread;
  BOOST_CHECK_EQUAL(unread, unread); // CHECK-WARNING: tautology
  BOOST_TEST(unread == unread); // CHECK-WARNING: tautology
  BOOST_REQUIRE_GE(mail::quota(), 0); // CHECK-WARNING: tautology
  BOOST_CHECK("must be connected"); // CHECK-WARNING: tautology
  BOOST_TEST(mail::connected(), "must be connected");
  BOOST_CHECK_GE(typed, T());
}

BOOST_AUTO_TEST_CASE(suppressions) {
  const int unread = mail::unread();
  BOOST_TEST(unread == 3); // NOLINT(vacuity-tautology): keeps the variable alive // CHECK-WARNING: stale-suppression
}

BOOST_AUTO_TEST_CASE(off, *utf::disabled()) { BOOST_TEST(mail::connected()); } // CHECK-WARNING: unexplained-skip

// Fills the disk on small machines.
BOOST_AUTO_TEST_CASE(off_with_a_comment, *utf::disabled()) { BOOST_TEST(mail::connected()); }

BOOST_AUTO_TEST_CASE(never_enabled, *utf::enable_if<false>()) { mail::flush(); } // CHECK-WARNING: unexplained-skip

BOOST_TEST_DECORATOR(*utf::disabled())
BOOST_AUTO_TEST_CASE(off_by_a_decorator) { mail::flush(); } // CHECK-WARNING: unexplained-skip

BOOST_AUTO_TEST_CASE(enabled, *utf::enable_if<true>()) { mail::flush(); } // CHECK-WARNING: no-assertion

// Fills the disk on small machines.
BOOST_TEST_DECORATOR(*utf::disabled())
BOOST_AUTO_TEST_CASE(off_by_a_decorator_with_a_comment) { mail::flush(); }

BOOST_AUTO_TEST_SUITE(later, *utf::disabled()) // CHECK-WARNING: unexplained-skip
BOOST_AUTO_TEST_CASE(is_never_run) { mail::flush(); }
BOOST_AUTO_TEST_SUITE_END()

BOOST_TEST_DECORATOR(*utf::disabled() * utf::description("needs a second server"))
BOOST_AUTO_TEST_SUITE(replication)
BOOST_AUTO_TEST_CASE(is_never_run) { mail::flush(); }
BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_CASE(a_context_heads_ordinary_code) {
  try {
    mail::send("ann");
  } catch (const std::exception &error) {
    BOOST_TEST_CONTEXT("sending") { BOOST_ERROR(error.what()); }
  }
  try {
    BOOST_TEST_CONTEXT("flushing") { mail::flush(); }
  } catch (...) { // CHECK-WARNING: swallowed-error
  }
}
