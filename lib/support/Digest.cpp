#include "lib/support/Digest.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace vacuity {

std::string digest(StringRef Bytes) {
  const XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Bytes));
  return utohexstr(Hash.high64, /*LowerCase=*/true, DigestLength / 2) +
         utohexstr(Hash.low64, /*LowerCase=*/true, DigestLength / 2);
}

std::string digestAll(ArrayRef<std::string> Parts) {
  return digest(join(Parts, StringRef("\0", 1)));
}

} // namespace vacuity
