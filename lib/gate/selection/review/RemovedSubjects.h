// Tells which assertions of the base were about code that the change removes.

#ifndef VACUITY_LIB_GATE_SELECTION_REVIEW_REMOVEDSUBJECTS_H
#define VACUITY_LIB_GATE_SELECTION_REVIEW_REMOVEDSUBJECTS_H

#include "lib/gate/findings/RunRecord.h"
#include "lib/project/units/Workspace.h"

namespace vacuity::gate {

/// Sets LostSubject in the profiles of the base.
void markRemovedSubjects(Workspace &WS, RunRecord &Record);

} // namespace vacuity::gate

#endif
