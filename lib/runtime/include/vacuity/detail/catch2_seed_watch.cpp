// What the CMake target vacuity::catch2_seed_watch adds to a program.

#include <vacuity/catch2_seed_watch.h>
