// Turns bytes into text.

#ifndef VACUITY_LIB_SUPPORT_UTF8_H
#define VACUITY_LIB_SUPPORT_UTF8_H

#include "llvm/ADT/StringRef.h"

namespace vacuity {

/// Reads every byte that is not part of valid UTF-8 as Latin-1.
std::string toUtf8(llvm::StringRef Bytes);

} // namespace vacuity

#endif
