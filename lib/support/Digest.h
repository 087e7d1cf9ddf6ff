// Short names for contents.

#ifndef VACUITY_LIB_SUPPORT_DIGEST_H
#define VACUITY_LIB_SUPPORT_DIGEST_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace vacuity {

constexpr size_t DigestLength = 32;
std::string digest(llvm::StringRef Bytes);
std::string digestAll(llvm::ArrayRef<std::string> Parts);

} // namespace vacuity

#endif
