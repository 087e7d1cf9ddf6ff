// Errors whose reason is there to be asserted on.
// RUN: %check vacuity-unpinned-error

// clang-format off
//--- src/walk.h
int walk(int (*visit)(int));

//--- test/supplied.cpp
#include "walk.h"
#include "mail.h"
#include <gtest/gtest.h>

TEST(Handler, IsEmpty) {
  try { mail::flush(); FAIL(); } catch (const mail::ServerError &) {} // CHECK-WARNING: unpinned-error
  try { mail::flush(); FAIL(); } catch (const mail::Timeout &) {}
  try { mail::flush(); FAIL(); } catch (const mail::ServerError &e) { EXPECT_EQ(e.code(), 5); }
}

TEST(Errno, IsMarkedOrAccepted) {
  const int rc = unlink("none");
  if (rc < 0)
    EXPECT_TRUE(mail::connected());
  else
    EXPECT_EQ(rc, -1);
  EXPECT_EQ(rmdir("none"), -1); // CHECK-WARNING: unpinned-error
}

enum { Vetoed = -7 };
static int veto(int) { return Vetoed; }
static int fail(int) { return -1; }

TEST(Callback, NamesItsError) { EXPECT_LT(walk(veto), 0); } // CHECK-WARNING: unpinned-error
TEST(Callback, DoesNot) { EXPECT_LT(walk(fail), 0); }
// clang-format on
