// Writes what a site meets into its file, in the framework's own words.

#ifndef VACUITY_LIB_PROVE_PIN_PATCHES_H
#define VACUITY_LIB_PROVE_PIN_PATCHES_H

#include "lib/prove/pin/MetError.h"

namespace vacuity::prove {

struct PinnedSite {
  const PinSite *Site = nullptr;
  const MetError *Met = nullptr;
};

/// Why \p Pinned has no patch, or nothing if it has one.
std::string whyUnpatchable(const PinnedSite &Pinned);

/// \p Text with \p Sites pinned, which are in the order of their places. It is
/// laid out as the `.clang-format` above \p Path says, if there is one.
llvm::Expected<std::string> patchFile(llvm::StringRef Path,
                                      llvm::StringRef Text,
                                      llvm::ArrayRef<PinnedSite> Sites);

} // namespace vacuity::prove

#endif
