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

std::string programDigest() {
  const auto Program = expectedToOptional(
      object::ObjectFile::createObjectFile(sys::fs::getMainExecutable(
          "vacuity", reinterpret_cast<void *>(&version))));
  // The linker's digest of the program, or else all of it.
  StringRef Build =
      Program ? toStringRef(object::getBuildID(Program->getBinary())) : "";
  if (Program && Build.empty())
    Build = Program->getBinary()->getData();
  return digestAll(
      {VACUITY_VERSION, clang::getClangFullVersion(), digest(Build)});
}

} // namespace vacuity
