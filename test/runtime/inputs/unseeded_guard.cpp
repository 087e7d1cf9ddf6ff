// Prints the sizes of state at which a guard with no seed changes what 'random'
// gives, inside its scope or after it.

#include <vacuity/scoped_seed.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

static std::vector<long> draw() {
  std::vector<long> Numbers(70);
  for (long &Number : Numbers)
    Number = random();
  return Numbers;
}

int main() {
  for (const unsigned Size : {8U, 32U, 64U, 128U, 256U}) {
    alignas(int) char Buffer[256];
    char *const Earlier = initstate(7, Buffer, Size);
    draw();
    std::vector<long> Inside;
    {
      const vacuity::ScopedSeed Keep;
      Inside = draw();
      srandom(9);
    }
    if (draw() != Inside)
      std::printf("%u\n", Size);
    setstate(Earlier);
  }
}
