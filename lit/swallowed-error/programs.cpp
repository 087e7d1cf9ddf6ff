// A handler in main swallows if the program then ends with status 0.
// RUN: %check vacuity-swallowed-error

//--- test/checks.h
#include "mail.h"
#include <cassert>
#include <cstdio>
#include <cstdlib>

//--- test/falls_off.cpp
#include "checks.h"
static void test_port() { assert(mail::port("imap://a") == 143); }
int main() {
  try {
    test_port();
  } catch (const std::exception &error) { // CHECK-DEFECT: swallowed-error
    puts(error.what());
    // CHECK-FIXES: puts(error.what());
    // CHECK-FIXES: return 1;
  }
}

//--- test/counts.cpp
#include "checks.h"
static int failures;
static void test_port() { failures += mail::port("imap://a") != 143; }
int main() {
  try {
    test_port();
  } catch (...) { // CHECK-DEFECT: swallowed-error
  }
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

//--- test/counts_it.cpp
#include "checks.h"
static int failures;
static void test_port() { failures += mail::port("imap://a") != 143; }
int main() {
  try {
    test_port();
  } catch (...) {
    ++failures;
  }
  return failures;
}

//--- test/starts_failed.cpp
#include "checks.h"
static void test_port() { assert(mail::port("imap://a") == 143); }
int main() {
  int status = 1;
  try {
    test_port();
    status = 0;
  } catch (...) {
  }
  return status;
}

//--- test/returns.cpp
#include "checks.h"
static void test_port() { assert(mail::port("imap://a") == 143); }
int main() try {
  test_port();
} catch (...) {
  return EXIT_FAILURE;
}

//--- test/tool.cpp
#include "checks.h"
int main() {
  try {
    mail::flush();
  } catch (...) {
  }
}
