#include "lib/support/BuildInfo.h"

#include "Build.inc"
#include "lib/support/Digest.h"

#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace vacuity {

StringRef version() { return VACUITY_VERSION; }

StringRef resourceDirectory() { return VACUITY_RESOURCE_DIR; }

/// The linker's digest of the program, or else our own.
static std::string buildIdentity() {
  const auto Program = expectedToOptional(
      object::ObjectFile::createObjectFile(sys::fs::getMainExecutable(
          "vacuity", reinterpret_cast<void *>(&version))));
  if (!Program)
    return "";
  const object::BuildIDRef Id = object::getBuildID(Program->getBinary());
  return digest(Id.empty() ? Program->getBinary()->getData() : toStringRef(Id));
}

std::string programDigest() {
  return digestAll(
      {VACUITY_VERSION, clang::getClangFullVersion(), buildIdentity()});
}

} // namespace vacuity
