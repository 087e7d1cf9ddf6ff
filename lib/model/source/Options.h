// The `vacuity.*` options, which all checks share.

#ifndef VACUITY_LIB_MODEL_SOURCE_OPTIONS_H
#define VACUITY_LIB_MODEL_SOURCE_OPTIONS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Regex.h"

#include <string>
#include <vector>

namespace clang {
class NamedDecl;
} // namespace clang

namespace vacuity {

/// Splits an option's value at `;`, and drops blanks.
std::vector<std::string> splitList(llvm::StringRef Value);

/// The names that a user lists in an option. Each entry is a name, a regular
/// expression, or a name with `*` for any text. One that holds `::` is matched
/// against the qualified name.
class NameList {
public:
  /// What is wrong with \p Value is added to \p Errors.
  NameList(llvm::StringRef Option, llvm::StringRef Value,
           std::vector<std::string> &Errors);

  bool empty() const { return Entries.empty(); }
  /// \p Name may be qualified, with no leading `::`.
  bool matches(llvm::StringRef Name) const;
  /// Whether some qualified name that ends in \p Identifier may match.
  bool mayMatch(llvm::StringRef Identifier) const;

private:
  struct Entry {
    llvm::Regex Whole;
    llvm::Regex LastPart;
  };
  std::vector<Entry> Entries;
};

/// \p D may be null.
bool isNamed(const clang::NamedDecl *D, const NameList &Names);

struct ModelOptions {
  /// Gives the value of `vacuity.NAME`, or the default if it is not set.
  using Lookup = llvm::function_ref<std::string(llvm::StringRef Name,
                                                llvm::StringRef Default)>;

  explicit ModelOptions(Lookup Get);

  /// Both take a path that is relative to the project's root.
  bool isTestPath(llvm::StringRef Path) const;
  bool isExcluded(llvm::StringRef Path) const;

  /// Wrong values, each with the option's name and what is allowed.
  std::vector<std::string> Errors;

  NameList TestMacros;
  NameList TestFunctions;
  NameList AssertionMacros;
  NameList AssertionFunctions;
  NameList SeedFunctions;
  NameList RestoreFunctions;

private:
  llvm::Regex TestFiles;
  llvm::Regex ExcludeFiles;
};

} // namespace vacuity

#endif
