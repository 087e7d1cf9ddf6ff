// A user's own main, which includes the watch and may seed.

#include <vacuity/gtest_seed_watch.h>
#include <vacuity/scoped_seed.h>

#include <cstdlib>

int main(int Count, char **Arguments) {
  testing::InitGoogleTest(&Count, Arguments);
  if (std::getenv("GUARD_IN_MAIN")) {
    const vacuity::ScopedSeed Guard(60);
    return RUN_ALL_TESTS();
  }
  if (std::getenv("SEED_IN_MAIN"))
    srand(61);
  return RUN_ALL_TESTS();
}
