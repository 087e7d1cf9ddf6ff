// A verdict follows the paths that a value takes, and not the order of the text.
// RUN: %check vacuity-unpinned-error

#include "mail.h"
#include <gtest/gtest.h>

#include <cerrno>
#include <unistd.h>

TEST(Branches, SubjectInEither) {
  mail::Status first, second;
  if (mail::connected())
    first = mail::fetch(1);
  else
    first = mail::Status::OK();
  EXPECT_FALSE(first.ok()); // CHECK-WARNING: unpinned-error
  if (!mail::connected())
    second = mail::Status::OK();
  else
    second = mail::fetch(1);
  EXPECT_FALSE(second.ok()); // CHECK-WARNING: unpinned-error
}

TEST(Branches, SubjectInAChoice) {
  const mail::Status status = mail::connected() ? mail::fetch(1) : mail::Status();
  EXPECT_FALSE(status.ok()); // CHECK-WARNING: unpinned-error
}

TEST(Branches, SubjectOnAPathThatLeaves) {
  mail::Status status;
  if (mail::connected()) {
    status = mail::fetch(1);
    return;
  }
  EXPECT_FALSE(status.ok());
}

TEST(Branches, SubjectInTheLastRound) {
  mail::Status status;
  for (int round = 0; round < 2; ++round) {
    if (round > 0)
      EXPECT_FALSE(status.ok()); // CHECK-WARNING: unpinned-error
    status = mail::fetch(round);
  }
}

TEST(Branches, DetailOnAnotherPath) {
  const int result = unlink("a");
  if (mail::connected())
    EXPECT_EQ(result, -1); // CHECK-WARNING: unpinned-error
  else
    EXPECT_EQ(errno, ENOENT);
}

TEST(Copies, ManyOfThem) {
  const auto a = mail::fetch(1), b = a, c = b, d = c, e = d, f = e, g = f;
  EXPECT_FALSE(g.ok()); // CHECK-WARNING: unpinned-error
}

TEST(Copies, TheOriginalIsPinned) {
  const auto status = mail::fetch(1), copy = status;
  EXPECT_FALSE(copy.ok());
  EXPECT_TRUE(status.IsBusy());
}

static void expect_unread(const mail::Status &status, const mail::Status &shown) {
  EXPECT_TRUE(status.IsBusy()) << shown.message();
}

TEST(Helper, JudgesOneParameter) {
  const auto first = mail::fetch(1), second = mail::fetch(2);
  EXPECT_FALSE(first.ok());
  EXPECT_FALSE(second.ok()); // CHECK-WARNING: unpinned-error
  expect_unread(first, second);
}

#define TIMES_4(code) code code code code
#define FAR TIMES_4(TIMES_4(TIMES_4(EXPECT_EQ(mail::unread() + 1, 2);)))

TEST(Far, Errno) {
  EXPECT_EQ(unlink("a"), -1);
  FAR;
  EXPECT_EQ(errno, ENOENT);
  EXPECT_EQ(rmdir("b"), -1); // CHECK-WARNING: unpinned-error
}

TEST(Far, TheSameCallInATry) {
  EXPECT_ANY_THROW(mail::send("a"));
  EXPECT_ANY_THROW(mail::send("b")); // CHECK-WARNING: unpinned-error
  FAR;
  try {
    mail::send("a");
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 1);
  }
}
