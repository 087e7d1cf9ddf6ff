#include "lib/gate/About.h"

#include "Build.inc"
#include "checks/Module.h"
#include "lib/gate/Files.h"

#include "clang/Basic/Version.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace vacuity::gate {

StringRef version() { return VACUITY_VERSION; }

StringRef resourceDirectory() { return VACUITY_RESOURCE_DIR; }

std::string programDigest() {
  const auto Program = MemoryBuffer::getFile(
      sys::fs::getMainExecutable("vacuity", reinterpret_cast<void *>(&version)),
      /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return digestAll({VACUITY_VERSION, clang::getClangFullVersion(),
                    Program ? digest((*Program)->getBuffer()) : ""});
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
  const CheckInfo *Nearest =
      min_element(allChecks(), [&](const CheckInfo &A, const CheckInfo &B) {
        return A.Name.edit_distance(Typed) < B.Name.edit_distance(Typed);
      });
  if (Nearest->Name.edit_distance(Typed) <= 4)
    return formatv("did you mean '{0}'?", Nearest->Name);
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
