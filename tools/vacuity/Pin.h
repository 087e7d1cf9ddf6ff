// The command `vacuity pin`.

#ifndef VACUITY_TOOLS_VACUITY_PIN_H
#define VACUITY_TOOLS_VACUITY_PIN_H

#include "llvm/ADT/ArrayRef.h"

namespace vacuity::gate {

/// Gives the exit status.
int runPin(llvm::ArrayRef<const char *> Words);

} // namespace vacuity::gate

#endif
