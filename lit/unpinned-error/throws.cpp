// Expected exceptions and deaths that another one would satisfy.
// RUN: %check 'vacuity-*'

#include "mail.h"
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

using AnyError = std::exception;

TEST(Type, Any) {
  EXPECT_ANY_THROW(mail::parse("@")); // CHECK-WARNING: unpinned-error
  ASSERT_ANY_THROW({ mail::parse("@@"); }); // CHECK-WARNING: unpinned-error
  ASSERT_THROW(mail::parse("@@@"), std::exception); // CHECK-WARNING: unpinned-error
  EXPECT_THROW(mail::parse("@@@@"), AnyError); // CHECK-WARNING: unpinned-error
}

TEST(Type, Specific) {
  EXPECT_THROW(mail::parse("@"), mail::BadAddress);
  EXPECT_THROW(mail::inbox().at(9), std::out_of_range);
  EXPECT_THROW(mail::port("?"), std::invalid_argument);
  EXPECT_THROW(mail::flush(), std::bad_alloc);
  EXPECT_NO_THROW(mail::flush());
}

TEST(Type, RootWithAMessage) {
  EXPECT_THAT([] { mail::parse("@"); },
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("no user")));
}

TEST(Type, RootWhoseMessageIsCheckedInside) {
  EXPECT_THROW(
      try { mail::parse("@"); } catch (const std::exception &error) {
        EXPECT_STREQ(error.what(), "no user");
        throw;
      },
      std::exception);
}

TEST(Type, RootThatTheTestThrows) {
  EXPECT_THROW(mail::for_each([](int) { throw std::exception(); }), std::exception);
}

struct Refuses : mail::Observer {
  void delivered(int) override { throw std::exception(); }
};

TEST(Type, RootThatTheTestsObjectThrows) {
  Refuses observer;
  EXPECT_THROW(mail::deliver(1, observer), std::exception);
}

template <class Error>
void expect_error(const char *text) {
  EXPECT_THROW(mail::parse(text), Error);
}

TEST(Type, Dependent) { expect_error<mail::BadAddress>("@"); }

TEST(Code, Declared) {
  EXPECT_THROW(mail::send("a"), mail::ServerError); // CHECK-WARNING: unpinned-error
  EXPECT_THROW(mail::send("b"), mail::IndexError); // CHECK-WARNING: unpinned-error
  EXPECT_THROW(mail::send("c"), std::system_error); // CHECK-WARNING: unpinned-error
  ASSERT_THROW(mail::send("d"), std::filesystem::filesystem_error); // CHECK-WARNING: unpinned-error
  EXPECT_THROW(mail::send("e"), mail::MailboxFull);
}

TEST(Code, PinnedByTheMessage) {
  EXPECT_THROW(
      {
        try {
          mail::send("a");
        } catch (const mail::IndexError &error) {
          EXPECT_THAT(error.what(), testing::HasSubstr("duplicate"));
          throw;
        }
      },
      mail::IndexError);
}

TEST(Code, PinnedByRunningItAgain) {
  EXPECT_THROW(mail::send("a"), mail::ServerError);
  try {
    mail::send("a");
  } catch (const mail::ServerError &error) {
    EXPECT_EQ(error.code(), 550);
  }
}

TEST(Statement, SeveralCallTheSubject) {
  EXPECT_THROW({ mail::send("a"); mail::flush(); }, mail::Timeout); // CHECK-WARNING: unpinned-error
  EXPECT_THROW({ mail::Folder folder("a"); folder.take(); }, mail::Timeout); // CHECK-WARNING: unpinned-error
  EXPECT_THROW({ int id = mail::pick(); mail::fetch(id); }, mail::Timeout); // CHECK-WARNING: unpinned-error
}

TEST(Statement, OneCallsTheSubject) {
  EXPECT_THROW({ mail::flush(); }, mail::Timeout);
  EXPECT_THROW({ std::string to = "a"; to += "b"; mail::send(to); }, mail::Timeout);
  EXPECT_THROW({ auto port = mail::port("?"); (void)port; }, mail::BadAddress);
  EXPECT_THROW(mail::send(mail::header()), mail::Timeout);
  EXPECT_NO_THROW({ mail::send("a"); mail::flush(); });
}

TEST(Statement, OneFindingForTwoKinds) {
  EXPECT_ANY_THROW({ mail::send("a"); mail::flush(); }); // CHECK-WARNING: unpinned-error
}

TEST(MailDeathTest, AnyOutput) {
  ASSERT_DEATH(mail::flush(), ""); // CHECK-WARNING: unpinned-error
  EXPECT_DEATH(mail::send("a"), ".*"); // CHECK-WARNING: unpinned-error
  EXPECT_DEATH_IF_SUPPORTED(mail::send("b"), ""); // CHECK-WARNING: unpinned-error
  EXPECT_DEBUG_DEATH(mail::send("c"), ""); // CHECK-WARNING: unpinned-error
}

void expect_death(const char *pattern) { EXPECT_DEATH(mail::flush(), pattern); }

TEST(MailDeathTest, Pinned) {
  EXPECT_DEATH(mail::flush(), "queue is corrupt");
  EXPECT_DEATH(mail::flush(), ".*corrupt.*");
  EXPECT_DEATH(mail::flush(), "^$");
  EXPECT_DEATH(mail::flush(), testing::HasSubstr("corrupt"));
  EXPECT_DEATH(mail::flush(), mail::header());
  EXPECT_EXIT(mail::flush(), testing::KilledBySignal(SIGSEGV), "");
  ASSERT_EXIT(mail::flush(), testing::ExitedWithCode(2), ".*");
}
