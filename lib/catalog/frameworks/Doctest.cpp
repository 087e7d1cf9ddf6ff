// The table for doctest.

#include "lib/catalog/Framework.h"

namespace vacuity {

static FrameworkTable table() {
  FrameworkTable T;
  T.Name = "doctest";
  T.Files =
      "(^|/)doctest(_fwd)?\\.(h|hpp)$|(^|/)doctest/parts/(public|private)/";
  T.FileHints = {"doctest"};
  T.Markers = "DOCTEST_VERSION";
  T.Macros = {
      {"{,DOCTEST_}{TEST_CASE,SCENARIO}{,_CLASS,_TEMPLATE,_TEMPLATE_DEFINE}",
       Role::Test},
      {"{,DOCTEST_}TEST_CASE_FIXTURE {,DOCTEST_}SCENARIO_METHOD", Role::Test,
       Form::Opaque, "-t"},
      {"{,DOCTEST_}TEST_SUITE", Role::Suite},
      {"{,DOCTEST_}TEST_SUITE_{BEGIN,END}", Role::SuiteFromHere},
      {"{,DOCTEST_}SUBCASE {,DOCTEST_}{,AND_}{GIVEN,WHEN,THEN}", Role::Section},
      {"{,DOCTEST_}{CHECK,REQUIRE}{,_MESSAGE} "
       "{,DOCTEST_}{,FAST_}{CHECK,REQUIRE}_UNARY",
       Role::Assertion, Form::True},
      {"{,DOCTEST_}{CHECK,REQUIRE}_FALSE{,_MESSAGE} "
       "{,DOCTEST_}{,FAST_}{CHECK,REQUIRE}_UNARY_FALSE",
       Role::Assertion, Form::False},
      {"{,DOCTEST_}{,FAST_}{CHECK,REQUIRE}_EQ", Role::Assertion, Form::Equal},
      {"{,DOCTEST_}{,FAST_}{CHECK,REQUIRE}_NE", Role::Assertion,
       Form::NotEqual},
      {"{,DOCTEST_}{,FAST_}{CHECK,REQUIRE}_LT", Role::Assertion, Form::Less},
      {"{,DOCTEST_}{,FAST_}{CHECK,REQUIRE}_LE", Role::Assertion,
       Form::LessEqual},
      {"{,DOCTEST_}{,FAST_}{CHECK,REQUIRE}_GT", Role::Assertion, Form::Greater},
      {"{,DOCTEST_}{,FAST_}{CHECK,REQUIRE}_GE", Role::Assertion,
       Form::GreaterEqual},
      {"{,DOCTEST_}{CHECK,REQUIRE}_THROWS{,_MESSAGE}", Role::Assertion,
       Form::ThrowsAny},
      {"{,DOCTEST_}{CHECK,REQUIRE}_THROWS_AS{,_MESSAGE}", Role::Assertion,
       Form::ThrowsType},
      {"{,DOCTEST_}{CHECK,REQUIRE}_THROWS_WITH{,_AS}{,_MESSAGE}",
       Role::Assertion, Form::ThrowsPinned},
      {"{,DOCTEST_}{CHECK,REQUIRE}_NOTHROW{,_MESSAGE}", Role::Assertion,
       Form::NoThrow},
      {"{,DOCTEST_}FAIL{,_CHECK} {,DOCTEST_}ADD_FAIL{,_CHECK}_AT", Role::Fail},
      {"{,DOCTEST_}{INFO,CAPTURE}", Role::Log},
      {"{,DOCTEST_}{MESSAGE,ADD_MESSAGE_AT} "
       "{,DOCTEST_}WARN{,_FALSE,_NOTHROW,_THROWS,_THROWS_AS,_THROWS_WITH,_"
       "THROWS_WITH_AS}{,_MESSAGE} "
       "{,DOCTEST_}{,FAST_}WARN_{EQ,NE,LT,LE,GT,GE,UNARY,UNARY_FALSE}",
       Role::Notice},
      {"{,DOCTEST_}GENERATE", Role::Inputs},
  };
  T.Prefix = "DOCTEST_";
  T.Distinctive = "^DOCTEST_|^TEST_CASE_(FIXTURE|TEMPLATE)";
  T.Fatal = "REQUIRE|FAIL(_AT)?$";
  T.AssertionsCatch = true;
  T.TakesAnyMessage = "_MESSAGE$";
  T.FailingFunctions = "doctest::detail::ResultBuilder::ResultBuilder "
                       "doctest::detail::{binary,unary,decomp}_assert";
  T.Disabled = "\\*(doctest::)?skip\\((true)?\\)";
  // Benchmarks are skipped so that they run only on request.
  T.Described =
      "\\*(doctest::)?(description\\(\"[^\"]|test_suite\\(\"[Bb]ench)";
  T.MayFail = "\\*(doctest::)?may_fail\\((true)?\\)";
  // An argument that is no literal may be true.
  T.MustFail = "\\*(doctest::)?(should_fail|expected_failures)\\(([^f0]|f[^a])";
  T.Filters = "doctest::Context::addFilter";
  T.Runners = "doctest::Context::run";
  T.Observer = "doctest";
  T.FailStatement = "FAIL({0});";
  T.ThrowAdvice = "CHECK_THROWS_AS";
  T.ComparesMessage = "_WITH";
  T.NoThrowAdvice = "CHECK_NOTHROW";
  return T;
}

const Framework &doctest() {
  static const Framework Instance(table());
  return Instance;
}

} // namespace vacuity
