// What the CMake target vacuity::doctest_seed_watch adds to a program.

#include <vacuity/doctest_seed_watch.h>
