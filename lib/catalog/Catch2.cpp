// The table for Catch2, versions 2 and 3.

#include "lib/catalog/Framework.h"

namespace vacuity {

static FrameworkTable table() {
  FrameworkTable T;
  T.Name = "Catch2";
  T.Files =
      "(^|/)catch(2|_amalgamated)?\\.(h|hpp)$|(^|/)catch_amalgamated\\.cpp$"
      "|(^|/)catch2/(.*/)?catch_[^/]*\\.[ch]pp$";
  T.FileHints = {"catch"};
  T.Markers = "INTERNAL_CATCH_TESTCASE INTERNAL_CATCH_TESTCASE_NO_REGISTRATION";
  T.Macros = {
      {"{,CATCH_}{TEST_CASE,ANON_TEST_CASE,SCENARIO,TEMPLATE_LIST_TEST_CASE} "
       "{,CATCH_}TEMPLATE_{,PRODUCT_}TEST_CASE{,_SIG}",
       Role::Test},
      {"{,CATCH_}{TEST_CASE,SCENARIO,TEMPLATE_LIST_TEST_CASE}_METHOD "
       "{,CATCH_}TEMPLATE_{,PRODUCT_}TEST_CASE_METHOD{,_SIG} "
       "{,CATCH_}TEST_CASE_PERSISTENT_FIXTURE",
       Role::Test, Form::Opaque, 1},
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
       "{,CATCH_}CHECKED_{IF,ELSE} "
       "{,CATCH_}BENCHMARK{,_ADVANCED}",
       Role::Assertion},
      {"{,CATCH_}FAIL{,_CHECK}", Role::Fail},
      {"{,CATCH_}SUCCEED", Role::Succeed},
      {"{,CATCH_}SKIP", Role::Skip},
      {"{,CATCH_}{,UNSCOPED_}{INFO,CAPTURE}", Role::Log},
      {"{,CATCH_}{WARN,CHECK_NOFAIL}", Role::Notice},
      {"GENERATE{,_COPY,_REF}", Role::Inputs},
  };
  T.Distinctive =
      "^CATCH_(CHECK|REQUIRE|TEST_CASE)|^(TEST_CASE|SCENARIO)_METHOD$";
  T.Fatal = "^(CATCH_)?(REQUIRE|FAIL$)";
  T.AssertionsCatch = true;
  T.FailingFunctions = "Catch::AssertionHandler::AssertionHandler";
  T.FailStatement = "FAIL({0});";
  T.SkipAdvice = "SKIP(\"reason\")";
  T.ThrowAdvice = "CHECK_THROWS_AS";
  T.NoThrowAdvice = "CHECK_NOTHROW";
  return T;
}

const Framework &catch2() {
  static const Framework Instance(table());
  return Instance;
}

} // namespace vacuity
