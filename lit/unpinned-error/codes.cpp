// A result that says which error it was, and a test that does not ask.
// RUN: %check 'vacuity-*'

#include "mail.h"
#include "spool.h"
#include <gmock/gmock.h>

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <iostream>
#include <sstream>
#include <unistd.h>

TEST(Status, EverySpellingOfNotOk) {
  EXPECT_FALSE(mail::fetch(1).ok()); // CHECK-WARNING: unpinned-error
  ASSERT_FALSE(mail::fetch(2).ok()); // CHECK-WARNING: unpinned-error
  EXPECT_TRUE(!mail::fetch(3).ok()); // CHECK-WARNING: unpinned-error
  EXPECT_EQ(mail::fetch(4).ok(), false); // CHECK-WARNING: unpinned-error
  EXPECT_EQ(false, mail::fetch(5).ok()); // CHECK-WARNING: unpinned-error
  EXPECT_NE(mail::fetch(6).code(), mail::Code::Ok); // CHECK-WARNING: unpinned-error
  EXPECT_FALSE(mail::size_of(7).ok()); // CHECK-WARNING: unpinned-error
}

TEST(Status, Success) {
  EXPECT_TRUE(mail::fetch(1).ok());
  EXPECT_FALSE(!mail::fetch(2).ok());
  EXPECT_EQ(mail::fetch(3).code(), mail::Code::Ok);
  EXPECT_EQ(mail::fetch(4).ok(), mail::connected());
  EXPECT_FALSE(mail::fetch(5).IsNotFound());
}

TEST(Pinned, ByTheCode) {
  const auto status = mail::fetch(1);
  EXPECT_FALSE(status.ok());
  EXPECT_EQ(mail::Code::NotFound, status.code());
}

TEST(Pinned, BeforeTheAssertion) {
  const auto status = mail::fetch(1);
  EXPECT_TRUE(status.IsBusy());
  EXPECT_FALSE(status.ok());
}

TEST(Pinned, InTheSameAssertion) {
  const auto status = mail::fetch(1);
  EXPECT_TRUE(!status.ok() && status.IsBusy());
}

TEST(Pinned, ByOneOfTwoCodes) {
  const auto status = mail::fetch(1);
  ASSERT_FALSE(status.ok());
  EXPECT_TRUE(status.IsBusy() || status.IsNotFound());
}

TEST(Pinned, ByTheMessage) {
  const auto status = mail::fetch(1);
  ASSERT_FALSE(status.ok());
  EXPECT_THAT(status.message(), testing::HasSubstr("no such message"));
}

TEST(Pinned, ByASearchInTheText) {
  const auto status = mail::fetch(1);
  ASSERT_FALSE(status.ok());
  const std::string text = status.ToString();
  EXPECT_NE(text.find("no such message"), std::string::npos);
}

TEST(Pinned, ThroughTheInnerStatus) {
  const auto size = mail::size_of(1);
  ASSERT_FALSE(size.ok());
  EXPECT_TRUE(size.status().IsNotFound());
}

TEST(Pinned, ThroughAReference) {
  const auto size = mail::size_of(1);
  ASSERT_FALSE(size.ok());
  const mail::Status &status = size.status();
  EXPECT_EQ(status.code(), mail::Code::Denied);
}

MATCHER(IsBusy, "") { return arg.IsBusy(); }

TEST(Pinned, ByAMatcher) {
  const auto status = mail::fetch(1);
  ASSERT_FALSE(status.ok());
  EXPECT_THAT(status, IsBusy());
}

static void expect_busy(const mail::Status &status) { EXPECT_TRUE(status.IsBusy()); }
void expect_denied(const mail::Status &status);

TEST(Pinned, ByAHelper) {
  const auto first = mail::fetch(1), second = mail::fetch(2);
  ASSERT_FALSE(first.ok());
  expect_busy(first);
  ASSERT_FALSE(second.ok());
  expect_denied(second);
}

TEST(Unpinned, ARepeatedCallIsANewValue) {
  EXPECT_FALSE(mail::fetch(1).ok()); // CHECK-WARNING: unpinned-error
  EXPECT_EQ(mail::fetch(1).code(), mail::Code::NotFound);
}

TEST(Pinned, InEachRoundOfALoop) {
  for (int id : {1, 2}) {
    const auto status = mail::fetch(id);
    ASSERT_FALSE(status.ok());
    EXPECT_TRUE(status.IsNotFound());
  }
}

class Kept : public testing::Test {
protected:
  mail::Status status;
};

TEST_F(Kept, PinnedInAMember) {
  status = mail::fetch(1);
  EXPECT_FALSE(status.ok());
  EXPECT_TRUE(status.IsBusy());
}

TEST_F(Kept, UnpinnedInAMember) {
  status = mail::fetch(1);
  EXPECT_FALSE(status.ok()); // CHECK-WARNING: unpinned-error
}

TEST(Unpinned, Printed) {
  const auto status = mail::fetch(1);
  EXPECT_FALSE(status.ok()); // CHECK-WARNING: unpinned-error
  std::cout << status.ToString() << '\n';
}

TEST(Unpinned, Streamed) {
  const auto status = mail::fetch(1);
  EXPECT_FALSE(status.ok()) << status.ToString(); // CHECK-WARNING: unpinned-error
  EXPECT_EQ(mail::unread(), 0) << status.message();
}

TEST(Unpinned, Traced) {
  const auto status = mail::fetch(1);
  SCOPED_TRACE(status.message());
  EXPECT_FALSE(status.ok()); // CHECK-WARNING: unpinned-error
}

