#include "lib/gate/About.h"

#include "Build.inc"
#include "checks/core/Module.h"
#include "lib/gate/Digest.h"
#include "lib/gate/Failure.h"

#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace vacuity::gate {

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

std::vector<report::Rule> rules() {
  std::vector<report::Rule> Rules;
  for (const CheckInfo &Check : allChecks())
    Rules.push_back({Check.Name, Check.Summary,
                     StringSwitch<StringRef>(Check.Name)
#include "Pages.inc"
                         .Default(Check.Summary)});
  return Rules;
}

static std::string fullName(StringRef Name) {
  Name.consume_front("vacuity-");
  return "vacuity-" + Name.str();
}

std::string suggestCheck(StringRef Name) {
  const std::string Typed = fullName(Name);
  const StringRef Nearest = nearestCheck(Typed);
  if (Nearest.edit_distance(Typed) <= 4)
    return formatv("did you mean '{0}'?", Nearest);
  return "'vacuity explain' lists the checks";
}

Expected<std::string> explain(StringRef Check) {
  std::string List;
  for (const report::Rule &Rule : rules()) {
    if (Rule.Name == fullName(Check))
      return Rule.Help.str();
    List += formatv("{0,-27}{1}\n", Rule.Name, Rule.Summary);
  }
  if (Check.empty())
    return List + "\n'vacuity explain CHECK' prints the page of one check.\n";
  return failure("unknown check '" + Check + "'; " + suggestCheck(Check));
}

} // namespace vacuity::gate
