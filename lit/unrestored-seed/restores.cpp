// What puts a generator's state back, and on which paths.
// RUN: %check 'vacuity-*'

#include "mail.h"
#include <gtest/gtest.h>
#include <vacuity/scoped_seed.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <random>

static char table[256];
std::mt19937 twister, spare;

TEST(Match, StateSwappedBack) {
  char *before = initstate(5, table, sizeof table);
  srandom(6);
  EXPECT_LT(mail::pick(), 9);
  setstate(before);
}

TEST(Match, PointerAssignedLater) {
  char *before;
  before = initstate(5, table, sizeof table);
  EXPECT_LT(mail::pick(), 9);
  setstate(before);
}

TEST(Match, SavedAfterTheSeed) {
  srand(5); // CHECK-WARNING: unrestored-seed
  char *before = initstate(5, table, sizeof table);
  EXPECT_LT(mail::pick(), 9);
  setstate(before);
}

TEST(Match, TheNewTableIsNotTheOldState) {
  initstate(5, table, sizeof table); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
  setstate(table);
}

TEST(Match, SeededAgainAfterTheRestore) {
  char *before = initstate(5, table, sizeof table);
  EXPECT_LT(mail::pick(), 9);
  setstate(before);
  srand48(6); // CHECK-WARNING: unrestored-seed
}

TEST(Match, SeedOneIsNoRestore) {
  srand(5); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
  srand(1);
}

TEST(Match, ADrawnNumberIsNotTheState) {
  const int next = rand();
  srand(5); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
  srand(next);
}

TEST(Match, Seed48FromACopy) {
  unsigned short words[3] = {7, 8, 9}, before[3];
  const unsigned short *inside = seed48(words);
  std::memcpy(before, inside, sizeof before);
  EXPECT_LT(mail::pick(), 9);
  seed48(before);
}

TEST(Match, Seed48FromAnAlgorithmsCopy) {
  unsigned short words[3] = {7, 8, 9}, before[3];
  std::copy_n(seed48(words), 3, before);
  srand48(4);
  EXPECT_LT(mail::pick(), 9);
  seed48(before);
}

TEST(Match, Seed48FromItsOwnBuffer) {
  unsigned short words[3] = {7, 8, 9};
  unsigned short *inside = seed48(words); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
  seed48(inside);
}

TEST(Match, EngineCopiedBack) {
  auto before = twister;
  twister = std::mt19937(5);
  EXPECT_LT(mail::pick(), 9);
  twister = std::move(before);
}

TEST(Match, CopyOfAnotherEngine) {
  const auto before = spare;
  twister.seed(5); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
  twister = before;
}

TEST(Match, AReferenceSavesNothing) {
  const auto &before = twister;
  twister.seed(5); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
  twister = before;
}

TEST(Path, EarlyReturn) {
  const auto before = twister;
  twister.seed(5); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
  if (!mail::connected())
    return;
  twister = before;
}

TEST(Path, FatalAssertion) {
  const auto before = twister;
  twister.seed(5); // CHECK-WARNING: unrestored-seed
  ASSERT_LT(mail::pick(), 9);
  twister = before;
}

TEST(Path, Skip) {
  const auto before = twister;
  twister.seed(5); // CHECK-WARNING: unrestored-seed
  if (!mail::connected())
    GTEST_SKIP() << "needs a mail server";
  EXPECT_LT(mail::pick(), 9);
  twister = before;
}

TEST(Path, FatalAssertionsOutside) {
  ASSERT_TRUE(mail::connected());
  const auto before = twister;
  twister.seed(5);
  const int picked = mail::pick();
  twister = before;
  ASSERT_LT(picked, 9);
}

TEST(Path, OneBranchRestores) {
  const auto before = twister;
  twister.seed(5); // CHECK-WARNING: unrestored-seed
  EXPECT_LT(mail::pick(), 9);
  if (mail::connected())
    twister = before;
}

TEST(Path, EveryBranchRestores) {
  const auto before = twister;
  twister.seed(5);
  EXPECT_LT(mail::pick(), 9);
  if (!mail::connected()) {
    twister = before;
    return;
  }
  mail::flush();
  twister = before;
}

TEST(Path, SeededInALoopRestoredAfterIt) {
  const auto before = twister;
  for (int seed = 0; seed < 4; ++seed) {
    twister.seed(seed);
    EXPECT_LT(mail::pick(), 9);
  }
  twister = before;
}

TEST(Path, RestoredInEachRound) {
  for (int seed = 0; seed < 4; ++seed) {
    char *before = initstate(seed, table, sizeof table);
    EXPECT_LT(mail::pick(), 9);
    setstate(before);
  }
}

class EngineKeeper {
public:
  ~EngineKeeper() { twister = before; }

private:
  std::mt19937 before = twister;
};

class SeedKeeper {
public:
  explicit SeedKeeper(unsigned seed) {
    before = initstate(1, own, sizeof own);
    srand(seed);
  }
  ~SeedKeeper() { setstate(before); }

private:
  char own[128];
  char *before;
};

struct SeedsAndForgets {
  SeedsAndForgets() { srand(5); } // CHECK-WARNING: unrestored-seed
  ~SeedsAndForgets() { mail::flush(); }
};

template <class F>
struct AtExit {
  F action;
  ~AtExit() { action(); }
};
template <class F>
AtExit<F> at_exit(F action) { return {action}; }

TEST(Guard, Shipped) {
  const vacuity::ScopedSeed guard(5);
  srand(6);
  srand48(6);
  ASSERT_LT(mail::pick(), 9);
}

