#include "tools/vacuity/Explain.h"

#include "checks/core/Module.h"
#include "lib/catalog/Breaks.h"
#include "lib/project/units/Configuration.h"
#include "lib/support/Failure.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace vacuity::gate {

std::vector<report::Rule> rules() {
  std::vector<report::Rule> Rules;
  const auto Add = [&](const auto &Check) {
    Rules.push_back({Check.Name, Check.Summary,
                     StringSwitch<StringRef>(Check.Name)
#include "Pages.inc"
                         .Default(Check.Summary)});
  };
  for_each(allChecks(), Add);
  for_each(ProveFindings, Add);
  return Rules;
}

Expected<std::string> explain(StringRef Check) {
  std::string List;
  for (const report::Rule &Rule : rules()) {
    if (Rule.Name == Check || Rule.Name == "vacuity-" + Check.str())
      return Rule.Help.str();
    List += formatv("{0,-31} {1}\n", Rule.Name, Rule.Summary);
  }
  if (Check.empty())
    return List + "\n'vacuity explain CHECK' prints the page of one check.\n";
  return failure("unknown check '" + Check + "'; " + suggestCheck(Check));
}

} // namespace vacuity::gate
