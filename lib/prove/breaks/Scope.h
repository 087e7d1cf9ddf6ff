// Which tests and breaks the user asked about, by paths or by a change.

#ifndef VACUITY_LIB_PROVE_BREAKS_SCOPE_H
#define VACUITY_LIB_PROVE_BREAKS_SCOPE_H

#include "lib/prove/breaks/Inventory.h"

#include "llvm/ADT/BitVector.h"

namespace vacuity::prove {

/// A file of the subject whose code the change alters.
struct AlteredFile {
  std::string File;
  std::string BaseText;
  /// Where the first difference in its code is.
  unsigned Offset = 0;
};

/// The bits go by the indices in the inventory's lists.
struct Scope {
  llvm::BitVector Tests;
  /// Those that the change adds.
  llvm::BitVector NewTests;
  llvm::BitVector Breaks;
  std::vector<AlteredFile> Altered;
};

llvm::Expected<Scope> findScope(Workbench &Bench, const Inventory &Sites);

} // namespace vacuity::prove

#endif
