// The same tests for Catch2 and for doctest.

#ifdef USE_DOCTEST
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <vacuity/doctest_seed_watch.h>
#else
#include <catch2/catch_test_macros.hpp>
#include <vacuity/catch2_seed_watch.h>
#endif

#include <vacuity/scoped_seed.h>

#include <csignal>
#include <cstdlib>

TEST_CASE("clean draws") { CHECK(rand() >= 0); }

TEST_CASE("clean guards") {
  const vacuity::ScopedSeed Guard(1);
  CHECK(rand() >= 0);
}

TEST_CASE("pollutes with a\nline break") {
  srand(42);
  CHECK(rand() >= 0);
}

TEST_CASE("crashes under a guard") {
  const vacuity::ScopedSeed Guard(2);
  std::raise(SIGABRT);
}
