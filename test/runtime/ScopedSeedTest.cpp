// Tests ScopedSeed by the numbers that are drawn inside and after it.

#include <vacuity/scoped_seed.h>

#include <gtest/gtest.h>

#include <cstdlib>
#include <stdexcept>
#include <vector>

namespace vacuity {
namespace {

/// More numbers than the largest state holds, from every generator.
std::vector<long> draw() {
  std::vector<long> Numbers;
  for (int I = 0; I < 70; ++I)
    Numbers.insert(Numbers.end(), {rand(), random(), lrand48(), mrand48()});
  return Numbers;
}

/// What 'draw' gives after the C library's own seed calls.
std::vector<long> drawAfterSeedCalls(long Seed) {
  const ScopedSeed Keep;
  srand(static_cast<unsigned>(Seed));
  srand48(Seed);
  return draw();
}

/// Expects that 'Interlude' changes nothing of what is drawn after it.
template <typename Function> void expectNoTrace(Function Interlude) {
  const ScopedSeed Keep;
  srand(7);
  srand48(7);
  draw();
  const std::vector<long> Undisturbed = draw();
  srand(7);
  srand48(7);
  draw();
  Interlude();
  EXPECT_EQ(draw(), Undisturbed);
}

void drawUnderGuard() {
  const ScopedSeed Guard(42);
  draw();
}

TEST(ScopedSeed, DrawsWhatTheSeedCallsGive) {
  for (const long Seed : {0L, 1L, 42L, -1L, 0x123456789L}) {
    const std::vector<long> Expected = drawAfterSeedCalls(Seed);
    const ScopedSeed Guard(Seed);
    EXPECT_EQ(draw(), Expected) << Seed;
  }
}

TEST(ScopedSeed, Restores) { expectNoTrace(drawUnderGuard); }

TEST(ScopedSeed, WithoutASeedTheSequenceGoesOn) {
  const ScopedSeed Outer(3);
  std::vector<long> Inside;
  {
    const ScopedSeed Keep;
    Inside = draw();
  }
  EXPECT_EQ(Inside, drawAfterSeedCalls(3));
  EXPECT_EQ(draw(), Inside);
}

TEST(ScopedSeed, UndoesEverySeedCallInItsScope) {
  expectNoTrace([] {
    alignas(int) char Buffer[256];
    unsigned short Parameters[7] = {1, 2, 3, 5, 6, 7, 9};
    const ScopedSeed Keep;
    srand(1);
    srandom(2);
    initstate(3, Buffer, sizeof Buffer);
    srand48(4);
    seed48(Parameters);
    lcong48(Parameters);
    draw();
  });
}

TEST(ScopedSeed, RestoresTheParametersOfLcong48) {
  // Multiplier plus addend carries through all three words.
  unsigned short Parameters[7] = {1, 2, 3, 0xfffd, 0xffff, 8, 0xfff1};
  const ScopedSeed Keep;
  srand(7);
  lcong48(Parameters);
  const std::vector<long> Undisturbed = draw();
  srand(7);
  lcong48(Parameters);
  drawUnderGuard();
  EXPECT_EQ(draw(), Undisturbed);
}

TEST(ScopedSeed, WorksOnAStateOfEverySize) {
  for (const std::size_t Size : {8U, 32U, 64U, 128U, 256U}) {
    alignas(int) char Buffer[256];
    const ScopedSeed Keep;
    initstate(7, Buffer, Size);
    expectNoTrace(drawUnderGuard);
    const std::vector<long> Expected = drawAfterSeedCalls(42);
    const ScopedSeed Guard(42);
    EXPECT_EQ(draw(), Expected) << Size;
  }
}

TEST(ScopedSeed, Nests) {
  expectNoTrace([] {
    const ScopedSeed Outer(1);
    drawUnderGuard();
    EXPECT_EQ(draw(), drawAfterSeedCalls(1));
  });
}

TEST(ScopedSeed, RestoresWhenAnExceptionLeavesTheScope) {
  const auto SeedAndThrow = [] {
    const ScopedSeed Guard(42);
    throw std::out_of_range("leaving");
  };
  expectNoTrace([&] { EXPECT_THROW(SeedAndThrow(), std::out_of_range); });
}

} // namespace
} // namespace vacuity
