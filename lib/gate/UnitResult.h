// What the analysis of one translation unit found, as plain data.

#ifndef VACUITY_LIB_GATE_UNITRESULT_H
#define VACUITY_LIB_GATE_UNITRESULT_H

#include "lib/report/Report.h"

namespace vacuity::gate {

struct FoundTest {
  std::string Name;
  std::string File;
  unsigned Offset = 0;
};

struct FoundAssertions {
  std::string File;
  /// Sorted. A macro that asserts twice gives its offset twice.
  std::vector<unsigned> Offsets;
};

struct UnitResult {
  std::string File;
  /// Why the unit could not be analysed, if it could not.
  std::string Failure;
  std::vector<report::Finding> Findings;
  std::vector<report::Suppression> Suppressions;
  std::vector<FoundTest> Tests;
  std::vector<FoundAssertions> Assertions;
  /// The parts of it that were not analysed.
  std::vector<report::Gap> Limits;
};

} // namespace vacuity::gate

#endif
