// Each kind of input, unused and used.
// RUN: %check vacuity-unused-input

#include "mail.h"
#include <gtest/gtest.h>
#include <mutex>

static void ignores(int id) { // CHECK-DEFECT: unused-input
  EXPECT_TRUE(mail::fetch(1).ok());
}
static void uses(int id) { EXPECT_TRUE(mail::fetch(id).ok()); }
static void marks([[maybe_unused]] int id) { EXPECT_TRUE(mail::fetch(1).ok()); }
static void labelled(const char *name, int id) { EXPECT_TRUE(mail::fetch(id).ok()); }
static void ignores_text(const char *url, int port) { // CHECK-DEFECT: unused-input
  EXPECT_EQ(mail::port("a"), port);
}
static void uncalled() { EXPECT_EQ(mail::unread(), 0); } // CHECK-DEFECT: unused-input
static void for_debugging() {
  puts("unread:");
  EXPECT_EQ(mail::unread(), 0);
}

TEST(Input, Parameters) {
  ignores(1), ignores(2);
  uses(1), uses(2);
  marks(1), marks(2);
  labelled("one", 1), labelled("two", 2);
  ignores_text("a", 1), ignores_text("b", 1);
}

#define DROPS(id, size) EXPECT_EQ(mail::size_of(1).value(), size) // CHECK-DEFECT: unused-input
#define PASSES(id, size) EXPECT_EQ(mail::size_of(id).value(), size)

TEST(Input, Macros) {
  DROPS(1, 5);
  DROPS(2, 5);
  PASSES(1, 5);
  PASSES(2, 5);
}

TEST(Input, Variables) {
  const std::string good = "ann@example.org";
  const std::string bad = "@"; // CHECK-DEFECT: unused-input
  std::mutex lock;
  const std::lock_guard<std::mutex> held(lock);
  EXPECT_EQ(mail::parse(good).user, "ann");
}

TEST(Input, Loops) {
  for (const int each : {1, 2}) // CHECK-DEFECT: unused-input
    EXPECT_TRUE(mail::fetch(1).ok());
  for (const int id : {1, 2})
    EXPECT_TRUE(mail::fetch(id).ok());
}

TEST(Input, Columns) {
  struct Row {
    const char *name;
    int id;
    int bytes; // CHECK-DEFECT: unused-input
  };
  const Row rows[] = {{"small", 1, 5}, {"large", 2, 900}};
  for (const Row &row : rows)
    EXPECT_TRUE(mail::size_of(row.id).ok());
}

TEST(Input, Mistyped) {
  EXPECT_FALSE(mail::fetch(2 ^ 20).ok()); // CHECK-DEFECT: unused-input
  EXPECT_FALSE(mail::fetch(0x2 ^ 20).ok());
  const char *const urls[] = {
      "imap://a",
      "imap://b" // CHECK-DEFECT: unused-input
      "imap://c",
      "imap://d",
      "imap://e",
  };
  for (const char *url : urls)
    EXPECT_EQ(mail::port(url), 143);
}

TEST(Container, HandsItsElementsOn) {
  std::vector<int> kept;
  std::vector<int> made{1, 2};
  made.swap(kept);
  EXPECT_EQ(mail::checked_port(kept[0]), 1);
}
