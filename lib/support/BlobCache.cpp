#include "lib/support/BlobCache.h"

#include "lib/support/Digest.h"
#include "lib/support/Files.h"

#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"

#include <sys/time.h>

using namespace llvm;

namespace vacuity {

static constexpr uint64_t DefaultMostBytes = uint64_t(1) << 30;

/// pruneCache touches only files with this prefix.
std::string BlobCache::pathOf(StringRef Key) const {
  return Directory + "/llvmcache-" + Key.str();
}

static std::string sealOf(StringRef Key, StringRef Bytes) {
  return digestAll({Key.str(), digest(Bytes)});
}

bool BlobCache::has(StringRef Key) const {
  return isOn() && sys::fs::exists(pathOf(Key));
}

std::optional<Blob> BlobCache::get(StringRef Key) const {
  if (!isOn())
    return std::nullopt;
  const std::string Path = pathOf(Key);
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return std::nullopt;
  const StringRef Sealed = (*Buffer)->getBuffer();
  const StringRef Bytes = Sealed.substr(DigestLength);
  if (Sealed.take_front(DigestLength) != sealOf(Key, Bytes))
    return std::nullopt;
  // Trimming goes by the time of access, which many mounts do not keep.
  ::utimes(Path.c_str(), nullptr);
  return Blob{Bytes, std::shared_ptr<MemoryBuffer>(std::move(*Buffer))};
}

void BlobCache::put(StringRef Key, StringRef Bytes) {
  if (!isOn())
    return;
  if (Written == 0)
    if (const std::error_code Code = sys::fs::create_directories(Directory)) {
      Trouble = "cannot make '" + Directory + "': " + Code.message();
      return;
    }
  if (Error E = writeAtomically(pathOf(Key), {sealOf(Key, Bytes), Bytes}))
    Trouble = toString(std::move(E));
  Written += DigestLength + Bytes.size();
}

void BlobCache::trim() const {
  if (Written == 0)
    return;
  CachePruningPolicy Policy;
  Policy.MaxSizeBytes = MostBytes.value_or(DefaultMostBytes);
  Policy.Expiration = std::chrono::hours(30 * 24);
  // Listing a large cache would take longer than checking one edited file.
  if (Written > Policy.MaxSizeBytes / 1000)
    Policy.Interval = std::chrono::seconds(0);
  pruneCache(Directory, Policy);
}

} // namespace vacuity
