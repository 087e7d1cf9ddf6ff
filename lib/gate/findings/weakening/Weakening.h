// Names the tests that a change makes prove less.

#ifndef VACUITY_LIB_GATE_FINDINGS_WEAKENING_WEAKENING_H
#define VACUITY_LIB_GATE_FINDINGS_WEAKENING_WEAKENING_H

#include "lib/gate/findings/weakening/Pairing.h"

namespace vacuity::gate {

/// \p Record must be that of a whole run in which every unit compiled.
std::vector<report::Notice> weakenedTests(const Pairing &Both,
                                          const RunRecord &Record);

} // namespace vacuity::gate

#endif
