// The table for CppUTest and its mocks.

#include "lib/catalog/Framework.h"

namespace vacuity {

static FrameworkTable table() {
  FrameworkTable T;
  T.Name = "CppUTest";
  // Production code includes the leak detector's macros.
  T.Files = "(^|/)CppUTest(Ext)?/"
            "(Utest|Test|Mock|Ordered|Command|Simple|MemoryLeakWarning)[A-Za-z_"
            "]*\\.h$";
  T.FileHints = {"CppUTest"};
  T.Markers = "TEST_GROUP_BASE CHECK_EQUAL_C_INT";
  T.CommonNames = "^TEST_C$";
  T.Macros = {
      {"{,IGNORE_}TEST{,_C} TEST_ORDERED", Role::Test, Form::Opaque, "-t"},
      {"TEST_GROUP_C_TEARDOWN", Role::TearDown},
      {"CHECK{,_TRUE,_C}{,_TEXT} CHECK_TRUE_LOCATION", Role::Assertion,
       Form::True},
      {"CHECK_FALSE{,_TEXT,_LOCATION}", Role::Assertion, Form::False},
      {"{CHECK,STRCMP,STRNCMP,STRCMP_NOCASE,MEMCMP,POINTERS,FUNCTIONPOINTERS,"
       "SIGNED_BYTES}_EQUAL{,_TEXT,_LOCATION} "
       "{,UNSIGNED_}{LONGS,LONGLONGS}_EQUAL{,_TEXT,_LOCATION} "
       "SIGNED_BYTES_EQUAL_TEXT_LOCATION "
       "BYTES_EQUAL{,_TEXT} ENUMS_EQUAL_{INT,TYPE}{,_TEXT} "
       "ENUMS_EQUAL_TYPE_LOCATION "
       "CHECK_EQUAL_C_{BOOL,INT,UINT,LONG,ULONG,LONGLONG,ULONGLONG,CHAR,UBYTE,"
       "SBYTE,STRING,POINTER,MEMCMP}{,_TEXT}",
       Role::Assertion, Form::Equal},
      {"CHECK_COMPARE{,_TEXT,_LOCATION}", Role::Assertion, Form::ByOperator},
      {"{STRCMP_CONTAINS,STRCMP_NOCASE_CONTAINS,DOUBLES_EQUAL}{,_TEXT,_"
       "LOCATION} "
       "{BITS_EQUAL,CHECK_EQUAL_ZERO,CHECK_EQUAL_C_REAL,CHECK_EQUAL_C_BITS}{,_"
       "TEXT} BITS_LOCATION",
       Role::Assertion},
      {"CHECK_THROWS", Role::Assertion, Form::ThrowsType},
      {"EXPECT_N_LEAKS", Role::Mock},
      {"FAIL{,_TEST}{,_LOCATION} FAIL{,_TEXT}_C UT_CRASH", Role::Fail},
      {"TEST_EXIT", Role::Succeed},
      {"UT_PRINT{,_LOCATION}", Role::Log},
  };
  T.Functions = {{"MockSupport::expect{OneCall,NoCall,NCalls}", Role::Mock}};
  T.Fatal = "^(CHECK|FAIL|TEST_EXIT|BITS)|_(EQUAL|CONTAINS)";
  T.DetectsLeaks = true;
  T.StrictMockMarkers = "D_MockSupport{,_c}_h";
  T.NamesSuite = true;
  T.IsKnownByFunction = true;
  T.FailingFunctions =
      "MockSupport::{checkExpectations,actualCall} mock{,_scope}_c "
      "UtestShell::{fail,failWith,assertTrue} "
      "TestTestingFixture::{assertPrintContains,assertPrintContainsNot,"
      "checkTestFailsWithProperTestLocation}";
  T.SetUp = "setup";
  T.TearDown = "teardown";
  T.Disabled = "^IGNORE_TEST";
  T.ComparesBytes = "^(MEMCMP|STRNCMP)_EQUAL";
  T.Runners = "CommandLineTestRunner::RunAllTests";
  T.Observer = "cpputest";
  T.ObservesMocks = true;
  T.FailStatement = "FAIL({0});";
  T.ThrowAdvice = "CHECK_THROWS";
  return T;
}

const Framework &cppUTest() {
  static const Framework Instance(table());
  return Instance;
}

} // namespace vacuity
