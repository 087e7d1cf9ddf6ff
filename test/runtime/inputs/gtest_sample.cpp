// Clean and polluting tests, of which a filter and the environment pick some.
// They are watched because gtest_seed_watch.cpp is linked in.

#include <vacuity/scoped_seed.h>
#include <vacuity/seed_watch.h>

#include <gtest/gtest.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <random>
#include <string>
#include <thread>

#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

extern "C" int librarySeeds();

namespace {

std::mt19937 Engine;
const bool Watched = vacuity::watchEngine("Engine", Engine);

void draw() {
  std::printf("drew %d", rand());
  std::printf(" %ld", random());
  std::printf(" %ld %s\n", lrand48(), std::to_string(Engine()).c_str());
}

void seedInPlugin(int Flags) {
  void *Plugin = dlopen(std::getenv("PLUGIN"), RTLD_NOW | Flags);
  ASSERT_NE(Plugin, nullptr) << dlerror();
  void *Symbol = dlsym(Plugin, "librarySeeds");
  int (*Function)() = nullptr;
  std::memcpy(&Function, &Symbol, sizeof Symbol);
  Function();
  dlclose(Plugin);
}

const bool Initialised = std::getenv("SEED_IN_INITIALISER") && (srand(5), true);

class Environment : public testing::Environment {
  void SetUp() override {
    if (std::getenv("GUARD_IN_ENVIRONMENT"))
      Guard.reset(new vacuity::ScopedSeed);
    if (std::getenv("SEED_IN_ENVIRONMENT"))
      srand(6);
  }
  void TearDown() override { Guard.reset(); }
  std::unique_ptr<vacuity::ScopedSeed> Guard{};
};
const auto *const Added = testing::AddGlobalTestEnvironment(new Environment);

TEST(First, SeedsWithTheStateItHad) {
  srand(1);
  draw();
}

TEST(First, SeedsRand48WithTheStateItHad) {
  unsigned short Zero[3] = {0, 0, 0};
  seed48(Zero);
  draw();
}

TEST(First, SeedsAndChangesNothing) { srand(1); }

TEST(Clean, Idle) { EXPECT_TRUE(Watched && Added) << Initialised; }

TEST(Clean, Draws) { draw(); }

TEST(Clean, DrawsUntilARareNumber) {
  while (rand() % 1000 != 999) {
  }
  while (lrand48() % 1000 != 999) {
  }
  while (Engine() % 1000 != 999) {
  }
}

TEST(Clean, DrawsRoundAGuard) {
  draw();
  {
    const vacuity::ScopedSeed Guard(42);
    draw();
    librarySeeds();
  }
  draw();
}

TEST(Clean, DrawsRoundManyGuards) {
  draw();
  const vacuity::ScopedSeed Outer;
  for (int I = 0; I < 600; ++I) {
    EXPECT_GE(rand(), 0);
    EXPECT_GE(lrand48(), 0);
    const vacuity::ScopedSeed Inner(I);
  }
}

TEST(Clean, RestoresByHand) {
  draw();
  alignas(int) char Buffer[64];
  char *Old = initstate(3, Buffer, sizeof Buffer);
  unsigned short Seed[3] = {1, 2, 3};
  unsigned short Copy[3];
  std::memcpy(Copy, seed48(Seed), sizeof Copy);
  srand(4);
  draw();
  setstate(Old);
  seed48(Copy);
  draw();
}

TEST(Clean, SeedsInAChild) {
  std::fflush(stdout);
  const pid_t Child = fork();
  if (Child == 0) {
    // The child goes on to the end of the run.
    srand(8);
    if (!std::freopen("/dev/null", "w", stdout))
      std::abort();
    return;
  }
  int Code = -1;
  waitpid(Child, &Code, 0);
  EXPECT_EQ(Code, 0);
}

TEST(CleanDeathTest, SeedsAndDies) {
  draw();
  EXPECT_EXIT((srand(9), std::exit(3)), testing::ExitedWithCode(3), "^$");
}

class CleanFixture : public testing::Test {
  const vacuity::ScopedSeed Guard{};
};
TEST_F(CleanFixture, Seeds) {
  srand(10);
  draw();
}

struct CleanSuite : testing::Test {
  static void SetUpTestSuite() {
    alignas(int) static char Buffer[128];
    Old = initstate(11, Buffer, sizeof Buffer);
    Saved = Engine;
    Engine.seed(11);
  }
  static void TearDownTestSuite() {
    setstate(Old);
    Engine = Saved;
  }
  static char *Old;
  static std::mt19937 Saved;
};
char *CleanSuite::Old;
std::mt19937 CleanSuite::Saved;
TEST_F(CleanSuite, Draws) { draw(); }
TEST_F(CleanSuite, Guards) { const vacuity::ScopedSeed Guard(12); }

TEST(Pollutes, Srand) {
  srand(42);
  draw();
}

TEST(Pollutes, ThroughAPointer) {
  void (*volatile Seed)(unsigned) = srandom;
  Seed(43);
}

TEST(Pollutes, Srand48) { srand48(-44); }

TEST(Pollutes, Lcong48) {
  unsigned short Parameters[7] = {1, 2, 3, 5, 6, 7, 9};
  lcong48(Parameters);
}

TEST(Pollutes, BeforeItsGuard) {
  srand(45);
  const vacuity::ScopedSeed Guard(46);
}

TEST(Pollutes, AfterItsGuard) {
  {
    const vacuity::ScopedSeed Guard(47);
  }
  srand(48);
}

TEST(Pollutes, InAThread) {
  std::thread([] { srand(49); }).join();
}

TEST(Pollutes, InALinkedLibrary) { librarySeeds(); }

class PollutesInFixture : public testing::Test {
public:
  ~PollutesInFixture() override { srand(50); }
};
TEST_F(PollutesInFixture, Destructor) {}

TEST(Innocent, Draws) { draw(); }

TEST(Plugin, Seeds) { seedInPlugin(0); }

TEST(Dangling, LeavesItsStackAsTheState) {
  alignas(int) char Buffer[128];
  initstate(51, Buffer, sizeof Buffer);
}
TEST(Dangling, Idle) {}

TEST(Threads, StartOneThatDraws) {
  static std::atomic<bool> Drawing(false);
  std::thread([] {
    for (;; Drawing = true)
      (void)!rand();
  }).detach();
  while (!Drawing) {
  }
}
TEST(Threads, SeedAtOnce) {
  const auto Seed = [] {
    for (int I = 0; I < 200; ++I)
      srand(52);
  };
  std::thread Other(Seed);
  Seed();
  Other.join();
}
TEST(Threads, Idle) {}

struct SeededSuite : testing::Test {
  static void SetUpTestSuite() { srand(53); }
};
TEST_F(SeededSuite, Draws) { draw(); }

struct LateSuite : testing::Test {
  static void TearDownTestSuite() { srand48(54); }
};
TEST_F(LateSuite, Draws) { draw(); }

struct EngineSuite : testing::Test {
  static void SetUpTestSuite() { Engine.seed(55); }
};
TEST_F(EngineSuite, Draws) { draw(); }

// No call of these can be observed.
TEST(Unseen, SeedsEngine) { Engine.seed(56); }
TEST(Unseen, SeedsInABoundPlugin) { seedInPlugin(RTLD_DEEPBIND); }
TEST(Unseen, Draws) { draw(); }
TEST(Unseen, SeedsEngineAlike) { Engine.seed(56); }

// Of these, one that draws ends where one that seeds does.
void seedAndDraw() {
  Engine.seed(58);
  draw();
}
TEST(Retraces, SeedsAndDrawsEarly) { seedAndDraw(); }
TEST(Retraces, Seeds) { Engine.seed(58); }
TEST(Retraces, Draws) { draw(); }
TEST(Retraces, MovesOn) { draw(); }
TEST(Retraces, SeedsAndDrawsLate) { seedAndDraw(); }

TEST(Moves, ToAnotherFolder) {
  draw();
  ASSERT_EQ(chdir(".."), 0);
}

/// Registers $NAMED tests, called $NAME and a number, which draw and may seed.
struct Named : testing::Test {
  void TestBody() override {
    if (std::getenv("SEED_IN_NAMED"))
      Engine.seed(57);
    draw();
  }
  static bool add() {
    const char *Count = std::getenv("NAMED");
    for (int I = 0; Count && I < std::atoi(Count); ++I)
      testing::RegisterTest(
          "Named", (std::getenv("NAME") + std::to_string(I)).c_str(), nullptr,
          nullptr, __FILE__, __LINE__, [] { return new Named; });
    return true;
  }
};
__attribute__((unused)) const bool Registered = Named::add();

} // namespace
