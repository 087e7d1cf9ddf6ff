// The table for Unity and its fixture add-on.

#include "lib/catalog/Framework.h"

namespace vacuity {

static FrameworkTable table() {
  FrameworkTable T;
  T.Name = "Unity";
  T.Files = "(^|/)unity(_internals|_fixture|_fixture_internals|_memory)?\\.h$"
            "|(^|/)(src|[Uu]nity)/unity(_fixture|_memory)?\\.c$";
  T.FileHints = {"unity"};
  T.Markers =
      "UNITY_TEST_ASSERT TEST_ASSERT_EQUAL_INT TEST_ASSERT_TRUE TEST_IGNORE";
  T.Macros = {
      {"{,IGNORE_}TEST", Role::Test, Form::Opaque, "-t"},
      {"TEST_TEAR_DOWN", Role::TearDown},
      {"RUN_TEST", Role::Registration},
      {"TEST_ASSERT{,_TRUE,_NOT_NULL}{,_MESSAGE}", Role::Assertion, Form::True},
      {"TEST_ASSERT_{FALSE,UNLESS,NULL}{,_MESSAGE}", Role::Assertion,
       Form::False},
      {"TEST_ASSERT_EQUAL{,_CHAR,_size_t,_PTR,_STRING}{,_MESSAGE} "
       "TEST_ASSERT_EQUAL_{INT,UINT,HEX}{,8,16,32,64}{,_MESSAGE} "
       "TEST_ASSERT_EQUAL_{MEMORY,STRING_LEN}{,_MESSAGE} "
       "TEST_ASSERT_EQUAL_{CHAR,size_t,PTR,STRING,MEMORY}_ARRAY{,_MESSAGE} "
       "TEST_ASSERT_EQUAL_{INT,UINT,HEX}{,8,16,32,64}_ARRAY{,_MESSAGE}",
       Role::Assertion, Form::Equal},
      {"TEST_ASSERT_NOT_EQUAL{,_CHAR,_size_t,_PTR}{,_MESSAGE} "
       "TEST_ASSERT_NOT_EQUAL_{INT,UINT,HEX}{,8,16,32,64}{,_MESSAGE}",
       Role::Assertion, Form::NotEqual},
      // The threshold comes first, so each relation is the reverse of its name.
      {"TEST_ASSERT_GREATER_OR_EQUAL_{UINT,HEX}{,8,16,32,64}{,_MESSAGE} "
       "TEST_ASSERT_GREATER_OR_EQUAL_size_t{,_MESSAGE}",
       Role::Assertion, Form::LessEqual},
      {"TEST_ASSERT_LESS_OR_EQUAL_{UINT,HEX}{,8,16,32,64}{,_MESSAGE} "
       "TEST_ASSERT_LESS_OR_EQUAL_size_t{,_MESSAGE}",
       Role::Assertion, Form::GreaterEqual},
      {"TEST_ASSERT_LESS_THAN{,_INT,_INT8,_INT16,_INT32,_INT64}{,_MESSAGE}",
       Role::Assertion, Form::Greater},
      // These convert their operands, so that the operands' types say nothing.
      {"TEST_ASSERT_{GREATER,LESS}_OR_EQUAL{,_INT,_INT8,_INT16,_INT32,_INT64}{,"
       "_MESSAGE} "
       "TEST_ASSERT_GREATER_THAN{,_INT,_INT8,_INT16,_INT32,_INT64}{,_MESSAGE} "
       "TEST_ASSERT_{GREATER,LESS}_THAN_{UINT,HEX}{,8,16,32,64}{,_MESSAGE} "
       "TEST_ASSERT_{GREATER,LESS}_THAN_size_t{,_MESSAGE} "
       "TEST_ASSERT_{GREATER,LESS}_{THAN,OR_EQUAL}_{CHAR,FLOAT,DOUBLE}{,_"
       "MESSAGE} "
       "TEST_ASSERT_{INT,UINT,HEX}{,8,16,32,64}{,_ARRAY}_WITHIN{,_MESSAGE} "
       "TEST_ASSERT_{CHAR,size_t,FLOAT,DOUBLE}{,_ARRAY,_NOT}_WITHIN{,_MESSAGE} "
       "TEST_ASSERT_EACH_EQUAL_{INT,UINT,HEX}{,8,16,32,64}{,_MESSAGE} "
       "TEST_ASSERT_EACH_EQUAL_{CHAR,size_t,PTR,STRING,MEMORY,FLOAT,DOUBLE}{,_"
       "MESSAGE} "
       "TEST_ASSERT_{,NOT_}EQUAL_{FLOAT,DOUBLE}{,_ARRAY}{,_MESSAGE} "
       "TEST_ASSERT_{FLOAT,DOUBLE}_IS{,_NOT}_{INF,NEG_INF,NAN,DETERMINATE}{,_"
       "MESSAGE} "
       "TEST_ASSERT_{BITS,BITS_HIGH,BITS_LOW,BIT_HIGH,BIT_LOW,EMPTY,NOT_EMPTY}{"
       ",_MESSAGE} "
       "TEST_ASSERT_NOT_EQUAL_{STRING,STRING_LEN,MEMORY}{,_MESSAGE} "
       "UNITY_TEST_ASSERT{,_NULL,_NOT_NULL}",
       Role::Assertion},
      // The fixture add-on's names from CppUTest.
      {"CHECK", Role::Assertion, Form::True},
      {"{LONGS,STRCMP}_EQUAL TEST_ASSERT_POINTERS_EQUAL", Role::Assertion,
       Form::Equal},
      {"DOUBLES_EQUAL TEST_ASSERT_BYTES_EQUAL", Role::Assertion},
      {"FAIL TEST_FAIL{,_MESSAGE} UNITY_TEST_FAIL", Role::Fail},
      {"TEST_PASS{,_MESSAGE} TEST_ABORT", Role::Succeed},
      {"TEST_IGNORE{,_MESSAGE}", Role::Skip},
      {"TEST_{MESSAGE,PRINTF}", Role::Log},
  };
  T.Distinctive = "^TEST_(ASSERT_|IGNORE|FAIL_MESSAGE|PASS_MESSAGE)";
  T.Fatal = "TEST_(ASSERT|FAIL|PASS|ABORT)|^(CHECK|FAIL)$|_EQUAL$";
  T.NamesSuite = true;
  T.Disabled = "^IGNORE_TEST";
  T.TestFunctions = "^test(_|[A-Z])";
  // What the script that generates a runner looks for.
  T.TestType = "^void \\((void)?\\)$";
  T.ExportedTests = "^(test|spec|should)";
  T.TestArguments = "TEST_(CASE|RANGE|MATRIX) *\\(";
  T.FailingFunctions =
      "UnityFail UnityAssert{Bits,EqualNumber,EqualIntArray,EqualMemory} "
      "UnityAssertEqualString{,Len,Array} "
      "UnityAssertNotEqual{String,StringLen,Memory} "
      "UnityAssert{Numbers,Floats,Doubles}Within "
      "UnityAssertGreaterOrLessOrEqualNumber";
  T.ExpectingFunctions = "_CMockExpect";
  T.FailureFlags = "UNITY_STORAGE_T::CurrentTestFailed";
  T.SetUp = "setUp";
  T.TearDown = "tearDown";
  T.SuiteSetUp = "suiteSetUp";
  T.SuiteTearDown = "suiteTearDown";
  T.ComparesBytes = "^TEST_ASSERT_EQUAL_(MEMORY|STRING_LEN)(_MESSAGE)?$";
  T.Runners = "UnityEnd UnityMain";
  T.Observer = "unity";
  T.FailStatement = "TEST_FAIL_MESSAGE({0});";
  T.SkipAdvice = "TEST_IGNORE_MESSAGE(\"reason\")";
  return T;
}

const Framework &unity() {
  static const Framework Instance(table());
  return Instance;
}

} // namespace vacuity
