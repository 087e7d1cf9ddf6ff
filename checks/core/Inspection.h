// Describes what the model sees, for `vacuity inspect`.

#ifndef VACUITY_CHECKS_CORE_INSPECTION_H
#define VACUITY_CHECKS_CORE_INSPECTION_H

#include "checks/core/Session.h"

namespace vacuity {

/// The functions in \p File, or the one around \p Line if that is not zero,
/// each with its assertions, its unknowns and its findings.
std::string describeModel(Session &Shared, clang::FileID File, unsigned Line);

} // namespace vacuity

#endif
