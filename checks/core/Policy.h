// The `vacuity.*` options that say what is reported, and what fails the gate.

#ifndef VACUITY_CHECKS_CORE_POLICY_H
#define VACUITY_CHECKS_CORE_POLICY_H

#include "lib/model/source/Options.h"
#include "lib/suppression/Reporter.h"

#include "llvm/Support/Error.h"

namespace vacuity {

/// The ranks, checks and notices that \p List names. A check has its full name.
llvm::Expected<std::vector<std::string>> parseFailOn(llvm::StringRef List);

struct Policy {
  explicit Policy(ModelOptions::Lookup Get);

  /// Wrong values, each with the option's name and what is allowed.
  std::vector<std::string> Errors;
  ReportingRules Rules;
  /// Empty if the option is not set.
  std::vector<std::string> FailOn;
  Pattern UnbuiltFiles;
};

} // namespace vacuity

#endif
