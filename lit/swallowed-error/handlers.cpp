// Handlers that let a test pass whatever was thrown, and those that do not.
// RUN: %check 'vacuity-*'

#include "mail.h"
#include <gmock/gmock.h>

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <iostream>

TEST(Swallows, Silently) {
  try {
    EXPECT_EQ(mail::port("imap://a"), 143);
  } catch (...) { // CHECK-WARNING: swallowed-error
  }
}

TEST(Swallows, RootByValue) {
  try {
    EXPECT_EQ(mail::port("imap://a"), 143);
  } catch (std::exception error) { // CHECK-WARNING: swallowed-error
    std::printf("%s\n", error.what());
  }
}

using AnyError = std::exception;

TEST(Swallows, RootThroughAnAlias) {
  try {
    mail::send("ann");
  } catch (const AnyError &) { // CHECK-WARNING: swallowed-error
  }
  EXPECT_EQ(mail::unread(), 0);
}

TEST(Swallows, ByReturning) {
  try {
    mail::send("ann");
  } catch (...) { // CHECK-WARNING: swallowed-error
    return;
  }
  EXPECT_EQ(mail::unread(), 1);
}

TEST(Swallows, BySkipping) {
  try {
    mail::send("ann");
  } catch (const std::exception &error) { // CHECK-WARNING: swallowed-error
    GTEST_SKIP() << "no mail server: " << error.what();
  }
  EXPECT_EQ(mail::unread(), 1);
}

TEST(Swallows, ByContinuing) {
  for (const char *url : {"imap://a", "imap://b"}) {
    try {
      EXPECT_EQ(mail::port(url), 143);
    } catch (...) { // CHECK-WARNING: swallowed-error
      continue;
    }
  }
}

TEST(Swallows, BySucceeding) {
  try {
    mail::parse("@");
    FAIL() << "no error";
  } catch (...) { // CHECK-WARNING: swallowed-error
    SUCCEED();
  }
}

TEST(Swallows, AnyErrorIsTheExpectedOne) {
  try {
    mail::parse("@");
    ADD_FAILURE();
  } catch (const std::exception &) { // CHECK-WARNING: swallowed-error
  }
}

TEST(Swallows, FlagAssertedTrue) {
  bool caught = false;
  try {
    mail::parse("@");
  } catch (...) { // CHECK-WARNING: swallowed-error
    caught = true;
  }
  ASSERT_TRUE(caught);
}

TEST(Swallows, FlagComparedWithTrue) {
  bool caught = false;
  try {
    mail::parse("@");
  } catch (...) { // CHECK-WARNING: swallowed-error
    caught = true;
  }
  EXPECT_EQ(caught, true);
}

TEST(Swallows, AfterASpecificHandler) {
  try {
    EXPECT_EQ(mail::port("imap://a"), 143);
  } catch (const mail::BadAddress &error) {
    FAIL() << error.what();
  } catch (...) { // CHECK-WARNING: swallowed-error
    std::cerr << "something else went wrong\n";
  }
}

TEST(Swallows, RethrowsOnOnePath) {
  try {
    EXPECT_EQ(mail::port("imap://a"), 143);
  } catch (...) { // CHECK-WARNING: swallowed-error
    if (mail::connected())
      throw;
  }
}

static void note(const char *text) { std::cout << text << '\n'; }

TEST(Swallows, ThroughAHelperThatLogs) {
  try {
    EXPECT_EQ(mail::port("imap://a"), 143);
  } catch (const std::exception &error) { // CHECK-WARNING: swallowed-error
    note(error.what());
  }
}

static void expect_port(const char *url, int wanted) {
  try {
    EXPECT_EQ(mail::port(url), wanted);
  } catch (...) { // CHECK-WARNING: swallowed-error
  }
}

TEST(Swallows, InAHelper) {
  expect_port("imap://a", 143);
  expect_port("pop://a", 110);
}

