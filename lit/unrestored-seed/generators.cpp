// Which calls seed a generator that the whole process shares.
// RUN: %check 'vacuity-*'

//--- vendor/libraries.h
// The seeding interfaces of OpenCV, Qt, GLib and Armadillo.
namespace cv {
struct RNG {
  RNG(unsigned long state = 0);
  unsigned long state;
};
RNG &theRNG();
void setRNGSeed(int seed);
} // namespace cv
void qsrand(unsigned seed);
extern "C" void g_random_set_seed(unsigned seed);
extern "C" void g_rand_set_seed(struct GRand *generator, unsigned seed);
namespace arma {
struct arma_rng {
  static void set_seed(unsigned long seed);
};
} // namespace arma

//--- test/generators.cpp
#include "../vendor/libraries.h"
#include "mail.h"
#include <gtest/gtest.h>

#include <cstdlib>
#include <ctime>
#include <random>

TEST(CLibrary, Srand) {
  srand(11); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(CLibrary, QualifiedSrand) {
  std::srand(11); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(CLibrary, SeedFromTheClock) {
  ::srand(static_cast<unsigned>(time(nullptr))); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(CLibrary, Srandom) {
  srandom(11); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(CLibrary, Srand48) {
  srand48(11); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(CLibrary, Seed48) {
  unsigned short words[3] = {4, 5, 6};
  seed48(words); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(CLibrary, Lcong48) {
  unsigned short parameters[7] = {1, 2, 3, 4, 5, 6, 7};
  lcong48(parameters); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(CLibrary, Initstate) {
  static char table[64];
  initstate(11, table, sizeof table); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(CLibrary, OnlyTheFirstSeedOfAGenerator) {
  srand(1); // CHECK-WARNING: unrestored-seed
  const int first = mail::pick();
  srand(1);
  EXPECT_EQ(mail::pick(), first);
}

TEST(CLibrary, EachGeneratorOnce) {
  srand(1); // CHECK-WARNING: unrestored-seed
  srand48(1); // CHECK-WARNING: unrestored-seed
  srand48(2);
  EXPECT_LT(mail::pick(), 9);
}

TEST(CLibrary, InALoop) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    srand(seed); // CHECK-WARNING: unrestored-seed
    EXPECT_LT(mail::pick(), 9);
  }
}

TEST(CLibrary, DrawingIsNotSeeding) { EXPECT_NE(mail::pick(), rand() + lrand48()); }

TEST(CLibrary, ReentrantFormsHaveTheirOwnState) {
  unsigned state = 11;
  drand48_data data;
  srand48_r(11, &data);
  EXPECT_NE(mail::pick(), rand_r(&state));
}

TEST(CLibrary, NotEvaluated) {
  static_assert(std::is_void_v<decltype(srand(1))>);
}

namespace dice {
inline void srand(unsigned) {}
struct Cup {
  void srand(unsigned) {}
  void seed(unsigned) {}
};
} // namespace dice
static dice::Cup cup;

TEST(Namesakes, AreNotGenerators) {
  dice::srand(1);
  cup.srand(1);
  cup.seed(1);
  EXPECT_LT(mail::pick(), 9);
}

std::mt19937 twister;
static std::minstd_rand congruential;
namespace {
std::ranlux24 luxury;
using Engine = std::default_random_engine;
Engine aliased;
} // namespace
struct Shared {
  static std::mt19937_64 engine;
};

TEST(Engine, Global) {
  twister.seed(3); // CHECK-WARNING: unrestored-seed
  congruential.seed(); // CHECK-WARNING: unrestored-seed
  luxury.seed(3); // CHECK-WARNING: unrestored-seed
  aliased.seed(3); // CHECK-WARNING: unrestored-seed
  Shared::engine.seed(3); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(Engine, Assigned) {
  twister = std::mt19937(3); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(Engine, FromASeedSequence) {
  std::seed_seq words{1, 2, 3};
  twister.seed(words); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(Engine, DrawnFromOnly) { EXPECT_NE(mail::pick(), int(twister())); }

TEST(Engine, Local) {
  std::mt19937 engine(3);
  engine.seed(4);
  engine = std::mt19937(5);
  EXPECT_NE(mail::pick(), int(engine()));
}

TEST(Engine, LocalCopyOfAGlobal) {
  auto engine = twister;
  engine.seed(4);
  EXPECT_NE(mail::pick(), int(engine()));
}

static void reseed(std::mt19937 &engine) { engine.seed(8); }

TEST(Engine, LocalPassedByReference) {
  std::mt19937 engine;
  reseed(engine);
  EXPECT_NE(mail::pick(), int(engine()));
}

class OwnEngine : public testing::Test {
protected:
  void SetUp() override { engine.seed(3); }
  std::mt19937 engine;
};

TEST_F(OwnEngine, Member) {
  engine = std::mt19937(4);
  EXPECT_NE(mail::pick(), int(engine()));
}

TEST(Library, OpenCV) {
  cv::setRNGSeed(3); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(Library, OpenCVRestored) {
  const cv::RNG saved = cv::theRNG();
  cv::setRNGSeed(3);
  EXPECT_LT(mail::pick(), 9);
  cv::theRNG() = saved;
}

TEST(Library, Qt) {
  qsrand(3); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(Library, GLib) {
  g_rand_set_seed(nullptr, 3);
  g_random_set_seed(3); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}

TEST(Library, Armadillo) {
  arma::arma_rng::set_seed(3); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
}
