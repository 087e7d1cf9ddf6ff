#include "lib/catalog/Library.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity {

bool isCLibraryHeader(StringRef Path) {
  const NameSet &Headers = libraryTable().CHeaders;
  return Headers.contains(sys::path::filename(Path)) ||
         Headers.contains(sys::path::filename(sys::path::parent_path(Path)));
}

bool isOwnHeader(StringRef Path) { return Path.contains("include/vacuity/"); }

} // namespace vacuity
