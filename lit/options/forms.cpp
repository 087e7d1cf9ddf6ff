// Options describe a framework whose bodies are in another file.
// RUN: %check 'vacuity-*' --option 'vacuity.AssertionMacros=SAME_*=equal;DIFFER=not-equal;HOLDS=true;TALLY;OPAQUE' \
// RUN:   --option 'vacuity.AssertionFunctions=want_same=equal;Audit::verify' \
// RUN:   --option vacuity.RegistrationMacros=ENLIST --option vacuity.PassingResult=1

// clang-format off
//--- src/harness.h
int compare(const char *file, const char *text, long left, long right);
int record(bool holds);
void want_same(int left, int right);
void want_other(int left, int right);
void enlist(const char *group, int (*test)());
template <class T> struct Audit { void verify(); void note(); };
static int mistakes;
#define SAME_INT(a, b) compare(__FILE__, #a, a, b)
#define DIFFER(a, b) compare(__FILE__, #a, a, b)
#define HOLDS(c) record(c)
#define OPAQUE(c) record(c)
#define TALLY(c) (mistakes += !(c))
#define ENLIST(group, f) enlist(group, f)

//--- test/forms.cpp
#include "harness.h"
#include "mail.h"

static int claims() {
  const int n = mail::pick();
  if (!SAME_INT(n, n)) // CHECK-WARNING: tautology
    return 0;
  DIFFER(n, n);
  HOLDS(n == n); // CHECK-WARNING: tautology
  OPAQUE(n == n);
  TALLY(n == n); // CHECK-WARNING: tautology
  want_same(n, n); // CHECK-WARNING: tautology
  want_other(n, n);
  HOLDS(!mail::fetch(1).ok()); // CHECK-WARNING: unpinned-error
  return 1;
}

static int forgets() { mail::flush(); return 1; } // CHECK-WARNING: no-assertion
static int unlisted() { mail::flush(); return 1; }

static int returns() {
  if (!mail::connected())
    return 0;
  if (mail::unread())
    return 1; // CHECK-WARNING: unasserted-path
  return SAME_INT(mail::pick(), 1);
}

template <class T> int verifies() { Audit<T>().verify(); return 1; }
template <class T> int notes() { Audit<T>().note(); return 1; } // CHECK-WARNING: no-assertion

void set_up() {
  ENLIST("mail", claims);
  ENLIST("mail", forgets);
  ENLIST("mail", returns);
  ENLIST("mail", verifies<int>);
  ENLIST("mail", notes<int>);
}
// clang-format on
