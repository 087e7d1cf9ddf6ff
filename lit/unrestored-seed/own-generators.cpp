// A project's generators, and the functions that seed, are known by their bodies.
// RUN: %check vacuity-unrestored-seed

//--- src/dice.h
#include <cstdlib>
#include <random>

inline void start_game(unsigned from) { srand(from); }
inline void set_seed(int) {}

class Cup {
public:
  static Cup &shared();
  void shake(unsigned from) { engine.seed(from); }
  unsigned roll() { return engine() % 6; }

private:
  std::mt19937 engine;
};

static unsigned wheel = 1;
inline unsigned spin() { return wheel = wheel * 1103515245 + 12345; }
inline void set_wheel(unsigned to) { wheel = to; }
inline unsigned wheel_position() { return wheel; }

static unsigned games;
inline unsigned next_game() { return games = games + 1; }
inline void set_games(unsigned to) { games = to; }

//--- vendor/libraries.h
// The seeding interfaces of libtorch, ROOT, GSL and CLHEP.
namespace at {
void manual_seed(unsigned long seed);
}
namespace torch {
using at::manual_seed;
}
struct TRandom {
  virtual void SetSeed(unsigned long seed = 0);
};
struct TRandom3 : TRandom {};
extern TRandom *gRandom;
struct gsl_rng;
gsl_rng *gsl_rng_alloc(const void *type);
gsl_rng *gsl_rng_clone(const gsl_rng *);
int gsl_rng_memcpy(gsl_rng *to, const gsl_rng *from);
void gsl_rng_set(const gsl_rng *, unsigned long seed);
namespace CLHEP {
struct HepRandom {
  static void setTheSeed(long seed, int lux = 3);
};
} // namespace CLHEP

//--- test/dice_test.cpp
#include "../vendor/libraries.h"
#include "dice.h"
#include "mail.h"
#include <gtest/gtest.h>

#include <experimental/random>

TEST(Subject, Seeds) {
  start_game(3); // CHECK-CLI-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(Subject, IsOnlyNamedForIt) {
  set_seed(3);
  set_games(3);
  EXPECT_LT(mail::pick(), 9);
}

TEST(Member, OfASharedObject) {
  Cup::shared().shake(3); // CHECK-CLI-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(Member, OfALocalObject) {
  Cup cup;
  cup.shake(3);
  EXPECT_LT(cup.roll(), 6U);
}

TEST(Congruential, Seeded) {
  set_wheel(3); // CHECK-CLI-WARNING: unrestored-seed
  EXPECT_NE(spin(), 0U);
}

TEST(Congruential, PutBack) {
  const unsigned before = wheel_position();
  set_wheel(3);
  EXPECT_NE(spin(), 0U);
  set_wheel(before);
}

static gsl_rng *shared = gsl_rng_alloc(nullptr);

TEST(Library, Shared) {
  torch::manual_seed(3); // CHECK-WEAKNESS: unrestored-seed
  gRandom->SetSeed(3); // CHECK-WEAKNESS: unrestored-seed
  gsl_rng_set(shared, 3); // CHECK-WEAKNESS: unrestored-seed
  CLHEP::HepRandom::setTheSeed(3); // CHECK-WEAKNESS: unrestored-seed
  std::experimental::reseed(3); // CHECK-WEAKNESS: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(Library, LocalOrPutBack) {
  TRandom3 own;
  own.SetSeed(3);
  gsl_rng *local = gsl_rng_alloc(nullptr);
  gsl_rng_set(local, 3);
  const gsl_rng *before = gsl_rng_clone(shared);
  gsl_rng_set(shared, 3);
  EXPECT_LT(mail::pick(), 9);
  gsl_rng_memcpy(shared, before);
}

TEST(Buffer, SeededInPlace) {
  static char spare[128];
  char *before = initstate(1, spare, sizeof spare);
  setstate(before);
  srand(7); // CHECK-DEFECT: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
  setstate(before);
}

struct OnlyEnds : testing::Test {
  void TearDown() override;
};
TEST_F(OnlyEnds, HasSavedNothing) {
  srand(7); // CHECK-WEAKNESS: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

struct MayKeep : OnlyEnds {
  void SetUp() override;
};
TEST_F(MayKeep, MayHaveSaved) {
  srand(7);
  EXPECT_LT(mail::pick(), 9);
}
