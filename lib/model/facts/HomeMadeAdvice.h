// Words the checks' advice in a project's own macros.

#ifndef VACUITY_LIB_MODEL_FACTS_HOMEMADEADVICE_H
#define VACUITY_LIB_MODEL_FACTS_HOMEMADEADVICE_H

#include "lib/model/facts/Model.h"

namespace vacuity {

/// The advice for a plain program, with the macros that this unit uses first in
/// place of `assert`. Its texts live as long as the AST.
FrameworkTable adviceInOwnWords(const Model &M);

} // namespace vacuity

#endif
