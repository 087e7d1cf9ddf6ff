// Results, flags and settings that are stored and never read.
// RUN: %check vacuity-unchecked-result

// clang-format off
#include "mail.h"
#include <gtest/gtest.h>

TEST(Stored, Results) {
  int count = mail::unread(); // CHECK-WARNING: unchecked-result
  count = mail::pick();
  EXPECT_EQ(count, 1);
  count = mail::port("a"); // CHECK-WARNING: unchecked-result
  const std::string header = mail::header(); // CHECK-WARNING: unchecked-result
  [[maybe_unused]] const int kept = mail::pick();
  volatile int sunk = mail::pick();
  const int ignored = mail::pick();
  const auto guard = mail::make_folder();
  const int cast = mail::pick();
  (void)cast;
}

TEST(Stored, Paths) {
  int rc = mail::pick();
  if (mail::connected())
    rc = mail::unread();
  rc |= mail::pick();
  EXPECT_EQ(rc, 0);
  rc = mail::port("warm");
  rc = mail::port("warm");
  EXPECT_EQ(rc, 0);
  EXPECT_THROW(rc = mail::port(""), mail::BadAddress);
}

TEST(Stored, OtherConfiguration) {
  const int here = mail::pick();
  const int nowhere = mail::pick(); // CHECK-WARNING: unchecked-result
#ifdef VERBOSE
  EXPECT_EQ(here, 0);
#endif
  EXPECT_TRUE(mail::connected());
}

TEST(Stored, IsLeftToNoAssertion) { const int count = mail::unread(); }

static int seen, heard;
static void see(int) { ++seen; } // CHECK-WARNING: unchecked-result
static void hear(int) { ++heard; }

TEST(Stored, Flags) {
  bool visited = false;
  bool asserted = false;
  mail::on_delivery(see);
  mail::on_delivery(hear);
  mail::for_each([&](int) { visited = true; }); // CHECK-WARNING: unchecked-result
  mail::for_each([&](int) { asserted = true; });
  EXPECT_TRUE(asserted && heard);
}

TEST(Stored, Settings) {
  mail::Message first;
  first.id = 1; // CHECK-WARNING: unchecked-result
  first.id = 2;
  first.size = 3;
  const int port = mail::pick();
  first.id = port + 1; // CHECK-WARNING: unchecked-result
  first.id = port + 2;
  first.size = port;
  first.size = first.size * 2;
  struct Limits { int most; } outer = {};
  for (int pass = 0; pass < 2; ++pass) {
    Limits inner = {};
    EXPECT_EQ(mail::checked_port(inner.most + outer.most), first.id);
    outer.most = 1;
    inner.most = 1; // CHECK-WARNING: unchecked-result
  }
  for (int pass = 0; pass < 2; ++pass) {
    Limits late = {};
    const mail::Message made;
    EXPECT_EQ(mail::checked_port(late.most), made.id);
    late.most = 1; // CHECK-WARNING: unchecked-result
  }
}

TEST(Stored, ReadInAnotherWay) {
  struct Pair { int a, b; } pair = {};
  int &alias = pair.a;
  pair.a = 1;
  pair.a = alias + 1;
  union { int whole; short part; } either = {};
  either.whole = 1;
  either.whole = either.part + 1;
  struct Guard { Pair *held; ~Guard() { EXPECT_EQ(mail::checked_port(held->a), 1); } };
  for (int pass = 0; pass < 2; ++pass) {
    Pair lent = {};
    const Guard guard{&lent};
    lent.a = 1;
  }
}
// clang-format on
