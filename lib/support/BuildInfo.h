// What is built into the program: its version and where its files lie.

#ifndef VACUITY_LIB_SUPPORT_BUILDINFO_H
#define VACUITY_LIB_SUPPORT_BUILDINFO_H

#include "llvm/ADT/StringRef.h"

namespace vacuity {

llvm::StringRef version();

/// The folder of Clang's built-in headers.
const std::string &resourceDirectory();

/// Differs between any two builds that may analyse differently.
std::string programDigest();

/// The folder of the manual that is installed with this program.
std::string manualDirectory();

} // namespace vacuity

#endif
