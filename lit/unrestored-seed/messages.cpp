// The wording and the notes.
// RUN: %check vacuity-unrestored-seed

#include "mail.h"
#include <gtest/gtest.h>

#include <random>

std::mt19937 twister;

TEST(Seed, Fatal) {
  static char table[64];
  char *before = initstate(5, table, sizeof table);
  // CHECK: :[[@LINE-1]]:18: warning: 'initstate' seeds the process-wide generator, and the earlier state is not put back [vacuity-unrestored-seed]
  ASSERT_TRUE(mail::connected());
  // CHECK-NEXT: :[[@LINE-1]]:3: note: 'ASSERT_TRUE' returns here, before the state is restored
  // CHECK-NEXT: note: use a local 'std::mt19937', or 'vacuity::ScopedSeed'
  setstate(before);
}

TEST(Seed, SavedTooLate) {
  twister.seed(5);
  // CHECK-NEXT: :[[@LINE-1]]:{{[0-9]+}}: warning: the process-wide generator 'twister' is seeded here, and the earlier state is not put back [vacuity-unrestored-seed]
  const auto before = twister;
  twister = before;
  // CHECK-NEXT: :[[@LINE-1]]:{{[0-9]+}}: note: this puts back a state that was saved after the seed
  // CHECK-NEXT: note: use a local engine, or copy this one first and assign it back
}