TEST(Unpinned, AnotherResultIsPinned) {
  const auto first = mail::fetch(1), second = mail::fetch(2);
  EXPECT_FALSE(first.ok()); // CHECK-WARNING: unpinned-error
  EXPECT_TRUE(second.IsBusy());
}

TEST(Unpinned, ThePinWasForTheEarlierValue) {
  auto status = mail::fetch(1);
  EXPECT_FALSE(status.ok());
  EXPECT_TRUE(status.IsBusy());
  status = mail::fetch(2);
  EXPECT_FALSE(status.ok()); // CHECK-WARNING: unpinned-error
}

TEST(Unpinned, ThePinIsForTheLaterValue) {
  auto status = mail::fetch(1);
  EXPECT_FALSE(status.ok()); // CHECK-WARNING: unpinned-error
  status = mail::fetch(2);
  EXPECT_FALSE(status.ok());
  EXPECT_TRUE(status.IsBusy());
}

TEST(Expected, Failed) {
  EXPECT_FALSE(mail::count_in("a").has_value()); // CHECK-WARNING: unpinned-error
  EXPECT_FALSE(mail::count_in("b")); // CHECK-WARNING: unpinned-error
  EXPECT_TRUE(mail::count_in("c"));
  const auto count = mail::count_in("d");
  ASSERT_FALSE(count);
  EXPECT_EQ(count.error(), mail::Code::NotFound);
}

TEST(ErrorCode, AnyValue) {
  EXPECT_TRUE(mail::expunge(1)); // CHECK-WARNING: unpinned-error
  EXPECT_FALSE(!mail::expunge(2)); // CHECK-WARNING: unpinned-error
  EXPECT_TRUE(static_cast<bool>(mail::expunge(3))); // CHECK-WARNING: unpinned-error
  EXPECT_NE(mail::expunge(4).value(), 0); // CHECK-WARNING: unpinned-error
  EXPECT_NE(mail::expunge(5), std::error_code()); // CHECK-WARNING: unpinned-error
  EXPECT_FALSE(mail::expunge(6));
  EXPECT_EQ(mail::expunge(7), std::errc::permission_denied);
}

TEST(ErrorCode, OutParameter) {
  std::error_code error;
  mail::expunge(1, error);
  EXPECT_TRUE(error); // CHECK-WARNING: unpinned-error
  mail::expunge(2, error);
  EXPECT_TRUE(error);
  EXPECT_EQ(error.value(), EACCES);
}

TEST(Enumeration, AnythingButSuccess) {
  EXPECT_NE(spool_submit("a"), SPOOL_OK); // CHECK-WARNING: unpinned-error
  EXPECT_NE(SPOOL_OK, spool_submit("b")); // CHECK-WARNING: unpinned-error
  EXPECT_TRUE(spool_submit("c") != SPOOL_OK); // CHECK-WARNING: unpinned-error
  EXPECT_FALSE(spool_submit("d") == SPOOL_OK); // CHECK-WARNING: unpinned-error
  EXPECT_NE(spool_submit("e"), SPOOL_FULL);
  EXPECT_EQ(spool_submit("f"), SPOOL_OK);
}

TEST(Enumeration, Pinned) {
  const spool_status status = spool_submit("a");
  ASSERT_NE(status, SPOOL_OK);
  EXPECT_EQ(status, SPOOL_FULL);
}

#define MAIL_OK 0

TEST(Enumeration, SuccessIsAMacro) {
  const int result = spool_pick();
  EXPECT_NE(result, MAIL_OK); // CHECK-WARNING: unpinned-error
}

TEST(Errno, NotLookedAt) {
  EXPECT_EQ(-1, unlink("/no/such/file")); // CHECK-WARNING: unpinned-error
  const int file = open("/no/such/file", O_RDONLY);
  EXPECT_EQ(file, -1) << strerror(errno); // CHECK-WARNING: unpinned-error
}

TEST(Errno, OverwrittenByTheNextCall) {
  EXPECT_EQ(unlink("/no/such/file"), -1); // CHECK-WARNING: unpinned-error
  EXPECT_EQ(rmdir("/no/such/folder"), -1);
  EXPECT_EQ(errno, ENOENT);
}

TEST(Errno, SavedFirst) {
  const int result = unlink("/no/such/file");
  const int error = errno;
  EXPECT_EQ(result, -1);
  EXPECT_EQ(error, ENOENT);
}

TEST(Errno, InTheSameAssertion) {
  EXPECT_TRUE(unlink("/no/such/file") == -1 && errno == ENOENT);
}

TEST(Errno, SuccessOrNoErrno) {
  EXPECT_NE(open("/dev/null", O_RDONLY), -1);
  EXPECT_EQ(mail::port("?"), -1);
}

TEST(NoCode, ToAskFor) {
  EXPECT_FALSE(mail::connected());
  EXPECT_FALSE(mail::lookup("a"));
  EXPECT_EQ(mail::lookup("b"), std::nullopt);
  EXPECT_FALSE(mail::connect("a").ok());
  EXPECT_FALSE(mail::connect("b"));
  EXPECT_FALSE(mail::make_folder());
  EXPECT_NE(mail::unread(), 0);
  EXPECT_NE(std::strcmp(mail::banner(), "a"), 0);
  std::istringstream stream("x");
  int number;
  EXPECT_FALSE(stream >> number);
}

template <class Id>
void expect_missing(Id id) {
  const mail::Status status = mail::fetch(id);
  EXPECT_FALSE(status.ok()); // CHECK-WARNING: unpinned-error
}

TEST(Template, OnceForAllInstantiations) {
  expect_missing(1);
  expect_missing('a');
}
