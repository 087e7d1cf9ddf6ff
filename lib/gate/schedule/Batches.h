// Sorts the units of a run by the preambles that they will use, old or new.

#ifndef VACUITY_LIB_GATE_SCHEDULE_BATCHES_H
#define VACUITY_LIB_GATE_SCHEDULE_BATCHES_H

#include "lib/gate/schedule/ResultCache.h"

namespace vacuity::gate {

/// One layer of a preamble, and what waits for it.
struct Batch {
  PreambleRecipe Shared;
  std::string Key;
  /// One of the units that need it.
  const Unit *Example = nullptr;
  /// The units that use no higher layer.
  std::vector<Unit *> Users = {};
  std::vector<Batch> Above = {};

  /// With those of the higher layers.
  std::vector<Unit *> allUsers() const;
};

/// The result stands for no preamble at all. The lowest layers are above it.
Batch batchUnits(llvm::ArrayRef<Unit *> Units, ResultCache &Results);

} // namespace vacuity::gate

#endif
