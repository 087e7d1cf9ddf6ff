// Tells which tests can be judged apart from the other tests of their unit.

#ifndef VACUITY_LIB_ANALYSIS_INDEPENDENCE_H
#define VACUITY_LIB_ANALYSIS_INDEPENDENCE_H

#include "lib/model/facts/Model.h"

namespace vacuity {

/// Tests that are missing here bear on findings outside themselves.
struct Independence {
  /// The tests whose removal changes no other finding, and whose own findings
  /// no other such test can change, as long as Shared stays as it is.
  llvm::SmallPtrSet<const Test *, 8> Alone;
  /// Those of them that are better judged each time.
  llvm::SmallPtrSet<const Test *, 8> Needed;
  /// What all tests together decide about the rest of the unit.
  std::string Shared;
};

/// Call this after the checks, since it goes by what they asked.
Independence findIndependentTests(Model &Whole);

} // namespace vacuity

#endif
