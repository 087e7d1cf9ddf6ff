// The table for Boost.LightweightTest.

#include "lib/catalog/Framework.h"

namespace vacuity {

static FrameworkTable table() {
  FrameworkTable T;
  T.Name = "Boost.LightweightTest";
  T.Files = "(^|/)boost/(core|detail)/lightweight_test(_trait)?\\.hpp$";
  T.FileHints = {"lightweight_test"};
  T.Markers = "BOOST_LIGHTWEIGHT_TEST_OSTREAM";
  T.Macros = {
      {"BOOST_TEST", Role::Assertion, Form::True},
      {"BOOST_TEST_NOT", Role::Assertion, Form::False},
      {"BOOST_TEST{,_CSTR}_EQ", Role::Assertion, Form::Equal},
      {"BOOST_TEST_NE", Role::Assertion, Form::NotEqual},
      {"BOOST_TEST_LT", Role::Assertion, Form::Less},
      {"BOOST_TEST_LE", Role::Assertion, Form::LessEqual},
      {"BOOST_TEST_GT", Role::Assertion, Form::Greater},
      {"BOOST_TEST_GE", Role::Assertion, Form::GreaterEqual},
      {"BOOST_TEST_{WITH,CSTR_NE,ALL_EQ,ALL_WITH} "
       "BOOST_TEST_TRAIT_{TRUE,FALSE,SAME}",
       Role::Assertion},
      {"BOOST_TEST_THROWS", Role::Assertion, Form::ThrowsType},
      {"BOOST_TEST_NO_THROW", Role::Assertion, Form::NoThrow},
      {"BOOST_ERROR", Role::Fail},
  };
  T.ComparesSequences = "_ALL_EQ$";
  T.IsKnownByFunction = true;
  T.TestFunctions = "^test(_|[A-Z0-9])";
  T.FailingFunctions =
      "boost::detail::{test,error,test_failed,throw_failed}_impl";
  T.Runners = "boost::report_errors";
  T.Observer = "lightweight_test";
  T.FailStatement = "BOOST_ERROR({0});";
  T.ThrowAdvice = "BOOST_TEST_THROWS";
  T.NoThrowAdvice = "BOOST_TEST_NO_THROW";
  return T;
}

const Framework &boostLightweightTest() {
  static const Framework Instance(table());
  return Instance;
}

} // namespace vacuity
