// GLib's test framework, and GLib in code that is no test.
// REQUIRES: glib
// RUN: %check 'vacuity-*,-vacuity-unused-input' -- %glib

//--- checks/spool.c
#include "spool.h"
#include <glib.h>

static void forgets(void) { spool_flush(); } // CHECK-WARNING: no-assertion
static void with_data(gconstpointer data) { g_test_message("%zu", spool_length()); } // CHECK-WARNING: no-assertion
static void test_helper_that_is_not_registered(void) { spool_flush(); }

static void require_online(int *fixture, gconstpointer data) { g_assert_true(spool_online()); }
static void require_drained(int *fixture, gconstpointer data) { g_assert_cmpuint(spool_length(), ==, 0); }
static void set_up_proves_nothing(int *fixture, gconstpointer data) { spool_flush(); } // CHECK-WARNING: no-assertion
static void tear_down_does(int *fixture, gconstpointer data) { spool_flush(); }

static void operators(void) {
  const int pages = spool_pages(1);
  g_assert_cmpint(pages, ==, pages); // CHECK-WARNING: tautology
  g_assert_cmpint(pages, <, pages + 1);
  g_assert_cmpuint(spool_length(), >=, 0); // CHECK-WARNING: tautology
  // As a gint64, a huge length is negative.
  g_assert_cmpint(spool_length(), >=, 0);
  g_assert_cmpint(spool_submit("a"), !=, SPOOL_OK); // CHECK-WARNING: unpinned-error
}

static void returns_early(void) {
  if (!spool_online())
    return; // CHECK-WARNING: unasserted-path
  g_assert_nonnull(spool_first());
}

static void skips(void) {
  if (!spool_online()) {
    g_test_skip("no printer is attached");
    return;
  }
  if (spool_length()) {
    g_test_skip(""); // CHECK-WARNING: unexplained-skip
    return;
  }
  if (spool_first())
    g_test_fail();
}

static void warns(void) {
  if (spool_length())
    g_warning("jobs are left");
}

static void child(void) { spool_flush(); }

static void forks(void) {
  if (g_test_subprocess()) {
    spool_flush();
    return;
  }
  g_test_trap_subprocess(NULL, 0, 0);
  g_test_trap_assert_failed();
}

static void in_a_table(void) { spool_flush(); } // CHECK-WARNING: no-assertion
static void beside_it(void) { spool_flush(); }

static const struct {
  const char *path;
  void (*prepare)(void);
  GTestFunc test;
} rows[] = {{"/spool/table", beside_it, in_a_table}};

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/spool/forgets", forgets);
  g_test_add_data_func("/spool/data", NULL, with_data);
  g_test_add("/spool/set-up", int, NULL, require_online, set_up_proves_nothing, NULL);
  g_test_add("/spool/tear-down", int, NULL, NULL, tear_down_does, require_drained);
  g_test_add_func("/spool/operators", operators);
  g_test_add_func("/spool/returns", returns_early);
  g_test_add_func("/spool/skips", skips);
  g_test_add_func("/spool/warns", warns);
  g_test_add_func("/spool/forks/subprocess", child);
  g_test_add_func("/spool/forks", forks);
  for (size_t i = 0; i < G_N_ELEMENTS(rows); ++i)
    g_test_add_func(rows[i].path, rows[i].test);
  return g_test_run();
}

//--- src/spool.c
#include "spool.h"
#include <glib.h>

void test_page(void) { spool_flush(); }

void spool_check(size_t length) { g_assert_cmpuint(length, >=, 0); }
