// Compares two conditions.

#ifndef VACUITY_LIB_GATE_FINDINGS_WEAKENING_LOOSENESS_H
#define VACUITY_LIB_GATE_FINDINGS_WEAKENING_LOOSENESS_H

#include "lib/gate/findings/weakening/Profile.h"

#include "llvm/ADT/StringRef.h"

namespace vacuity::gate {

/// Takes the layout and the comments out of the code in \p C.
void normalise(Condition &C);

/// Equal for conditions that say the same of the same code.
std::string keyOf(const Condition &C);

/// The same, whatever the variables are called.
std::string shapeOf(const Condition &C);

/// Whether \p General is \p Special with variables in place of constants, as a
/// helper or a parameterised test would have it.
bool generalises(const Condition &General, const Condition &Special);

/// Whether \p New accepts what \p Old does, and more.
bool isLooser(const Condition &Old, const Condition &New);

} // namespace vacuity::gate

#endif
