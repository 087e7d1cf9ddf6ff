// What projects call the folders in which they keep other people's code.

#ifndef VACUITY_LIB_CATALOG_VENDORING_H
#define VACUITY_LIB_CATALOG_VENDORING_H

#include "lib/catalog/Names.h"

namespace vacuity {

struct VendoringTable {
  /// In lower case.
  NameSet Folders = "{third,3rd}{,_,-}party vendor{,ed,s} {,_}deps subprojects "
                    "submodules node_modules";
  /// Within a test folder, these may hold the project's own tests.
  NameSet FoldersOutsideTests = "extern{,al,als} dependencies";
};

inline const VendoringTable &vendoringTable() {
  static const VendoringTable Instance;
  return Instance;
}

} // namespace vacuity

#endif
