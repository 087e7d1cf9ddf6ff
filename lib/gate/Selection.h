// Decides which units to analyse, and accounts for every file that is left out.

#ifndef VACUITY_LIB_GATE_SELECTION_H
#define VACUITY_LIB_GATE_SELECTION_H

#include "lib/gate/Record.h"
#include "lib/gate/Workspace.h"

namespace vacuity::gate {

/// A unit now and in the base. One of them exists.
struct UnitPair {
  std::optional<Unit> Head;
  std::optional<Unit> Base;
};

/// Adds to \p Run the counts, and what cannot be analysed.
std::vector<UnitPair> selectUnits(Workspace &Space, Record &Run);

} // namespace vacuity::gate

#endif
