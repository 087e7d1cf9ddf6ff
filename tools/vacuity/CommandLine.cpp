#include "tools/vacuity/CommandLine.h"

#include "checks/core/Policy.h"
#include "lib/support/Failure.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace vacuity::gate {

Expected<std::vector<std::string>> ReportingCommand::failOn() const {
  if (FailOn.empty())
    return std::vector<std::string>();
  const std::string Given = join(FailOn, ",");
  Expected<std::vector<std::string>> Names = parseFailOn(Given);
  if (!Names)
    return failure("invalid value '" + Given +
                   "' for --fail-on: " + toString(Names.takeError()));
  return Names;
}

} // namespace vacuity::gate
