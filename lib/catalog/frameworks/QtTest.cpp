// The table for Qt Test, versions 5 and 6.

#include "lib/catalog/Framework.h"

namespace vacuity {

static FrameworkTable table() {
  FrameworkTable T;
  T.Name = "Qt Test";
  // With what Q_OBJECT declares and moc defines, which no test author wrote.
  T.Files = "(^|/)(QtTest(\\.framework/.*)?|testlib)/q[a-z_-]*\\.h$|(^|/"
            ")QtTest/Q[A-Za-z]*$"
            "|/(qobjectdefs|qtmetamacros)\\.h$|\\.moc$|/moc_[^/]*\\.cpp$";
  T.FileHints = {"QtTest",       "testlib/", "qobjectdefs",
                 "qtmetamacros", ".moc",     "moc_"};
  T.GeneratedFiles = "\\.moc$|(^|/)moc_[^/]*\\.cpp$";
  T.Markers = "QVERIFY2";
  T.Signs = "QTEST_{,APPLESS_,GUILESS_}MAIN qExec "
            "Q{,TRY_}{VERIFY,VERIFY2,COMPARE} QCOMPARE_EQ "
            "QFAIL QSKIP QFETCH QTEST initTestCase";
  T.Macros = {
      {"QTEST_{,APPLESS_,GUILESS_}MAIN", Role::Suite},
      {"QVERIFY{,2} QTRY_VERIFY{,2}{,_WITH_TIMEOUT}", Role::Assertion,
       Form::True},
      {"QCOMPARE{,_EQ} QTRY_COMPARE{,_EQ}{,_WITH_TIMEOUT}", Role::Assertion,
       Form::Equal},
      {"QCOMPARE_NE QTRY_COMPARE_NE{,_WITH_TIMEOUT}", Role::Assertion,
       Form::NotEqual},
      {"QCOMPARE_LT QTRY_COMPARE_LT{,_WITH_TIMEOUT}", Role::Assertion,
       Form::Less},
      {"QCOMPARE_LE QTRY_COMPARE_LE{,_WITH_TIMEOUT}", Role::Assertion,
       Form::LessEqual},
      {"QCOMPARE_GT QTRY_COMPARE_GT{,_WITH_TIMEOUT}", Role::Assertion,
       Form::Greater},
      {"QCOMPARE_GE QTRY_COMPARE_GE{,_WITH_TIMEOUT}", Role::Assertion,
       Form::GreaterEqual},
      {"QVERIFY_{EXCEPTION_THROWN,THROWS_EXCEPTION}", Role::Assertion,
       Form::ThrowsType},
      {"QVERIFY_THROWS_NO_EXCEPTION", Role::Assertion, Form::NoThrow},
      // A benchmark states that the test is there to measure.
      {"QTEST QCOMPARE_3WAY QVERIFY_EVENT QBENCHMARK{,_ONCE}", Role::Assertion},
      {"QFAIL", Role::Fail},
      {"QSKIP", Role::Skip},
      {"QEXPECT_FAIL QWARN", Role::Notice},
  };
  T.Functions = {
      {"QTest::{ignoreMessage,failOnWarning}", Role::Mock},
      {"QTest::qFail", Role::Fail},
      {"QTest::qSkip", Role::Skip},
  };
  T.Fatal = "^Q(TRY_)?(VERIFY|COMPARE)|^Q(TEST|FAIL)$";
  T.IsKnownByFunction = true;
  T.TestBases = "QObject";
  T.TestMethods = ".";
  T.TestSections = "^private(slots|Q_SLOTS):";
  T.DataMethods = "_data$";
  // What the macro SLOT makes.
  T.MethodReference = "^1([A-Za-z0-9_]+)\\(";
  T.FailingFunctions = "QTest::{qVerify,qCompare,qTest,compare_helper,"
                       "reportResult,setBenchmarkResult}";
  T.StrictTypes = "QAbstractItemModelTester";
  T.StatusFunctions = "QTest::currentTest{Failed,Resolved}";
  T.SetUp = "init";
  T.TearDown = "cleanup";
  T.SuiteSetUp = "initTestCase";
  T.SuiteTearDown = "cleanupTestCase";
  T.Runners = "QTest::qExec";
  T.Observer = "qt_test";
  T.FailStatement = "QFAIL({0});";
  T.FailStatementWithValue = "QTest::qFail({0}, __FILE__, __LINE__);";
  T.SkipAdvice = "QSKIP(\"reason\")";
  T.ThrowAdvice = "QVERIFY_THROWS_EXCEPTION|QVERIFY_EXCEPTION_THROWN";
  T.NoThrowAdvice = "QVERIFY_THROWS_NO_EXCEPTION";
  return T;
}

const Framework &qtTest() {
  static const Framework Instance(table());
  return Instance;
}

} // namespace vacuity
