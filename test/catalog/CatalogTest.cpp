#include "lib/catalog/Errors.h"
#include "lib/catalog/Framework.h"
#include "lib/catalog/TestNames.h"

#include <gmock/gmock.h>

using namespace vacuity;
using testing::ElementsAre;

TEST(Names, ExpandLikeAShell) {
  EXPECT_THAT(expandNames("{A,B}_{,X}y  z"),
              ElementsAre("A_y", "A_Xy", "B_y", "B_Xy", "z"));
}

TEST(Names, AreFoundWholeOrByTheirLastPart) {
  const NameSet Names = "std::{sort,ranges::sort} qsort";
  EXPECT_TRUE(Names.contains("std::ranges::sort"));
  EXPECT_FALSE(Names.contains("sort"));
  EXPECT_TRUE(Names.mayContain("sort"));
  EXPECT_FALSE(Names.mayContain("ranges"));
}

TEST(Names, SplitIntoWords) {
  EXPECT_THAT(splitWords("kHTTPStatus_OK"),
              ElementsAre("k", "http", "status", "ok"));
  EXPECT_THAT(splitWords("keeps rand48 order!"),
              ElementsAre("keeps", "rand48", "order"));
}

TEST(Names, PatternGivesItsGroup) {
  const Pattern Assigned = "fini=([a-z]+)";
  EXPECT_EQ(Assigned.group("init=open,fini=close)"), "close");
  EXPECT_EQ(Assigned.group("init=open"), "");
}

TEST(TestNames, NameAFixtureOrDoNot) {
  for (const char *Name : {"setup", "group_teardown_db", "setUpStore"})
    EXPECT_TRUE(namesFixture(Name)) << Name;
  for (const char *Name : {"resets_upward", "initials"})
    EXPECT_FALSE(namesFixture(Name)) << Name;
}

TEST(TestNames, CleanUpIsNotFoundAcrossWords) {
  for (const char *Name :
       {"node_deinit", "HAL_DeInit", "deinitialize", "tearDown", "sslcleanup"})
    EXPECT_TRUE(namesCleanUp(Name)) << Name;
  for (const char *Name : {"node_init", "DecodeInit"})
    EXPECT_FALSE(namesCleanUp(Name)) << Name;
}

TEST(Errors, MembersHaveOnePlainName) {
  for (const char *Name :
       {"getErrorCode", "error_code_", "m_errorCode", "ErrorCode"})
    EXPECT_EQ(plainName(Name), "errorcode") << Name;
  EXPECT_EQ(plainName("get"), "get");
}

TEST(Errors, SuccessIsToldByName) {
  for (const char *Name : {"DB_OK", "kSuccess", "NO_ERROR", "LY_ERR_NONE"})
    EXPECT_TRUE(namesSuccess(Name)) << Name;
  for (const char *Name : {"NOT_OK", "W_OK", "OK_BUTTON", "NONE", ""})
    EXPECT_FALSE(namesSuccess(Name)) << Name;
}

TEST(TestNames, PromiseAnOrderOrDoNot) {
  for (const char *Name :
       {"PreservesOrder", "InInsertionOrder", "the order is kept"})
    EXPECT_TRUE(promisesOrder(Name)) << Name;
  for (const char *Name : {"InAnyOrder", "DoesNotPreserveOrder",
                           "PlacesAnOrder", "Order", "InOrderToLoad"})
    EXPECT_FALSE(promisesOrder(Name)) << Name;
}

TEST(Frameworks, OwnTheirFilesAndNotTheirUsers) {
  EXPECT_EQ(frameworkOfFile("third_party/gtest/internal/gtest-port.h"),
            &googleTest());
  EXPECT_EQ(frameworkOfFile("vendor/unity/src/unity.c"), &unity());
  EXPECT_EQ(frameworkOfFile("doctest/parts/public/macros.h"), &doctest());
  EXPECT_EQ(frameworkOfFile("QtTest.framework/Headers/qtestcase.h"), &qtTest());
  for (const char *Path :
       {"gtest/gtest_prod.h", "test/gtest-extra.h", "test/unity.c",
        "test/cmocka.c", "QtTest/main.cpp", "system/qtest.h", "glib/gstring.h",
        "qa/cppunit/helpers.h", "src/criterion/gini.h",
        "CppUTest/MemoryLeakDetectorNewMacros.h"})
    EXPECT_EQ(frameworkOfFile(Path), nullptr) << Path;
}

TEST(Frameworks, KnowWhichAssertionsEndTheTest) {
  EXPECT_TRUE(googleTest().findMacro("ASSERT_EQ")->isFatal());
  EXPECT_FALSE(googleTest().findMacro("EXPECT_EQ")->isFatal());
  EXPECT_TRUE(catch2().findMacro("CATCH_REQUIRE_FALSE")->isFatal());
  EXPECT_FALSE(catch2().findMacro("FAIL_CHECK")->isFatal());
}

TEST(Frameworks, ListNoMacroTwice) {
  ASSERT_FALSE(allFrameworks().empty());
  for (const Framework *F : allFrameworks()) {
    llvm::StringSet<> Seen;
    for (const MacroRow &Row : F->Macros)
      for (const std::string &Name : expandNames(Row.Names))
        EXPECT_TRUE(Seen.insert(Name).second) << Name;
  }
}
