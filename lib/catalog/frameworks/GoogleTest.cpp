// The table for GoogleTest and GoogleMock.

#include "lib/catalog/Framework.h"

namespace vacuity {

static FrameworkTable table() {
  FrameworkTable T;
  T.Name = "GoogleTest";
  // Not gtest_prod.h, which is made for production code.
  T.Files = "(^|/)g(test|mock)/(internal/(custom/)?)?g(test|mock)(-[^/"
            "]*|_pred_impl)?\\.h$"
            "|(^|/)g(test|mock)\\.h$"
            "|(^|/)src/g(test|mock)(-[^/]*|_main)?\\.(cc|h)$"
            "|(^|/)(gmock-)?gtest-all\\.cc$";
  T.FileHints = {"gtest", "gmock"};
  T.Markers = "GTEST_TEST";
  T.Macros = {
      {"{,GTEST_}TEST{,_F} TEST_P TYPED_TEST{,_P}", Role::Test, Form::Opaque,
       "-t"},
      {"INSTANTIATE_{TEST,TYPED_TEST}_{SUITE,CASE}_P", Role::Suite},
      {"{,GTEST_}{EXPECT,ASSERT}_TRUE", Role::Assertion, Form::True},
      {"{,GTEST_}{EXPECT,ASSERT}_FALSE", Role::Assertion, Form::False},
      {"{EXPECT,ASSERT}_{EQ,STREQ,STRCASEEQ} GTEST_ASSERT_EQ", Role::Assertion,
       Form::Equal},
      {"{EXPECT,ASSERT,GTEST_ASSERT}_NE", Role::Assertion, Form::NotEqual},
      {"{EXPECT,ASSERT,GTEST_ASSERT}_LT", Role::Assertion, Form::Less},
      {"{EXPECT,ASSERT,GTEST_ASSERT}_LE", Role::Assertion, Form::LessEqual},
      {"{EXPECT,ASSERT,GTEST_ASSERT}_GT", Role::Assertion, Form::Greater},
      {"{EXPECT,ASSERT,GTEST_ASSERT}_GE", Role::Assertion, Form::GreaterEqual},
      {"{EXPECT,ASSERT}_{STRNE,STRCASENE,FLOAT_EQ,DOUBLE_EQ,NEAR} "
       "{EXPECT,ASSERT}_HRESULT_{SUCCEEDED,FAILED} "
       "{EXPECT,ASSERT}_PRED{,_FORMAT}{1,2,3,4,5} "
       "GTEST_{ASSERT,TEST_BOOLEAN,CHECK}_",
       Role::Assertion},
      {"{EXPECT,ASSERT}_THAT", Role::Assertion, Form::Matches},
      {"{EXPECT,ASSERT}_ANY_THROW", Role::Assertion, Form::ThrowsAny},
      {"{EXPECT,ASSERT}_THROW", Role::Assertion, Form::ThrowsType},
      {"{EXPECT,ASSERT}_NO_THROW", Role::Assertion, Form::NoThrow},
      {"{EXPECT,ASSERT}_NO_FATAL_FAILURE", Role::Assertion},
      {"{EXPECT,ASSERT}_{DEATH,DEBUG_DEATH,DEATH_IF_SUPPORTED}",
       Role::Assertion, Form::Death},
      {"{EXPECT,ASSERT}_EXIT", Role::Assertion, Form::Exit},
      {"EXPECT_{FATAL,NONFATAL}_FAILURE{,_ON_ALL_THREADS}", Role::Assertion,
       Form::Intercepts},
      {"EXPECT_CALL", Role::Mock},
      {"FAIL GTEST_FAIL{,_AT} ADD_FAILURE{,_AT} "
       "GTEST_{FATAL,NONFATAL}_FAILURE_",
       Role::Fail},
      {"{,GTEST_}SUCCEED", Role::Succeed},
      {"GTEST_SKIP{,_}", Role::Skip},
      {"SCOPED_TRACE", Role::Log},
  };
  T.Prefix = "GTEST_";
  T.Distinctive = "^(GTEST_|TYPED_TEST|TEST_[FP]$|EXPECT_)";
  T.Fatal = "^(GTEST_)?(ASSERT_.|FAIL|FATAL_)";
  T.NamesSuite = true;
  T.NeedsOwnRunner = true;
  T.ForwardsFailures = "throw_on_failure {FLAGS_,}gtest_throw_on_failure "
                       "{,Empty}TestEventListener RUN_ALL_TESTS";
  T.FailingFunctions = "testing::StaticAssertTypeEq "
                       "testing::internal::AssertHelper::AssertHelper "
                       "testing::internal::{Assert,Expect} "
                       "testing::Mock::VerifyAndClear{,Expectations}";
  T.AlwaysFalse = "testing::internal::AlwaysFalse";
  T.StrictTypes = "testing::StrictMock";
  T.StatusFunctions = "testing::Test::{HasFailure,HasFatalFailure,"
                      "HasNonfatalFailure,IsSkipped}";
  T.SetUp = "SetUp";
  T.TearDown = "TearDown";
  T.SuiteSetUp = "SetUpTest{Suite,Case}";
  T.SuiteTearDown = "TearDownTest{Suite,Case}";
  // A fixture's name, or the first or the last argument of a macro.
  T.Disabled = "^([A-Za-z0-9_]+\\()?DISABLED_|^[^(]*\\([^(]*,DISABLED_[^,]*$";
  T.NeedsInstance = "^(TYPED_)?TEST_P$";
  T.Instantiates = "INSTANTIATE";
  T.AllowsAnyCalls =
      "^EXPECT_CALL\\([^,]*,[A-Za-z0-9_]+(\\((((::)?testing::)?_,?)*\\))?\\)"
      "\\.(Times\\([:a-z]*(AnyNumber\\(|AtLeast\\(0)\\)\\)|WillRepeatedly)";
  T.LimitsCalls = "\\.(After|InSequence)\\(";
  T.OrdersCalls = "InSequence";
  T.Runners = "RUN_ALL_TESTS";
  T.Filters = "testing::FLAGS_gtest_{filter,list_tests} GTEST_FILTER";
  T.Wraps = "_NO_FATAL_FAILURE$";
  T.Observer = "googletest";
  T.ObservesMocks = true;
  T.FailStatement = "FAIL() << {0};";
  T.FailStatementWithValue = "ADD_FAILURE() << {0};";
  T.SkipAdvice = "GTEST_SKIP() << \"reason\"";
  T.ThrowAdvice = "EXPECT_THROW";
  T.NoThrowAdvice = "EXPECT_NO_THROW";
  return T;
}

const Framework &googleTest() {
  static const Framework Instance(table());
  return Instance;
}

} // namespace vacuity
