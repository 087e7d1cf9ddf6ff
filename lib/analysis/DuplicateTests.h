// Finds tests, sections, registrations and rows that are copies of one another.

#ifndef VACUITY_LIB_ANALYSIS_DUPLICATETESTS_H
#define VACUITY_LIB_ANALYSIS_DUPLICATETESTS_H

#include "lib/analysis/Duplicates.h"

namespace vacuity {

/// The roots of tests that have the code and the fixture of an earlier one.
std::vector<Duplicate> copiedTests(Model &M);

/// The same for the sections and the registrations of \p F, and for the rows of
/// its tables.
std::vector<Duplicate> copiedParts(const Function &F);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_DUPLICATETESTS_H
