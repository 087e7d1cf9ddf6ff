// Holds the watch's copies of the C library's generators to the real ones.

#include <vacuity/detail/libc_engines.h>
#include <vacuity/scoped_seed.h>

#include <gtest/gtest.h>

#include <cstdlib>

namespace vacuity::detail {
namespace {

TEST(LibcEngines, RandomDrawsWhatRandomDraws) {
  alignas(int) char Buffer[128];
  const ScopedSeed Keep;
  initstate(5, Buffer, sizeof Buffer);
  random();
  setstate(Buffer);
  RandomEngine Copy;
  ASSERT_TRUE(Copy.load(Buffer));
  for (int I = 0; I < 100; ++I)
    EXPECT_EQ(Copy(), random());
}

TEST(LibcEngines, RandomRefusesAnotherSize) {
  alignas(int) char Buffer[256];
  const ScopedSeed Keep;
  initstate(5, Buffer, sizeof Buffer);
  EXPECT_FALSE(RandomEngine().load(Buffer));
}

TEST(LibcEngines, Rand48DrawsWhatLrand48Draws) {
  unsigned short Parameters[7] = {1, 2, 3, 0xe66d, 0xdeec, 7, 9};
  const ScopedSeed Keep;
  lcong48(Parameters);
  Rand48Engine Copy;
  Copy.load(Parameters, Rand48Engine::join(Parameters + 3), Parameters[6]);
  for (int I = 0; I < 100; ++I)
    EXPECT_EQ(static_cast<long>(Copy() >> 17), lrand48());
}

} // namespace
} // namespace vacuity::detail
