// A handler that expects an error, and a 'try' that does not insist on one.
// RUN: %check 'vacuity-*'

#include "mail.h"
#include <gmock/gmock.h>

#include <cassert>
#include <cstdlib>

TEST(Missing, AssertsOnTheMessage) {
  try { // CHECK-WARNING: missing-fail
    mail::parse("@");
  } catch (const mail::BadAddress &error) {
    EXPECT_STREQ(error.what(), "no user");
  }
}

TEST(Missing, RootType) {
  try { // CHECK-WARNING: missing-fail
    mail::parse("@");
  } catch (const std::exception &error) {
    EXPECT_THAT(error.what(), testing::HasSubstr("no user"));
  }
}

TEST(Missing, ThroughAVariable) {
  try { // CHECK-WARNING: missing-fail
    mail::parse("@");
  } catch (mail::BadAddress &error) {
    const std::string message = error.what();
    ASSERT_EQ(message, "no user");
  }
}

static void expect_at_start(const mail::BadAddress &error) { EXPECT_EQ(error.offset, 0); }

TEST(Missing, ThroughAHelper) {
  try { // CHECK-WARNING: missing-fail
    mail::parse("@");
  } catch (const mail::BadAddress &error) {
    expect_at_start(error);
  }
}

TEST(Missing, AnotherHandlerFails) {
  try { // CHECK-WARNING: missing-fail
    mail::parse("@");
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 0);
  } catch (...) {
    FAIL() << "wrong type";
  }
}

TEST(Missing, OnceForTwoHandlers) {
  try { // CHECK-WARNING: missing-fail
    mail::send("@");
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 0);
  } catch (const mail::ServerError &error) {
    EXPECT_EQ(error.code(), 553);
  }
}

TEST(Missing, LaterAssertionsAreAboutSomethingElse) {
  try { // CHECK-WARNING: missing-fail
    mail::send("@");
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 0);
  }
  EXPECT_EQ(mail::unread(), 0);
}

TEST(Missing, AnotherStatementWasCheckedToThrow) {
  EXPECT_THROW(mail::parse("@"), mail::BadAddress);
  try { // CHECK-WARNING: missing-fail
    mail::parse("a@");
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 2);
  }
}

TEST(Missing, TheFlagIsNeverAsserted) {
  bool caught = false;
  try { // CHECK-WARNING: missing-fail
    mail::parse("@");
  } catch (const mail::BadAddress &error) {
    caught = true;
    EXPECT_EQ(error.offset, 0);
  }
}

template <class Text>
void expect_rejected(Text text) {
  try { // CHECK-WARNING: missing-fail
    mail::parse(text);
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 0);
  }
}

TEST(Missing, OnceInAHelperTemplate) {
  expect_rejected("@");
  expect_rejected(std::string("@@"));
}

#define EXPECT_OFFSET(statement, wanted)    \
  try {                                     \
    statement;                              \
    FAIL() << "no error";                   \
  } catch (const mail::BadAddress &error) { \
    EXPECT_EQ(error.offset, wanted);        \
  }

TEST(Insists, InTheProjectsMacro) { EXPECT_OFFSET(mail::parse("@"), 0); }

static void unreachable() { ADD_FAILURE() << "no error"; }
void fail_elsewhere();

#define ENDING_WITH(ending)                 \
  try {                                     \
    mail::parse("@");                       \
    ending;                                 \
  } catch (const mail::BadAddress &error) { \
    EXPECT_EQ(error.offset, 0);             \
  }

TEST(Insists, ByItsLastStatement){
    ENDING_WITH(GTEST_FAIL())
        ENDING_WITH(ASSERT_TRUE(false) << "no error")
            ENDING_WITH(EXPECT_FALSE(true))
                ENDING_WITH(EXPECT_FALSE("no error"))
                    ENDING_WITH(EXPECT_TRUE(!"no error"))
                        ENDING_WITH(EXPECT_EQ(0, 1))
                            ENDING_WITH(assert(0))
                                ENDING_WITH(std::abort())
                                    ENDING_WITH(throw std::logic_error("no error"))
                                        ENDING_WITH(unreachable())
                                            ENDING_WITH(fail_elsewhere())
                                                ENDING_WITH(mail::flush()) // CHECK-WARNING: missing-fail
}

