// What the CMake target vacuity::gtest_seed_watch adds to a program.

#include <vacuity/gtest_seed_watch.h>
