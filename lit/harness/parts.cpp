// RUN: %check modernize-use-nullptr
// UNSUPPORTED: parity
//--- src/a.h
int *P = 0; // CHECK: src/a.h:[[@LINE]]:10: warning: use nullptr
//--- test/a.cpp
#include "a.h"
int *Q = 0; // CHECK: test/a.cpp:[[@LINE]]:10: warning: use nullptr