TEST(Insists, AfterTheTry) {
  try {
    mail::parse("@");
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 0);
    return;
  }
  FAIL() << "no error";
}

TEST(Insists, AfterTheTryInALoop) {
  for (const char *text : {"@", "@@"}) {
    try {
      mail::parse(text);
    } catch (const mail::BadAddress &error) {
      EXPECT_EQ(error.offset, 0);
      continue;
    }
    ADD_FAILURE() << text;
  }
}

TEST(Insists, ByNeverEnding) {
  try {
    for (;;)
      mail::send("ann");
  } catch (const mail::ServerError &error) {
    EXPECT_EQ(error.code(), 552);
  }
}

TEST(Insists, ThrowsItself) {
  try {
    throw mail::BadAddress("no user");
  } catch (const mail::BadAddress &error) {
    EXPECT_STREQ(error.what(), "no user");
  }
}

TEST(Insists, RethrowsAKeptError) {
  try {
    std::rethrow_exception(std::make_exception_ptr(mail::BadAddress("no user")));
  } catch (const mail::BadAddress &error) {
    EXPECT_STREQ(error.what(), "no user");
  }
}

static bool is_rejected(const char *text) {
  try {
    mail::parse(text);
    return false;
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 0);
    return true;
  }
}

static bool is_rejected_too(const char *text) {
  try {
    mail::parse(text);
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 0);
    return true;
  }
  return false;
}

TEST(Insists, ByAVerdict) {
  EXPECT_TRUE(is_rejected("@"));
  EXPECT_TRUE(is_rejected_too("@"));
}

TEST(Flag, SetInTheTry) {
  bool finished = false;
  try {
    mail::parse("@");
    finished = true;
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 0);
  }
  EXPECT_FALSE(finished);
}

TEST(Flag, Counter) {
  int errors = 0;
  for (const char *text : {"@", "@@"}) {
    try {
      mail::parse(text);
    } catch (const mail::BadAddress &error) {
      EXPECT_EQ(error.offset, 0);
      ++errors;
    }
  }
  EXPECT_EQ(errors, 2);
}

TEST(Flag, MessageAssertedLater) {
  std::string message;
  try {
    mail::parse("@");
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 0);
    message = error.what();
  }
  EXPECT_EQ(message, "no user");
}

TEST(NotExpected, TheHandlerFails) {
  try {
    mail::parse("a@b");
  } catch (const mail::BadAddress &error) {
    ADD_FAILURE() << error.what() << " at " << error.offset;
  } catch (const mail::Timeout &error) {
    EXPECT_TRUE(false) << error.what();
  }
}

TEST(NotExpected, TheHandlerAssertsOnSomethingElse) {
  try {
    mail::send("ann");
    EXPECT_EQ(mail::unread(), 1);
  } catch (const mail::Timeout &) {
    EXPECT_EQ(mail::unread(), 0);
  }
}

TEST(Enclosed, ByAnExpectation) {
  ASSERT_THROW(
      try { mail::parse("@"); } catch (const mail::BadAddress &error) {
        EXPECT_EQ(error.offset, 0);
        throw;
      },
      mail::BadAddress);
}

TEST(Enclosed, ThroughALambda) {
  const auto parse = [] {
    try {
      mail::parse("@");
    } catch (const mail::BadAddress &error) {
      EXPECT_EQ(error.offset, 0);
      throw;
    }
  };
  EXPECT_THROW(parse(), mail::BadAddress);
}

TEST(JustChecked, WithOtherSpacing) {
  const std::string text = "@";
  ASSERT_THROW({ mail::parse(text); }, mail::BadAddress);
  try {
    (void)mail::parse(text);
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 0);
  }
}

TEST(Generated, EitherOutcomeIsFine) {
  for (int round = 0; round < 1000; ++round) {
    const std::string text(1, char(std::rand()));
    try {
      mail::parse(text);
    } catch (const mail::BadAddress &error) {
      EXPECT_LE(error.offset, 1);
    }
  }
}