TEST(Guard, ShippedDoesNotKnowEngines) {
  const vacuity::ScopedSeed guard(5);
  twister.seed(6); // CHECK-WARNING: unrestored-seed
  ASSERT_LT(mail::pick(), 9);
}

TEST(Guard, MadeTooLate) {
  srand(6); // CHECK-WARNING: unrestored-seed
  const vacuity::ScopedSeed guard(5);
  ASSERT_LT(mail::pick(), 9);
}

TEST(Guard, Temporary) {
  EngineKeeper{};
  twister.seed(6); // CHECK-WARNING: unrestored-seed
  ASSERT_LT(mail::pick(), 9);
}

TEST(Guard, HomeMade) {
  EngineKeeper engine;
  SeedKeeper seed(5);
  twister.seed(6);
  srand(6);
  ASSERT_LT(mail::pick(), 9);
}

TEST(Guard, OfAnotherGenerator) {
  EngineKeeper engine;
  srand(6); // CHECK-WARNING: unrestored-seed
  ASSERT_LT(mail::pick(), 9);
}

TEST(Guard, InASmartPointer) {
  auto guard = std::make_unique<SeedKeeper>(5);
  srand(6);
  ASSERT_LT(mail::pick(), 9);
}

TEST(Guard, ScopeExit) {
  char *before = initstate(5, table, sizeof table);
  auto undo = at_exit([&] { setstate(before); });
  ASSERT_LT(mail::pick(), 9);
}

TEST(Guard, ScopeExitBeforeTheSeed) {
  auto undo = at_exit([before = twister] { twister = before; });
  twister.seed(5);
  ASSERT_LT(mail::pick(), 9);
}

TEST(Guard, ScopeExitThatDoesSomethingElse) {
  auto undo = at_exit([] { mail::flush(); });
  twister.seed(5); // CHECK-WARNING: unrestored-seed
  ASSERT_LT(mail::pick(), 9);
}

class NoTearDown : public testing::Test {
  void SetUp() override { twister.seed(5); } // CHECK-WARNING: unrestored-seed
};
TEST_F(NoTearDown, First) { EXPECT_LT(mail::pick(), 9); }
TEST_F(NoTearDown, Second) { EXPECT_GE(mail::pick(), 0); }

class PerTest : public testing::Test {
  void SetUp() override;
  void TearDown() override;
  std::mt19937 before;
};
void PerTest::SetUp() {
  before = twister;
  twister.seed(5);
}
void PerTest::TearDown() { twister = before; }

TEST_F(PerTest, CoversTheBody) {
  twister.seed(6);
  ASSERT_LT(mail::pick(), 9);
}

TEST_F(PerTest, ButNotOtherGenerators) {
  srand(6); // CHECK-WARNING: unrestored-seed
  ASSERT_LT(mail::pick(), 9);
}

class Derived : public PerTest {};
TEST_F(Derived, InheritsThePair) {
  twister.seed(6);
  ASSERT_LT(mail::pick(), 9);
}

class PerSuite : public testing::Test {
protected:
  static void SetUpTestSuite() { before = initstate(5, table, sizeof table); }
  static void TearDownTestSuite() { setstate(before); }
  static inline char *before;
};
TEST_F(PerSuite, Picks) { EXPECT_LT(mail::pick(), 9); }

class SuiteLeaks : public testing::Test {
protected:
  static void SetUpTestSuite() { srand(5); } // CHECK-WARNING: unrestored-seed
  static void TearDownTestSuite() { mail::flush(); }
};
TEST_F(SuiteLeaks, Picks) { EXPECT_LT(mail::pick(), 9); }

class ByConstructor : public testing::Test {
protected:
  ByConstructor() : before(twister) { twister.seed(5); }
  ~ByConstructor() override { twister = before; }
  std::mt19937 before;
};
TEST_F(ByConstructor, Picks) { ASSERT_LT(mail::pick(), 9); }

class ByMember : public testing::Test {
  void SetUp() override { srand(6); }
  vacuity::ScopedSeed guard{5};
};
TEST_F(ByMember, CoversTheBody) {
  srand(7);
  ASSERT_LT(mail::pick(), 9);
}

static void repeatable() { srand(5); } // CHECK-WARNING: unrestored-seed

TEST(Helper, FirstCaller) {
  repeatable();
  EXPECT_LT(mail::pick(), 9);
}

TEST(Helper, SecondCaller) {
  repeatable();
  EXPECT_GE(mail::pick(), 0);
}

static int pick_with(unsigned seed) {
  char *before = initstate(seed, table, sizeof table);
  const int picked = mail::pick();
  setstate(before);
  return picked;
}

TEST(Helper, ThatRestores) { EXPECT_EQ(pick_with(1), 4); }

template <class T>
int pick_as() {
  srand(sizeof(T)); // CHECK-WARNING: unrestored-seed
  return mail::pick();
}

TEST(Helper, OnceForAllInstantiations) { EXPECT_NE(pick_as<int>(), pick_as<char>()); }

static const int at_start = [] {
  srand48(5); // CHECK-WARNING: unrestored-seed
  return 0;
}();

static struct Primer {
  Primer() { srandom(5); } // CHECK-WARNING: unrestored-seed
} primer;

TEST(SeedDeathTest, TheChildsStateDiesWithIt) {
  EXPECT_DEATH((srand(5), mail::flush()), "queue is corrupt");
  EXPECT_EXIT(
      {
        srand(5);
        std::exit(mail::pick());
      },
      testing::ExitedWithCode(4), "");
}

int main(int count, char **arguments) {
  srand(time(nullptr));
  twister.seed(5);
  testing::InitGoogleTest(&count, arguments);
  return RUN_ALL_TESTS();
}
