#include "lib/support/BuildInfo.h"

#include "Build.inc"
#include "lib/support/Digest.h"

#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity {

StringRef version() { return VACUITY_VERSION; }

static std::string programPath() {
  return sys::fs::getMainExecutable("vacuity",
                                    reinterpret_cast<void *>(&version));
}

/// The folder above that of the program.
static std::string prefix() {
  return sys::path::parent_path(sys::path::parent_path(programPath())).str();
}

const std::string &resourceDirectory() {
  // A release carries its own.
  static const std::string Carried = prefix() + "/lib/vacuity/clang";
  static const std::string Found =
      sys::fs::exists(Carried) ? Carried : VACUITY_RESOURCE_DIR;
  return Found;
}

std::string manualDirectory() { return prefix() + "/share/doc/vacuity/docs"; }

std::string programDigest() {
  const auto Program =
      expectedToOptional(object::ObjectFile::createObjectFile(programPath()));
  // The linker's digest of the program, or else all of it.
  StringRef Build =
      Program ? toStringRef(object::getBuildID(Program->getBinary())) : "";
  if (Program && Build.empty())
    Build = Program->getBinary()->getData();
  return digestAll(
      {VACUITY_VERSION, clang::getClangFullVersion(), digest(Build)});
}

} // namespace vacuity
