// Returns that leave a test before it has asserted anything.
// RUN: %check 'vacuity-*'

#include "mail.h"
#include <gmock/gmock.h>

#include <cstdlib>
#include <iostream>

TEST(Early, OnTheEnvironment) {
  if (!std::getenv("MAIL_HOST"))
    return; // CHECK-WARNING: unasserted-path
  EXPECT_TRUE(mail::connected());
}

TEST(Early, PrintingIsNoSkip) {
  if (!mail::connected()) {
    std::cout << "skipping: no server\n";
    return; // CHECK-WARNING: unasserted-path
  }
  EXPECT_EQ(mail::unread(), 0);
}

TEST(Early, NorIsABareSucceed) {
  if (!mail::connected()) {
    SUCCEED();
    return; // CHECK-WARNING: unasserted-path
  }
  EXPECT_EQ(mail::unread(), 0);
}

TEST(Early, OnANullResult) {
  const auto folder = mail::make_folder();
  if (folder == nullptr)
    return; // CHECK-WARNING: unasserted-path
  EXPECT_TRUE(folder->empty());
}

static void expect_no_mail() { EXPECT_EQ(mail::unread(), 0); }

TEST(Early, BeforeAHelperThatAsserts) {
  if (!mail::connected())
    return; // CHECK-WARNING: unasserted-path
  expect_no_mail();
}

TEST(Early, HalfConstantCondition) {
  if (sizeof(long) == 8 && !mail::connected())
    return; // CHECK-WARNING: unasserted-path
  expect_no_mail();
}

#define NEEDS_SERVER()    \
  if (!mail::connected()) \
  return

TEST(Early, InTheProjectsMacro) {
  NEEDS_SERVER(); // CHECK-WARNING: unasserted-path
  expect_no_mail();
}

enum class Protocol { Imap,
                      Pop };
class ByProtocol : public testing::TestWithParam<Protocol> {
  void SetUp() override { ASSERT_TRUE(mail::connected()); }
};
INSTANTIATE_TEST_SUITE_P(All, ByProtocol, testing::Values(Protocol::Imap, Protocol::Pop));

TEST_P(ByProtocol, OnTheParameter) {
  if (GetParam() == Protocol::Pop)
    return; // CHECK-WARNING: unasserted-path
  expect_no_mail();
}

TEST_P(ByProtocol, InASwitch) {
  switch (GetParam()) {
  case Protocol::Pop:
    return; // CHECK-WARNING: unasserted-path
  case Protocol::Imap:
    break;
  }
  expect_no_mail();
}

TEST_P(ByProtocol, EachCaseAsserts) {
  if (GetParam() == Protocol::Pop) {
    EXPECT_TRUE(mail::folders().empty());
    return;
  }
  expect_no_mail();
}

TEST(Asserted, ByAHelper) {
  expect_no_mail();
  if (!mail::connected())
    return;
  EXPECT_TRUE(mail::fetch(1).ok());
}

void log_in();

TEST(Asserted, PerhapsOutOfSight) {
  log_in();
  if (HasFatalFailure())
    return;
  expect_no_mail();
}

static bool check_connected() {
  const bool connected = mail::connected();
  EXPECT_TRUE(connected);
  return connected;
}

TEST(Asserted, InTheCondition) {
  if (!check_connected())
    return;
  expect_no_mail();
}

TEST(Asserted, ByFailing) {
  if (!mail::connected()) {
    ADD_FAILURE() << "no server";
    return;
  }
  expect_no_mail();
}

TEST(Asserted, ReturnIsSuccess) {
  for (int attempt = 0; attempt < 5; ++attempt)
    if (mail::connected())
      return;
  FAIL() << "never connected";
}

TEST(Asserted, ReturnOnTheExpectedError) {
  try {
    mail::parse("@");
  } catch (const mail::BadAddress &) {
    return;
  }
  FAIL() << "no error";
}

struct MockObserver : mail::Observer {
  MOCK_METHOD(void, delivered, (int), (override));
};

TEST(Asserted, ByAMockExpectation) {
  MockObserver observer;
  EXPECT_CALL(observer, delivered(1));
  mail::deliver(1, observer);
  if (!mail::connected())
    return;
  expect_no_mail();
}

TEST(Asserted, TheFrameworksOwnReturns) {
  ASSERT_TRUE(mail::connected());
  ASSERT_NO_FATAL_FAILURE(expect_no_mail());
}

static void skip_without_server() { GTEST_SKIP() << "needs a mail server"; }

TEST(Skipped, ThroughAHelper) {
  if (!mail::connected()) {
    skip_without_server();
    return;
  }
  expect_no_mail();
}

static void require_server() {
  if (!mail::connected())
    GTEST_SKIP() << "needs a mail server";
}

TEST(Skipped, AlreadyByAHelper) {
  require_server();
  if (IsSkipped())
    return;
  expect_no_mail();
}

constexpr bool HasTls = true;
constexpr bool is_big_endian() { return false; }
const int Workers = 1;

TEST(CompileTime, Conditions) {
  if (!HasTls)
    return;
  if (is_big_endian())
    return;
  if (Workers > 1)
    return;
  if constexpr (sizeof(int) < 4)
    return;
  expect_no_mail();
}

template <class T>
class Typed : public testing::Test {};
using Counters = testing::Types<int, unsigned>;
TYPED_TEST_SUITE(Typed, Counters);

TYPED_TEST(Typed, OnTheType) {
  if (!std::is_signed<TypeParam>::value)
    return;
  if (sizeof(TypeParam) < 4)
    return;
  EXPECT_EQ(mail::unread(), 0);
}

TYPED_TEST(Typed, OnceForAllTypes) {
  if (!mail::connected())
    return; // CHECK-WARNING: unasserted-path
  EXPECT_EQ(TypeParam(mail::unread()), TypeParam());
}

static void expect_small(int id) {
  if (id == 0)
    return;
  EXPECT_LT(id, 100);
}

TEST(NotTheTest, HelperAndLambda) {
  expect_small(mail::pick());
  mail::for_each([](int id) {
    if (id == 0)
      return;
    EXPECT_LT(id, 100);
  });
}

TEST(OneFinding, NothingAssertsAtAll) { // CHECK-WARNING: no-assertion
  if (!mail::connected())
    return;
  mail::flush();
}

namespace mail {
constexpr int limit() { return 4; }
} // namespace mail

TEST(Copy, OfAConstant) {
  int limit = mail::limit();
  if (limit < 8)
    return;
  EXPECT_EQ(mail::unread(), 0);
}

TEST(Copy, OfAConstantOnOnePath) {
  int limit = mail::limit();
  if (mail::connected())
    limit = 9;
  if (limit < 8)
    return; // CHECK-WARNING: unasserted-path
  EXPECT_EQ(mail::unread(), 0);
}
