// Programs that use 'assert' and no framework, in C++ and in C.
// RUN: %check 'vacuity-*,-vacuity-unregistered-test'

//--- test/plain.cpp
#include "mail.h"

#include <algorithm>
#include <cassert>
#include <cstdlib>

void test_seed() {
  std::srand(3); // CHECK-WARNING: unrestored-seed
  assert(mail::pick() < 9);
}

void test_handlers() {
  try {
    mail::parse("@");
    assert(false);
  } catch (...) { // CHECK-WARNING: swallowed-error
  }
  try { // CHECK-WARNING: missing-fail
    mail::parse("@@");
  } catch (const mail::BadAddress &error) {
    assert(error.offset == 0);
  }
}

void test_errors() {
  assert(!mail::fetch(1).ok()); // CHECK-WARNING: unpinned-error
  assert(mail::fetch(2).IsBusy());
}

void test_order() {
  auto ids = mail::inbox();
  std::sort(ids.begin(), ids.end());
  assert(std::is_sorted(ids.begin(), ids.end())); // CHECK-WARNING: order-collapse
}

void testCamelCase() { mail::flush(); } // CHECK-WARNING: no-assertion
void testify() { mail::flush(); }
void latest_test() { mail::flush(); }
std::string test_address() { return "ann@example.org"; }

bool test_returns_a_verdict() { return mail::unread() == 0; }

int test_returns_a_status() {
  if (!mail::connected())
    return 1;
  assert(mail::unread() == 0);
  return 0;
}

int main() {
  std::srand(1);
  try {
    test_seed();
  } catch (...) {
  }
  return !test_returns_a_verdict() || test_returns_a_status();
}

//--- test/plain.c
#include "spool.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static void test_prints(void) { printf("%zu\n", spool_length()); } // CHECK-WARNING: no-assertion

static void test_exits(void) {
  if (spool_length()) {
    fputs("jobs left\n", stderr);
    exit(EXIT_FAILURE);
  }
}

static int failures;

static void test_counts_failures(void) {
  if (spool_length())
    ++failures;
}

static void test_returns_early(void) {
  if (!spool_online())
    return; // CHECK-WARNING: unasserted-path
  assert(spool_length() == 0);
}

static void test_loop(void) {
  struct spool_job *job = spool_first();
  while (job != NULL) { // CHECK-WARNING: unasserted-path
    assert(job->pages > 0);
    job = job->next;
  }
}

static void test_operands(void) {
  int pages = spool_pages(1);
  assert(pages = 2); // CHECK-WARNING: tautology
  assert(spool_length() >= 0); // CHECK-WARNING: tautology
  assert(spool_submit("a") != SPOOL_OK); // CHECK-WARNING: unpinned-error
  assert(spool_online()); // NOLINT(vacuity-tautology): keeps the variable alive // CHECK-WARNING: stale-suppression
}

static void test_restores_at_a_label(void) {
  char table[64];
  char *before = initstate(3, table, sizeof table);
  assert(spool_pick() == 4);
  if (!spool_online())
    goto done;
  spool_flush();
done:
  setstate(before);
}

static void put_back(char **before) { setstate(*before); }

static void test_restores_by_attribute(void) {
  static char table[64];
  __attribute__((cleanup(put_back))) char *before = initstate(3, table, sizeof table);
  assert(spool_pick() == 4);
}

int main(void) {
  test_counts_failures();
  return failures;
}

//--- src/queue.c
/* The subject's assertions and names are no test's. */
#include "spool.h"
#include <assert.h>

int test_and_set(int *flag) { return (*flag)++; }

void submit_all(unsigned count) {
  assert(count >= 0);
  assert(spool_submit("a") != SPOOL_OK);
}
