#pragma once

#include <cstdlib>

inline int roll() { return std::rand() % 6 + 1; }
