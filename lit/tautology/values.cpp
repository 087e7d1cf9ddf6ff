// Assertions that hold for every value, or compare one with itself under another name.
// RUN: %check vacuity-tautology -- -Wno-parentheses

// clang-format off
#include "mail.h"
#include <cstring>
#include <gmock/gmock.h>

enum Stage { Queued, Sending, Sent };
enum Fault { Lost = -3 };
#define HAS_IDLE 1
#define WORKS(call) EXPECT_GE(call, 0)
struct Counter { int total; int get() const { return total; } int compute() const; };

TEST(Values, Alternatives) {
  const int stage = mail::pick();
  EXPECT_TRUE(stage == Sent || Sending); // CHECK-WARNING: tautology
  EXPECT_TRUE(stage == Sent || HAS_IDLE);
  EXPECT_TRUE(stage != Sent || stage != Sending); // CHECK-WARNING: tautology
  EXPECT_TRUE(stage >= 1 || stage <= 5); // CHECK-WARNING: tautology
  EXPECT_TRUE(stage >= 5 || stage <= 1);
  EXPECT_TRUE(stage | Sent); // CHECK-WARNING: tautology
  EXPECT_TRUE(stage & Sent);
  EXPECT_TRUE(0 < stage < 5); // CHECK-WARNING: tautology
  EXPECT_TRUE(mail::connected); // CHECK-WARNING: tautology
}

TEST(Values, Enumerators) {
  const Stage stage = Stage(mail::pick());
  { EXPECT_GE(stage, Queued); } // CHECK-WARNING: tautology
  { EXPECT_GE(stage, Sending); }
  { EXPECT_GE(stage, Queued); EXPECT_LE(stage, Sent); }
  { EXPECT_TRUE(stage != Lost); } // CHECK-WARNING: tautology
}

TEST(Values, Copies) {
  int count = mail::unread();
  const int copy = count;
  int changed = mail::unread();
  const int before = changed;
  changed = mail::unread();
  EXPECT_EQ(count, copy); // CHECK-WARNING: tautology
  EXPECT_EQ(changed, before);
  EXPECT_EQ(count, static_cast<int>(count)); // CHECK-WARNING: tautology
  EXPECT_EQ(count, static_cast<short>(count));
  const char *text = mail::banner();
  EXPECT_EQ(std::strcmp(text, text), 0); // CHECK-WARNING: tautology
  WORKS(std::strcmp(text, "hello")); // CHECK-WARNING: tautology
  EXPECT_GE(std::strcmp(text, "hello"), 0);
  const double score = mail::spam_score();
  EXPECT_NEAR(score, score, 0.1); // CHECK-WARNING: tautology
  EXPECT_NEAR(score, 0.5, 0.1);
  const Counter counter{1};
  EXPECT_EQ(counter.get(), counter.get()); // CHECK-WARNING: tautology
  EXPECT_EQ(counter.compute(), counter.compute());
}

TEST(Values, Matchers) {
  EXPECT_THAT(mail::pick(), testing::_); // CHECK-WARNING: tautology
  EXPECT_THAT(mail::header(), testing::HasSubstr("")); // CHECK-WARNING: tautology
  EXPECT_THAT(mail::header(), testing::HasSubstr("To:"));
}

int ids_equal(const int *, const int *);
void same_message(const mail::Message &a, const mail::Message &b) {
  EXPECT_TRUE(ids_equal(&a.id, &b.id));
  EXPECT_TRUE(ids_equal(&b.size, &b.size)); // CHECK-WARNING: tautology
}
// clang-format on
