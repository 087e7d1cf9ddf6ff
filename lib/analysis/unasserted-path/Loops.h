// How often a loop is known to run, and over what.

#ifndef VACUITY_LIB_ANALYSIS_UNASSERTED_PATH_LOOPS_H
#define VACUITY_LIB_ANALYSIS_UNASSERTED_PATH_LOOPS_H

#include "lib/model/facts/Model.h"

namespace vacuity {

/// If \p Loop runs once for each element of something that the subject
/// produced, and so perhaps never, that something.
const clang::Expr *producedRange(const Node &Loop);

/// Whether \p N is in a loop over anything but a table that is written out, or
/// in a test whose generator computes its values.
bool isInLoopOverGeneratedInputs(const Node &N);

} // namespace vacuity

#endif
