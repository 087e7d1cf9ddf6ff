// What looks like an assertion and is none, each beside its twin that is one.
// RUN: %check 'vacuity-*,-vacuity-unregistered-test'

#include "mail.h"
#include <gmock/gmock.h>

#include <cassert>
#include <cstdlib>
#include <iostream>

TEST(Body, Empty) {} // CHECK-WARNING: no-assertion

TEST(Body, OnlyAComment) { // CHECK-WARNING: no-assertion
  // EXPECT_EQ(mail::unread(), 0);
}

TEST(Body, OnlyPrints) { // CHECK-WARNING: no-assertion
  SCOPED_TRACE("unread");
  RecordProperty("unread", mail::unread());
  std::cout << mail::unread() << '\n';
}

TEST(Body, TheSubjectsChecksAreNotTheTests) { // CHECK-WARNING: no-assertion
  mail::checked_port(25);
}

TEST(Body, NorAreTheStandardLibrarys) { // CHECK-WARNING: no-assertion
  mail::inbox().at(0);
}

TEST(Constant, True) { // CHECK-WARNING: no-assertion
  mail::flush();
  ASSERT_TRUE(true);
  EXPECT_FALSE(false);
  EXPECT_TRUE(1);
}

TEST(Constant, BareSucceed) { // CHECK-WARNING: no-assertion
  mail::flush();
  SUCCEED();
}

TEST(Constant, SucceedWithAReason) {
  mail::flush();
  SUCCEED() << "ThreadSanitizer is the judge";
}

TEST(Success, ReasonInParts) { SUCCEED() << "runs under " << "AddressSanitizer"; }
TEST(Success, Placeholder) { SUCCEED() << "TODO"; } // CHECK-WARNING: no-assertion
TEST(Success, OneWord) { SUCCEED() << "fine"; } // CHECK-WARNING: no-assertion
TEST(Success, Number) { SUCCEED() << 0; } // CHECK-WARNING: no-assertion
TEST(Success, TrueWithAPlaceholder) { EXPECT_TRUE(true) << "fix me later"; } // CHECK-WARNING: no-assertion

TEST(Constant, NoThrow) { ASSERT_NO_THROW(mail::flush()); }

TEST(Constant, PinsADefinition) { EXPECT_EQ(sizeof(mail::Code), 4u); }

TEST(Dead, AfterAReturn) { // CHECK-WARNING: no-assertion
  return;
  EXPECT_EQ(mail::unread(), 0);
}

TEST(Dead, UnderFalse) { // CHECK-WARNING: no-assertion
  if (false)
    EXPECT_EQ(mail::unread(), 0);
  while (0) {
    FAIL();
  }
}

TEST(Dead, ElseOfTrue) { // CHECK-WARNING: no-assertion
  if (true)
    mail::flush();
  else
    FAIL();
}

TEST(Dead, DoWhileFalseRuns) {
  do {
    EXPECT_EQ(mail::unread(), 0);
  } while (false);
}

constexpr bool HasTls = false;
#define WITH_SPAM_FILTER 0

TEST(OtherConfiguration, ConstantFlag) {
  if (HasTls)
    EXPECT_EQ(mail::port("imaps://a"), 993);
}

TEST(OtherConfiguration, MacroFlag) {
  if (WITH_SPAM_FILTER)
    EXPECT_LT(mail::spam_score(), 1);
}

TEST(OtherConfiguration, IfConstexpr) {
  if constexpr (sizeof(long) == 2)
    EXPECT_EQ(mail::quota(), 65535u);
}

TEST(OtherConfiguration, Ifdef) {
  mail::flush();
#ifdef _WIN32
  EXPECT_EQ(mail::header(), "\r\n");
#endif
}

TEST(OtherConfiguration, Else) {
#if !WITH_SPAM_FILTER
  mail::flush();
#else
  ASSERT_LT(mail::spam_score(), 1);
#endif
}

static void expect_crlf() {
#ifdef _WIN32
  EXPECT_EQ(mail::header(), "\r\n");
#endif
}

TEST(OtherConfiguration, InAHelper) { expect_crlf(); }

TEST(OtherConfiguration, HasNoneEither) { // CHECK-WARNING: no-assertion
#ifdef _WIN32
  mail::flush();
#endif
}

TEST(Lambda, NeverUsed) { // CHECK-WARNING: no-assertion
  const auto check = [](int id) { EXPECT_GT(id, 0); };
  mail::flush();
}

TEST(Lambda, Called) {
  const auto check = [](int id) { EXPECT_GT(id, 0); };
  check(mail::pick());
}

TEST(Lambda, AssertsNothing) { // CHECK-WARNING: no-assertion
  mail::for_each([](int id) { mail::fetch(id); });
}

static testing::AssertionResult is_empty() {
  if (mail::unread() != 0)
    return testing::AssertionFailure() << "there is unread mail";
  return testing::AssertionSuccess();
}

TEST(Verdict, ResultDropped) { is_empty(); } // CHECK-WARNING: no-assertion
TEST(Verdict, Comparison) { mail::unread() == 0; } // CHECK-WARNING: no-assertion
TEST(Verdict, Matcher) { // CHECK-WARNING: no-assertion
  testing::Value(mail::unread(), testing::Eq(0));
}
TEST(Verdict, Asserted) { EXPECT_TRUE(is_empty()); }

TEST(Exit, WithSuccess) { // CHECK-WARNING: no-assertion
  mail::flush();
  std::exit(0);
}

TEST(Exit, WithFailure) {
  if (mail::unread())
    std::exit(1);
}

TEST(Exit, Abort) {
  if (mail::unread())
    std::abort();
}

TEST(Exit, Throw) {
  if (mail::unread())
    throw std::runtime_error("there is unread mail");
}

TEST(Exit, Assert) { assert(mail::unread() == 0); }

struct MockObserver : mail::Observer {
  MOCK_METHOD(void, delivered, (int), (override));
};

TEST(Mock, WithoutExpectations) { // CHECK-WARNING: no-assertion
  testing::NiceMock<MockObserver> observer;
  ON_CALL(observer, delivered).WillByDefault(testing::Return());
  mail::deliver(1, observer);
}

TEST(Mock, ExpectsNoCall) {
  MockObserver observer;
  EXPECT_CALL(observer, delivered).Times(0);
  mail::deliver(0, observer);
}

TEST(Mock, Strict) {
  testing::StrictMock<MockObserver> observer;
  mail::deliver(0, observer);
}

TEST(Mock, StrictOnTheHeap) {
  using Strict = testing::StrictMock<MockObserver>;
  auto observer = std::make_unique<Strict>();
  mail::deliver(0, *observer);
}

TEST(Skip, Only) { GTEST_SKIP() << "the server is being replaced"; }

class Parameterised : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Ids, Parameterised, testing::Range(0, 5));
TEST_P(Parameterised, Nothing) { mail::fetch(GetParam()); } // CHECK-WARNING: no-assertion
TEST_P(Parameterised, Something) { EXPECT_TRUE(mail::fetch(GetParam()).ok()); }

template <class T>
class Pattern : public testing::Test {};
TYPED_TEST_SUITE_P(Pattern);
TYPED_TEST_P(Pattern, NeverInstantiated) { mail::flush(); } // CHECK-WARNING: no-assertion
TYPED_TEST_P(Pattern, Something) { EXPECT_EQ(TypeParam(), TypeParam(0)); }

void test_not_a_test_in_a_framework() { mail::flush(); }
