// Holds what was analysed against the test code that the selection saw.

#ifndef VACUITY_LIB_GATE_FINDINGS_COVERAGE_H
#define VACUITY_LIB_GATE_FINDINGS_COVERAGE_H

#include "lib/gate/findings/RunRecord.h"

namespace vacuity::gate {

/// Adds to \p Out a gap or a notice for each file whose tests went unchecked.
/// \p Record must be that of a whole run.
void reportUncheckedFiles(const RunRecord &Record, report::Report &Out);

/// Why a unit was not analysed, and what to do next.
std::string withAdvice(const std::string &Failure);

} // namespace vacuity::gate

#endif
