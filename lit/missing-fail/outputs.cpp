// What a `try` writes shows its outcome only if something reads that value.
// RUN: %check vacuity-missing-fail,vacuity-swallowed-error

#include "mail.h"
#include <gtest/gtest.h>

TEST(Output, OnlyGoesToTheSameCallAgain) {
  std::vector<int> ids;
  try { // CHECK-WARNING: missing-fail
    mail::collect(ids);
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 0);
  }
  mail::flush();
  EXPECT_THROW(mail::collect(ids), mail::Timeout);
}

TEST(Output, GoesToAnotherCall) {
  std::vector<int> ids;
  try {
    mail::collect(ids);
  } catch (const mail::BadAddress &error) {
    EXPECT_EQ(error.offset, 0);
  }
  EXPECT_THROW(mail::sort(ids), mail::Timeout);
}

TEST(Output, IsReplaced) {
  int id = 0;
  try {
    id = mail::pick();
  } catch (...) { // CHECK-WARNING: swallowed-error
  }
  id = mail::unread();
  EXPECT_EQ(id, 3);
}

TEST(Output, IsReplacedSometimes) {
  int id = 0;
  try {
    id = mail::pick();
  } catch (...) {
  }
  if (mail::connected())
    id = mail::unread();
  EXPECT_EQ(id, 3);
}

TEST(Output, GoesIntoItsReplacement) {
  int id = 0;
  try {
    id = mail::pick();
  } catch (...) {
  }
  id = id + 1;
  EXPECT_EQ(id, 3);
}

TEST(Output, IsReadByALambda) {
  int id = 0;
  const auto verify = [&] { EXPECT_EQ(id, 3); };
  try {
    id = mail::pick();
  } catch (...) {
  }
  verify();
  id = 0;
}

TEST(Output, IsReadInTheNextRound) {
  int id = 3;
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(id, 3);
    try {
      id = mail::pick();
    } catch (...) {
    }
  }
  id = 0;
}
