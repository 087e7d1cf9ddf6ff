// Keeps named bytes between runs. It may lose an entry at any time, and never
// gives back a damaged one.

#ifndef VACUITY_LIB_SUPPORT_BLOBCACHE_H
#define VACUITY_LIB_SUPPORT_BLOBCACHE_H

#include "llvm/ADT/StringRef.h"

#include <memory>
#include <optional>
#include <string>

namespace vacuity {

struct Blob {
  llvm::StringRef Bytes;
  std::shared_ptr<void> Owner;
};

class BlobCache {
public:
  /// With no \p Directory, nothing is read or kept.
  BlobCache(std::string Directory, std::optional<uint64_t> MostBytes)
      : Directory(std::move(Directory)), MostBytes(MostBytes) {}

  bool isOn() const { return !Directory.empty(); }
  bool has(llvm::StringRef Key) const;
  std::optional<Blob> get(llvm::StringRef Key) const;
  void put(llvm::StringRef Key, llvm::StringRef Bytes);

  /// Removes the entries that were used longest ago, until the rest fit.
  void trim() const;

  /// Why something could not be kept, if that happened.
  llvm::StringRef trouble() const { return Trouble; }

private:
  std::string pathOf(llvm::StringRef Key) const;

  std::string Directory;
  std::optional<uint64_t> MostBytes;
  uint64_t Written = 0;
  std::string Trouble;
};

} // namespace vacuity

#endif
