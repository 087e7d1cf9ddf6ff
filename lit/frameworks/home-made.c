// A project's own assertions, skips and tests are known by what they do.
// RUN: %check 'vacuity-*'

// clang-format off
//--- test/exits.c
#include "spool.h"
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NEED(c) do { if (!(c)) { fprintf(stderr, "%s\n", #c); abort(); } } while (0)
#define NEED_NOT(c) ((c) ? exit(2) : (void)0)
#define COMPARE(a, op, b) do { int64_t left = (a), right = (b); if (!(left op right)) exit(1); } while (0)
#define NEED_TEXT(a, b) NEED(strcmp(a, b) == 0)
#define SHOW_IF(c) do { if (c) puts(#c); } while (0)
#define SKIP_TEST(why) do { puts(why); exit(77); } while (0)
#define SKIP_SILENTLY() exit(77)
#define SKIP_UNLESS(c) do { if (!(c)) return; } while (0)
#define DONE_UNLESS(c) do { if (!(c)) return; } while (0)

static void need_same(int a, int b, const char *what) {
  if (a == b)
    return;
  puts(what);
  exit(1);
}
static void show_same(int a, int b) { if (a != b) puts("they differ"); }

static void test_claims(void) {
  int n = spool_pick();
  unsigned narrow = spool_pick();
  const char *name = getenv("NAME");
  NEED(n == n); // CHECK-WARNING: tautology
  NEED(n != n);
  NEED_NOT(n != n); // CHECK-WARNING: tautology
  NEED_NOT(n == n);
  COMPARE(n, ==, n); // CHECK-WARNING: tautology
  COMPARE(n, ==, 1);
  COMPARE(narrow, >=, 0); // CHECK-WARNING: tautology
  COMPARE(spool_length(), >=, 0);
  NEED_TEXT(name, name); // CHECK-WARNING: tautology
  NEED_TEXT(name, "ann");
  need_same(n, n, "picks"); // CHECK-WARNING: tautology
  need_same(n, 1, "picks");
  show_same(n, n);
  SHOW_IF(n != n);
  COMPARE(spool_submit("a"), !=, SPOOL_OK); // CHECK-WARNING: unpinned-error
  COMPARE(spool_submit("b"), ==, SPOOL_FULL);
}

static void test_skips(void) {
  if (!spool_online())
    SKIP_TEST("no printer is attached");
  if (spool_length())
    SKIP_SILENTLY(); // CHECK-WARNING: unexplained-skip
  NEED(spool_pick());
}
static void test_skips_by_name(void) { SKIP_UNLESS(spool_online()); NEED(spool_pick()); }
static void test_only_leaves(void) { DONE_UNLESS(spool_online()); NEED(spool_pick()); } // CHECK-WARNING: unasserted-path
static void test_literal(void) { spool_flush(); NEED(1); } // CHECK-WARNING: no-assertion

//--- test/counts.c
#include "spool.h"
#include <stdio.h>

static int wrong, odd, checks, passed;
#define WANT(c) do { checks++; if (c) passed++; else { puts(#c); wrong++; } } while (0)
#define ADDS(c) (wrong += !(c))
#define NOTE(c) do { if (!(c)) odd++; } while (0)
#define TALLY(c) do { checks++; if (c) passed++; } while (0)
#define RUN(f) do { puts(#f); f(); } while (0)

static void counted(void) {
  int n = spool_pick();
  WANT(n == n); // CHECK-WARNING: tautology
  ADDS(n == n); // CHECK-WARNING: tautology
  NOTE(n == n);
  TALLY(spool_submit("a") == SPOOL_OK);
}
static void returns_early(void) {
  if (!spool_online())
    return; // CHECK-WARNING: unasserted-path
  WANT(spool_pick());
}
static void forgets(void) { spool_flush(); } // CHECK-WARNING: no-assertion
static void prepare(void) { spool_flush(); }

int main(void) {
  prepare();
  RUN(counted);
  RUN(returns_early);
  RUN(forgets);
  printf("%d odd\n", odd);
  return wrong != 0 || passed != checks;
}

//--- test/verdicts.c
#include "spool.h"
#include <stddef.h>

#define MUST(c) do { if (!(c)) return 0; } while (0)
#define MUST_SAY(c, message) do { if (!(c)) return message; } while (0)

static int passes_with_one(void) {
  int n = spool_pick();
  if (!spool_online())
    return 1; // CHECK-WARNING: unasserted-path
  MUST(n == n); // CHECK-WARNING: tautology
  return 1;
}
static int fails_with_zero(void) {
  if (!spool_online())
    return 0;
  MUST(spool_pick());
  return 1;
}
static int connect_first(void) { spool_flush(); return 0; }
static const struct { const char *name; int (*first)(void), (*run)(void); } rows[] = {
    {"one", connect_first, passes_with_one}, {"zero", connect_first, fails_with_zero}};

static const char *says(void) { MUST_SAY(spool_pick() == 1, "picks another job"); return NULL; }
static const char *says_nothing(void) { spool_pick(); return NULL; } // CHECK-WARNING: no-assertion
static const char *test_twice(void) { spool_pick(); return NULL; } // CHECK-WARNING: no-assertion
const char *(*const talkers[])(void) = {says, says_nothing, test_twice, test_twice};

static int helper(void) { MUST(spool_pick()); return 1; }
void test_drops_the_verdict(void) { helper(); } // CHECK-WARNING: no-assertion

int main(void) { return !rows[0].run(); }

//--- test/defined.c
#include "spool.h"
#include <stdlib.h>

void report(int holds, const char *text);
#define CHECK_THAT(c) report(c, #c)
#define UNIT_TEST(name) int run_##name(void)
#define UNIT_HELPER(name) int help_##name(void)

UNIT_TEST(forgets) { spool_flush(); return 0; } // CHECK-WARNING: no-assertion
UNIT_HELPER(flushes) { spool_flush(); return 0; }
UNIT_TEST(hands_over) {
  if (!spool_online())
    return 0; // CHECK-WARNING: unasserted-path
  int n = spool_pick();
  CHECK_THAT(n == n); // CHECK-WARNING: tautology
  return 0;
}

static void on_done(int job) { if (job < 0) abort(); }
static void on_lost(int job) { spool_pages(job); }
void test_variants(void) {
  void (*const variants[])(int) = {on_done, on_lost};
  variants[spool_pick()](1);
  CHECK_THAT(spool_length() == 0);
}
// clang-format on
