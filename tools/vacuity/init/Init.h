// `vacuity init`: takes a project from its build to a gate that passes.

#ifndef VACUITY_TOOLS_VACUITY_INIT_INIT_H
#define VACUITY_TOOLS_VACUITY_INIT_INIT_H

#include "lib/project/units/Request.h"

#include "llvm/Support/Error.h"

namespace vacuity::gate {

/// Writes `.clang-tidy` and the baseline, and prints what it did and what comes
/// next. The Excludes of \p Req go into the configuration. With \p TellsAgents
/// it also adds to `AGENTS.md`.
llvm::Error initialise(const Request &Req, bool TellsAgents);

} // namespace vacuity::gate

#endif
