// The table for cmocka.

#include "lib/catalog/Framework.h"

namespace vacuity {

static FrameworkTable table() {
  FrameworkTable T;
  T.Name = "cmocka";
  T.Files =
      "(^|/)(cmocka(_private|_pbc|_version)?|cmockery)\\.h$|(^|/)(src|cmocka)/"
      "cmocka\\.c$";
  T.FileHints = {"cmock"};
  T.Markers = "cmocka_unit_test unit_test_setup_teardown";
  T.CommonNames = "^expect_(float|double)$";
  T.Macros = {
      {"{,cmocka_}unit_test{,_setup} cmocka_unit_test_prestate run_test",
       Role::Registration},
      {"{,cmocka_}unit_test_teardown", Role::Registration, Form::Opaque, "td"},
      {"{,cmocka_}unit_test_setup_teardown "
       "cmocka_unit_test_prestate_setup_teardown",
       Role::Registration, Form::Opaque, "t-d"},
      {"assert_{true,non_null,non_null_msg}", Role::Assertion, Form::True},
      {"assert_{false,null,null_msg}", Role::Assertion, Form::False},
      {"assert_{int,uint,ptr,string,memory}_equal assert_ptr_equal_msg",
       Role::Assertion, Form::Equal},
      {"assert_{int,uint,ptr}_not_equal assert_ptr_not_equal_msg",
       Role::Assertion, Form::NotEqual},
      {"assert_{string,memory}_not_equal assert_{float,double}_{,not_}equal "
       "assert_{,int_,uint_,float_}{,not_}in_{range,set} assert_return_code "
       "expect_assert_failure "
       "check_expected{,_any,_ptr,_int,_uint,_float,_double} function_called",
       Role::Assertion},
      // A value that is queued and not taken fails the test.
      {"expect_{,not_}{value,string,memory,float,double,in_range,in_set}{,_"
       "count} "
       "expect_{int,uint}_{,not_}{value,in_range,in_set}{,_count} "
       "expect_float_{,not_}in_{range,set}{,_count} "
       "expect_any{,_always,_count} expect_check{,_data}{,_count} "
       "expect_function_call{,s,_any} "
       "will_{return,set_parameter}{,_int,_uint,_float,_double,_ptr}{,_count,_"
       "always} "
       "will_{return,set_parameter}_ptr_type will_set_errno{,_count,_always}",
       Role::Mock},
      {"stop", Role::Succeed},
      {"fail{,_msg}", Role::Fail},
      {"skip", Role::Skip},
  };
  T.Functions = {{"CMUnitTest", Role::Registration, Form::Opaque, "-t-d"}};
  T.Distinctive = "^cmocka_unit_test";
  T.Fatal = "^(assert_|fail|stop$)";
  T.TestType = "^void \\(void \\*\\*\\)$";
  T.ExportedTests = ".";
  T.FailingFunctions = "_fail _mock{,_parameter} mock_assert _check_expected "
                       "_assert_{true,return_code} "
                       "_assert_{int,string,memory}_{,not_}equal";
  T.TakesStatus = "^assert_return_code$";
  T.ComparesBytes = "^assert_memory_equal$";
  T.Filters = "cmocka_set_{test,skip}_filter";
  T.Runners = "_cmocka_run_group_tests _run_{,group_}tests";
  T.Observer = "cmocka";
  T.FailStatement = "fail_msg({0});";
  T.SkipAdvice = "skip()";
  return T;
}

const Framework &cmocka() {
  static const Framework Instance(table());
  return Instance;
}

} // namespace vacuity