TEST(Swallows, InALambda) {
  mail::for_each([](int id) {
    try {
      EXPECT_TRUE(mail::fetch(id).ok());
    } catch (...) { // CHECK-WARNING: swallowed-error
    }
  });
}

template <class T>
class Typed : public testing::Test {};
using Texts = testing::Types<std::string, const char *>;
TYPED_TEST_SUITE(Typed, Texts);

TYPED_TEST(Typed, OnceForAllTypes) {
  try {
    EXPECT_EQ(mail::port(TypeParam("imap://a")), 143);
  } catch (...) { // CHECK-WARNING: swallowed-error
  }
}

TEST(TypedHandler, PrintsAndSkipsAssertions) {
  try {
    mail::send("ann");
    EXPECT_EQ(mail::unread(), 1);
  } catch (const mail::Timeout &error) { // CHECK-WARNING: swallowed-error
    std::cerr << "timeout: " << error.what() << std::endl;
  }
}

TEST(TypedHandler, NoAssertionIsSkipped) {
  try {
    mail::flush();
  } catch (const mail::Timeout &error) {
    std::cerr << "timeout: " << error.what() << std::endl;
  }
  EXPECT_EQ(mail::unread(), 0);
}

TEST(TypedHandler, IsTheExpectedError) {
  try {
    mail::parse("@");
    FAIL() << "no error";
  } catch (const mail::BadAddress &) {
  }
}

TEST(TypedHandler, PrintsTheExpectedError) {
  try {
    mail::parse("@");
    FAIL() << "no error";
  } catch (const mail::BadAddress &error) {
    std::cout << "as expected: " << error.what() << '\n';
  }
}

TEST(TypedHandler, SetsAFlag) {
  bool caught = false;
  try {
    mail::parse("@");
  } catch (const mail::BadAddress &) {
    caught = true;
  }
  EXPECT_TRUE(caught);
}

TEST(TypedHandler, SkipsVisibly) {
  try {
    mail::send("ann");
    EXPECT_EQ(mail::unread(), 1);
  } catch (const mail::Timeout &) {
    GTEST_SKIP() << "the mail server does not answer";
  }
}

TEST(Fails, InEveryWay) {
  try {
    mail::flush();
  } catch (...) {
    FAIL();
  }
  try {
    mail::flush();
  } catch (...) {
    ADD_FAILURE();
  }
  try {
    mail::flush();
  } catch (...) {
    ADD_FAILURE_AT("a.cpp", 1);
  }
  try {
    mail::flush();
  } catch (...) {
    GTEST_FAIL();
  }
  try {
    mail::flush();
  } catch (...) {
    EXPECT_TRUE(false);
  }
  try {
    mail::flush();
  } catch (...) {
    ASSERT_FALSE(true);
  }
  try {
    mail::flush();
  } catch (...) {
    EXPECT_TRUE(0);
  }
  try {
    mail::flush();
  } catch (...) {
    EXPECT_EQ(1, 0);
  }
  try {
    mail::flush();
  } catch (...) {
    assert(!"unexpected error");
  }
  try {
    mail::flush();
  } catch (...) {
    assert(false && "unexpected error");
  }
  try {
    mail::flush();
  } catch (...) {
    std::abort();
  }
  try {
    mail::flush();
  } catch (...) {
    std::terminate();
  }
  try {
    mail::flush();
  } catch (...) {
    std::exit(EXIT_FAILURE);
  }
  try {
    mail::flush();
  } catch (...) {
    throw;
  }
  try {
    mail::flush();
  } catch (...) {
    throw std::logic_error("flush");
  }
  try {
    mail::flush();
  } catch (...) {
    std::throw_with_nested(mail::Timeout("flush"));
  }
  try {
    mail::flush();
  } catch (...) {
    std::rethrow_exception(std::current_exception());
  }
}

TEST(Fails, OnBothBranches) {
  try {
    mail::flush();
  } catch (...) {
    if (mail::connected())
      ADD_FAILURE() << "flush threw";
    else
      throw;
  }
}

