// The table for CUnit.

#include "lib/catalog/Framework.h"

namespace vacuity {

static FrameworkTable table() {
  FrameworkTable T;
  T.Name = "CUnit";
  T.Files = "(^|/)CUnit/(Headers/)?[A-Z][A-Za-z_]*\\.h$|(^|/)CUnit\\.h$";
  T.FileHints = {"CUnit"};
  T.Markers = "CU_ASSERT_FATAL";
  T.CommonNames = "^(ASSERT|add_)";
  T.Macros = {
      {"CU_ADD_TEST ADD_TEST_TO_GROUP", Role::Registration, Form::Opaque, "-t"},
      {"add_test_case", Role::Registration, Form::Opaque, "--t"},
      {"CU_{TEST,ASSERT,ASSERT_TRUE,ASSERT_PTR_NOT_NULL}{,_FATAL} "
       "ASSERT{,_TRUE,_PTR_NOT_NULL}",
       Role::Assertion, Form::True},
      {"CU_ASSERT_{FALSE,PTR_NULL}{,_FATAL} ASSERT_{FALSE,PTR_NULL}",
       Role::Assertion, Form::False},
      {"CU_ASSERT{,_PTR,_STRING,_NSTRING}_EQUAL{,_FATAL} "
       "ASSERT{,_PTR,_STRING,_NSTRING}_EQUAL",
       Role::Assertion, Form::Equal},
      {"CU_ASSERT{,_PTR}_NOT_EQUAL{,_FATAL} ASSERT{,_PTR}_NOT_EQUAL",
       Role::Assertion, Form::NotEqual},
      {"CU_ASSERT_{STRING_NOT,NSTRING_NOT,DOUBLE,DOUBLE_NOT}_EQUAL{,_FATAL} "
       "ASSERT_{STRING_NOT,NSTRING_NOT,DOUBLE,DOUBLE_NOT}_EQUAL",
       Role::Assertion},
      {"CU_FAIL{,_FATAL}", Role::Fail},
      {"CU_PASS", Role::Succeed},
  };
  T.Functions = {
      {"CU_add_test", Role::Registration, Form::Opaque, "--t"},
      {"CU_TestInfo", Role::Registration, Form::Opaque, "-t"},
      {"CU_add_suite_with_setup_and_teardown CU_SuiteInfo", Role::Registration,
       Form::Opaque, "---sd"},
  };
  T.Fatal = "_FATAL$|^ASSERT";
  T.IsKnownByFunction = true;
  T.TestFunctions = "^test(_|[A-Z])";
  T.TestType = "^void \\((void)?\\)$";
  T.FailingFunctions = "CU_assertImplementation";
  T.ComparesBytes = "_NSTRING_EQUAL";
  T.Observer = "cunit";
  T.FailStatement = "CU_FAIL({0});";
  return T;
}

const Framework &cUnit() {
  static const Framework Instance(table());
  return Instance;
}

} // namespace vacuity
