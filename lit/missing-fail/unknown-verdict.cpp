// A call that only the path with no error reaches may be what fails the test.
// RUN: %check vacuity-missing-fail

#include "mail.h"
#include <cassert>
#include <stdexcept>

static void record(const char *why) {
  mail::flush();
  assert(!why);
}

void test_records() {
  try {
    mail::checked_port(-1);
  } catch (const std::exception &error) {
    assert(*error.what());
    return;
  }
  record("nothing was thrown");
}

void test_goes_on() {
  try { // CHECK-WARNING: missing-fail
    mail::checked_port(-1);
  } catch (const std::exception &error) {
    assert(*error.what());
  }
  record(nullptr);
}

int main() {
  test_records();
  test_goes_on();
}