static void report_failure() { ADD_FAILURE() << "unexpected error"; }
static void clean_up_and_fail() {
  mail::flush();
  report_failure();
}
void fail_elsewhere(const std::exception &error);
[[noreturn]] void give_up();

TEST(Fails, ThroughHelpers) {
  try {
    mail::flush();
  } catch (...) {
    clean_up_and_fail();
  }
  try {
    mail::flush();
  } catch (const std::exception &error) {
    fail_elsewhere(error);
  }
  try {
    mail::flush();
  } catch (...) {
    give_up();
  }
}

TEST(Fails, FlagAssertedFalse) {
  bool caught = false;
  try {
    mail::flush();
  } catch (...) {
    caught = true;
  }
  ASSERT_TRUE(!caught);
}

TEST(Fails, SuccessFlagCleared) {
  bool fine = true;
  try {
    mail::flush();
  } catch (...) {
    fine = false;
  }
  EXPECT_TRUE(fine);
}

TEST(Fails, SuccessFlagNeverSet) {
  bool done = false;
  try {
    mail::flush();
    done = true;
  } catch (...) {
  }
  EXPECT_TRUE(done);
}

TEST(Fails, ErrorsAreCounted) {
  int errors = 0;
  for (int i = 0; i < 3; ++i) {
    try {
      mail::flush();
    } catch (...) {
      ++errors;
    }
  }
  EXPECT_EQ(errors, 0);
}

TEST(Fails, ByFallingThroughToAFailure) {
  try {
    mail::parse("@");
  } catch (const mail::BadAddress &) {
    return;
  } catch (...) {
  }
  FAIL() << "no BadAddress";
}

static testing::AssertionResult flushes() {
  try {
    mail::flush();
  } catch (const std::exception &error) {
    return testing::AssertionFailure() << error.what();
  }
  return testing::AssertionSuccess();
}

static bool sends(const char *to) {
  try {
    mail::send(to);
    return true;
  } catch (...) {
    return false;
  }
}

TEST(Fails, ByAVerdict) {
  EXPECT_TRUE(flushes());
  EXPECT_TRUE(sends("ann"));
}

TEST(Keeps, TheException) {
  std::promise<void> promise;
  try {
    mail::parse("@");
    promise.set_value();
  } catch (...) {
    promise.set_exception(std::current_exception());
  }
  EXPECT_THROW(promise.get_future().get(), mail::BadAddress);
}

TEST(Keeps, TheMessageForALaterAssertion) {
  std::string message;
  try {
    mail::parse("@");
  } catch (const std::exception &error) {
    message = error.what();
  }
  EXPECT_EQ(message, "no user before '@'");
}

TEST(AssertsOnTheError, WithAMatcher) {
  try {
    mail::parse("@");
    FAIL();
  } catch (const std::exception &error) {
    EXPECT_THAT(error.what(), testing::HasSubstr("no user"));
  }
}

TEST(AssertsOnTheError, ThroughAVariable) {
  try {
    mail::parse("@");
    FAIL();
  } catch (const std::exception &error) {
    const std::string message = error.what();
    EXPECT_NE(message.find("no user"), std::string::npos);
  }
}

TEST(AssertsOnTheError, ItsDynamicType) {
  try {
    mail::parse("@");
    FAIL();
  } catch (const std::exception &error) {
    EXPECT_NE(dynamic_cast<const mail::BadAddress *>(&error), nullptr);
  }
}

TEST(AssertsOnTheError, ByRethrowingIntoAnExpectation) {
  try {
    mail::parse("@");
    FAIL();
  } catch (...) {
    EXPECT_THROW(throw, mail::BadAddress);
  }
}

class Flushes : public testing::Test {
  ~Flushes() override {
    try {
      mail::flush();
    } catch (...) {
    }
  }
};

int main(int count, char **arguments) {
  try {
    testing::InitGoogleTest(&count, arguments);
    return RUN_ALL_TESTS();
  } catch (const std::exception &error) {
    std::cerr << error.what();
    return 1;
  }
}
