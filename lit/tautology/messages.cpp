// The wording and the notes.
// RUN: %check vacuity-tautology

#include "mail.h"

#include <cassert>

void test_every_shape(int count, const mail::Folder &folder) {
  const char name[] = "inbox";
  assert(count == count);
  // CHECK: :[[@LINE-1]]:3: warning: 'assert' cannot fail: it compares 'count' with itself [vacuity-tautology]
  // CHECK-NEXT: :[[@LINE-2]]:10: note: compare it with the value that is expected
  assert(folder.size() >= 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'assert' cannot fail on this comparison: 'folder.size()' is unsigned, and never below zero [vacuity-tautology]
  assert(name != nullptr);
  // CHECK: :[[@LINE-1]]:3: warning: 'assert' cannot fail: 'name' is an array, and never null [vacuity-tautology]
  assert(&folder != nullptr);
  // CHECK: :[[@LINE-1]]:3: warning: 'assert' cannot fail: '&folder' is the address of an object, and never null [vacuity-tautology]
  assert("is empty");
  // CHECK: :[[@LINE-1]]:3: warning: 'assert' cannot fail: its condition is the string '"is empty"' [vacuity-tautology]
  assert(folder.empty() || true);
  // CHECK: :[[@LINE-1]]:3: warning: 'assert' cannot fail: 'true' decides its condition [vacuity-tautology]
  assert(mail::header().find("To:"));
  // CHECK: :[[@LINE-1]]:3: warning: 'assert' passes when nothing is found: 'mail::header().find("To:")' is a position, and 'npos' is true [vacuity-tautology]
  assert(count = 3);
  // CHECK: :[[@LINE-1]]:3: warning: 'assert' cannot fail: 'count = 3' assigns a constant [vacuity-tautology]
}

#define NOWHERE ((int *)0)
#define ASSERT_SAME(a, b) assert((a) == (b))
void test_an_operand_that_is_a_macro() {
  ASSERT_SAME(NOWHERE, NOWHERE);
  // CHECK: :[[@LINE-1]]:3: warning: 'ASSERT_SAME' cannot fail: it compares 'NOWHERE' with itself [vacuity-tautology]
}
