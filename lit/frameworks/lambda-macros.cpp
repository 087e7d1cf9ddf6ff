// Some releases of doctest wrap each assertion in a lambda, whose captures are no operands.
// RUN: %check 'vacuity-*' -- -Ivendor

//--- vendor/doctest.h
void record(bool);
#define DOCTEST_VERSION_MAJOR 2
#define DOCTEST_TEST_CASE(name) TEST_CASE(name)
#define DOCTEST_JOIN(a, b) a##b
#define DOCTEST_NAMED(line) static void DOCTEST_JOIN(test_, line)()
#define TEST_CASE(name) DOCTEST_NAMED(__LINE__)
#define CHECK(...) [&] { record(static_cast<bool>(__VA_ARGS__)); }()

//--- test/lambda-macros.cpp
#include "doctest.h"
#include "mail.h"

TEST_CASE("pins") {
  std::error_code error = mail::expunge(1);
  CHECK(error);
  CHECK(error.value() == 2);
}

TEST_CASE("does not pin") {
  std::error_code error = mail::expunge(1);
  CHECK(error); // CHECK-WARNING: unpinned-error
}

TEST_CASE("compares with itself") {
  int count = mail::unread();
  CHECK(count == count); // CHECK-WARNING: tautology
}
