// Finds copies that were meant to differ from their originals.

#ifndef VACUITY_LIB_ANALYSIS_DUPLICATES_H
#define VACUITY_LIB_ANALYSIS_DUPLICATES_H

#include "lib/model/facts/Model.h"

namespace vacuity {

struct Duplicate {
  const Node *Copy;
  const Node *Original;
};

/// Assertions, and calls of helpers that assert.
std::vector<Duplicate> repeatedStatements(const Function &F);
/// Whether the subject was given, between the two, a variable that they check.
bool isRecheck(const Duplicate &Pair);
/// Arms of `?:`, `||` and `&&` on which a verdict depends.
std::vector<Duplicate> equalArms(const Function &F);

} // namespace vacuity

#endif
