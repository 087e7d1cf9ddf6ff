// The table for Catch2, versions 2 and 3.

#include "lib/catalog/Framework.h"

namespace vacuity {

static FrameworkTable bothVersions() {
  FrameworkTable T;
  T.Name = "Catch2";
  T.FileHints = {"catch"};
  T.Macros = {
      {"{,CATCH_}{TEST_CASE,ANON_TEST_CASE,SCENARIO,TEMPLATE_LIST_TEST_CASE} "
       "{,CATCH_}TEMPLATE_{,PRODUCT_}TEST_CASE{,_SIG}",
       Role::Test},
      {"{,CATCH_}{TEST_CASE,SCENARIO,TEMPLATE_LIST_TEST_CASE}_METHOD "
       "{,CATCH_}TEMPLATE_{,PRODUCT_}TEST_CASE_METHOD{,_SIG} "
       "{,CATCH_}TEST_CASE_PERSISTENT_FIXTURE",
       Role::Test, Form::Opaque, "-t"},
      {"{,CATCH_}{METHOD_AS,REGISTER}_TEST_CASE", Role::Registration},
      {"{,CATCH_}{SECTION,DYNAMIC_SECTION} {,CATCH_}{,AND_}{GIVEN,WHEN,THEN}",
       Role::Section},
      {"{,CATCH_}{CHECK,REQUIRE}", Role::Assertion, Form::True},
      {"{,CATCH_}{CHECK,REQUIRE}_FALSE", Role::Assertion, Form::False},
      {"{,CATCH_}{CHECK,REQUIRE}_THAT", Role::Assertion, Form::Matches},
      {"{,CATCH_}{CHECK,REQUIRE}_THROWS", Role::Assertion, Form::ThrowsAny},
      {"{,CATCH_}{CHECK,REQUIRE}_THROWS_AS", Role::Assertion, Form::ThrowsType},
      {"{,CATCH_}{CHECK,REQUIRE}_THROWS_{WITH,MATCHES}", Role::Assertion,
       Form::ThrowsPinned},
      {"{,CATCH_}{CHECK,REQUIRE}_NOTHROW", Role::Assertion, Form::NoThrow},
      // A benchmark states that the case is there to measure.
      {"{,CATCH_}STATIC_{CHECK,REQUIRE}{,_FALSE,_THAT} "
       "{,CATCH_}BENCHMARK{,_ADVANCED}",
       Role::Assertion},
      {"{,CATCH_}FAIL{,_CHECK}", Role::Fail},
      {"{,CATCH_}SUCCEED", Role::Succeed},
      {"{,CATCH_}{,UNSCOPED_}{INFO,CAPTURE}", Role::Log},
      {"{,CATCH_}{WARN,CHECK_NOFAIL}", Role::Notice},
      {"GENERATE{,_COPY,_REF}", Role::Inputs},
  };
  T.Prefix = "CATCH_";
  T.Distinctive =
      "^CATCH_(CHECK|REQUIRE|TEST_CASE)|^(TEST_CASE|SCENARIO)_METHOD$";
  T.Fatal = "^(CATCH_)?(REQUIRE|FAIL$)";
  T.AssertionsCatch = true;
  T.FailingFunctions = "Catch::AssertionHandler::AssertionHandler";
  T.MayFail = "\\[!mayfail]";
  T.MustFail = "\\[!shouldfail]";
  T.Runners = "Catch::Session::run";
  T.Observer = "catch2";
  T.FailStatement = "FAIL({0});";
  T.ThrowAdvice = "CHECK_THROWS_AS";
  T.ComparesMessage = "_WITH";
  T.NoThrowAdvice = "CHECK_NOTHROW";
  return T;
}

static FrameworkTable version2() {
  FrameworkTable T = bothVersions();
  T.ObserverNeeds = "CATCH_CONFIG_EXTERNAL_INTERFACES";
  T.Files = "(^|/)catch2?\\.(h|hpp)$";
  T.Markers = "TWOBLUECUBES_{,SINGLE_INCLUDE_}CATCH_HPP_INCLUDED";
  T.Macros.push_back({"{,CATCH_}CHECKED_{IF,ELSE}", Role::Assertion});
  return T;
}

static FrameworkTable version3() {
  FrameworkTable T = bothVersions();
  T.Files = "(^|/)catch_amalgamated\\.(h|hpp|cpp)$"
            "|(^|/)catch2/(.*/)?catch_[^/]*\\.[ch]pp$";
  T.Markers = "INTERNAL_CATCH_TESTCASE INTERNAL_CATCH_TESTCASE_NO_REGISTRATION";
  T.Macros.push_back({"{,CATCH_}CHECKED_{IF,ELSE}", Role::Scope, Form::True});
  T.Macros.push_back({"{,CATCH_}SKIP", Role::Skip});
  T.SkipAdvice = "SKIP(\"reason\")";
  return T;
}

const Framework &catch2() {
  static const Framework Instance(version3());
  return Instance;
}

const Framework &catch2Version2() {
  static const Framework Instance(version2());
  return Instance;
}

} // namespace vacuity
