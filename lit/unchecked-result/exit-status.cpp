// A failure that is counted, and does not reach the exit status.
// RUN: %check vacuity-unchecked-result

//--- test/lost.cpp
#include "mail.h"
#include <cstdio>

static int failures;
#define WANT(c) ((c) ? (void)0 : (void)(puts(#c), ++failures))

static void test_port() { WANT(mail::port("a") == 1); }
static void test_unread() { WANT(mail::unread() == 1); }
int main() {
  test_port();
  if (failures)
    return 1;
  test_unread();
  return 0; // CHECK-DEFECT: unchecked-result
}

//--- test/kept.cpp
#include "mail.h"
#include <cstdio>

static int failures;
#define WANT(c) ((c) ? (void)0 : (void)(puts(#c), ++failures))

static void test_port() { WANT(mail::port("a") == 1); }
int main() {
  test_port();
  return failures != 0;
}

//--- test/runner.cpp
#include <gtest/gtest.h>

int main(int argc, char **argv) {
  testing::InitGoogleTest(&argc, argv);
  (void)RUN_ALL_TESTS(); // CHECK-DEFECT: unchecked-result
  return 0;
}
