// Words what the two checks on process-wide state have in common.

#ifndef VACUITY_CHECKS_CORE_LEAKNOTES_H
#define VACUITY_CHECKS_CORE_LEAKNOTES_H

#include "lib/analysis/state/StateLeaks.h"
#include "lib/suppression/Finding.h"

namespace vacuity {

/// Adds to \p Found why the restore does not help, and then the remedy.
void explain(const StateLeak &Leak, Finding &Found);

/// Whether a fix-it can declare the guard \p Name in the place of \p Set, or
/// just before it, so that the guard lives to the end of the test.
bool canDeclareGuard(const StateUse &Set, llvm::StringRef Name);

} // namespace vacuity

#endif // VACUITY_CHECKS_CORE_LEAKNOTES_H
