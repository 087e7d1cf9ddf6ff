// What the values of both sides can be, from types, operators and earlier checks.
// RUN: %check vacuity-tautology,vacuity-unreachable-assertion

#include "mail.h"
#include <gtest/gtest.h>

TEST(Known, Ranges) {
  const unsigned char byte = mail::attempts();
  EXPECT_LE(byte, 255); // CHECK-WARNING: tautology
  EXPECT_LE(byte, 254);
  EXPECT_NE(mail::pick() & 4, 5); // CHECK-WARNING: tautology
  EXPECT_NE(mail::pick() & 4, 4);
}

TEST(Known, Settled) {
  const int rc = mail::pick();
  ASSERT_EQ(rc, 0);
  const int port = mail::port("a");
  ASSERT_GE(rc, 0); // CHECK-DEFECT: tautology
  const int other = mail::port("b");
  ASSERT_GE(other, port);
}

TEST(Known, Twin) {
  mail::Folder first("a"), second("b");
  second.add(1);
  EXPECT_EQ(first.size(), first.size()); // CHECK-DEFECT: tautology
}

TEST(Known, NoTwin) {
  const mail::Folder first("a");
  EXPECT_EQ(first.size(), first.size());
}

#define MUST(x)                    \
  do {                             \
    if (!__builtin_expect((x), 1)) \
      abort();                     \
  } while (0)

TEST(Known, BehindAHint) {
  int rc = mail::pick();
  MUST(rc == 3);
  MUST(rc = 4); // CHECK-DEFECT: tautology
}

TEST(Known, Assigns) {
  mail::Message first = mail::messages()[0], second = mail::messages()[1];
  EXPECT_TRUE(first.size = second.size); // CHECK-DEFECT: tautology
  EXPECT_TRUE(first.id = mail::pick());
}

TEST(Known, Variant) {
  if (rand() % 1) // CHECK-DEFECT: unreachable-assertion
    mail::flush();
  if (rand() % 2)
    mail::flush();
  EXPECT_EQ(mail::unread(), 0);
}

enum Stage { Queued,
             Sending,
             Sent,
             FirstStage = Queued };
enum Fault { Lost = -3,
             Late = 1 };

TEST(Known, ThroughAVariable) {
  const int count = mail::unread();
  const int other = mail::pick();
  const bool same = count == count;
  EXPECT_TRUE(same); // CHECK-WARNING: tautology
  const bool equal = count == other;
  EXPECT_TRUE(equal);
  const bool differs = count != count;
  EXPECT_FALSE(differs); // CHECK-WARNING: tautology
  const bool either = count == Sent || Sending;
  EXPECT_TRUE(either); // CHECK-WARNING: tautology
  const bool forgiven = other == 7 || true;
  EXPECT_TRUE(forgiven); // CHECK-WARNING: tautology
  const bool found = mail::header().find("To:");
  EXPECT_TRUE(found); // CHECK-WARNING: tautology
  const bool leads = !mail::header().find("To:");
  EXPECT_TRUE(leads);
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

TEST(Known, WithinAnOperand) {
  const int count = mail::unread();
  EXPECT_EQ(count == count, 1); // CHECK-WARNING: tautology
  EXPECT_EQ(ORDER(count, count), 0);
}

TEST(Known, EndsOfAnEnumeration) {
  const Stage stage = Stage(mail::pick());
  const Stage next = Stage(mail::pick());
  const Stage last = Stage(mail::pick());
  EXPECT_GE(stage, FirstStage);
  EXPECT_LE(next, Sent);

  EXPECT_TRUE(last != Lost); // CHECK-WARNING: tautology
  EXPECT_TRUE(last != Late);
}

TEST(Known, FirstRoundOfALoop) {
  int rounds = 0;
  for (int i = 0; i < rounds; ++i)
    EXPECT_EQ(mail::pick(), i); // CHECK-WARNING: unreachable-assertion
  rounds = mail::unread();
  for (int i = 0; i < rounds; ++i)
    EXPECT_EQ(mail::pick(), i);
}

TEST(Known, APositionThatWasFound) {
  const std::string text = mail::header();
  ASSERT_NE(text.find('@'), std::string::npos);
  EXPECT_TRUE(text.find('@'));
  EXPECT_TRUE(text.find(':')); // CHECK-WARNING: tautology
}
