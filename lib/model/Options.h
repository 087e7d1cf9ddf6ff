// The `vacuity.*` options, which all checks share.

#ifndef VACUITY_LIB_MODEL_OPTIONS_H
#define VACUITY_LIB_MODEL_OPTIONS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Regex.h"

#include <string>
#include <vector>

namespace vacuity {

/// Splits an option's value at `;`, and drops blanks.
std::vector<std::string> splitList(llvm::StringRef Value);

struct ModelOptions {
  /// Gives the value of `vacuity.NAME`, or the default if it is not set.
  using Lookup = llvm::function_ref<std::string(llvm::StringRef Name,
                                                llvm::StringRef Default)>;

  explicit ModelOptions(Lookup Get);

  /// Both take a path that is relative to the project's root.
  bool isTestPath(llvm::StringRef Path) const;
  bool isExcluded(llvm::StringRef Path) const;

  std::vector<std::string> TestMacros;
  std::vector<std::string> TestFunctions;
  std::vector<std::string> AssertionMacros;
  std::vector<std::string> AssertionFunctions;

  /// Wrong values, each with the option's name and what is allowed.
  std::vector<std::string> Errors;

private:
  llvm::Regex TestFiles;
  llvm::Regex ExcludeFiles;
};

} // namespace vacuity

#endif
