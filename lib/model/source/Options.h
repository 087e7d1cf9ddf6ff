// The `vacuity.*` options, which all checks share.

#ifndef VACUITY_LIB_MODEL_SOURCE_OPTIONS_H
#define VACUITY_LIB_MODEL_SOURCE_OPTIONS_H

#include "lib/catalog/Framework.h"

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

/// What an option calls \p Claims. Empty if none can state it.
llvm::StringRef nameOf(Form Claims);

/// The names that a user lists in an option. Each entry is a name, a regular
/// expression, or a name with `*` for any text. One that holds `::` is matched
/// against the qualified name.
class NameList {
public:
  /// What is wrong with \p Value is added to \p Errors. With \p HasForms, an
  /// entry may end in a form, as in `WANT_SAME=equal`.
  NameList(llvm::StringRef Option, llvm::StringRef Value,
           std::vector<std::string> &Errors, bool HasForms = false);

  bool empty() const { return Entries.empty(); }
  /// \p Name may be qualified, with no leading `::`.
  bool matches(llvm::StringRef Name) const;
  /// Whether some qualified name that ends in \p Identifier may match.
  bool mayMatch(llvm::StringRef Identifier) const;
  /// The form of the first entry that matches and has one, or else Opaque.
  Form formOf(llvm::StringRef Name) const;

private:
  struct Entry {
    llvm::Regex Whole;
    llvm::Regex LastPart;
    Form Claims;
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
  NameList RegistrationMacros;
  NameList AssertionMacros;
  NameList AssertionFunctions;
  NameList SeedFunctions;
  NameList RestoreFunctions;
  NameList StateFunctions;
  /// What a test that returns a number returns when it passes.
  int64_t PassingResult = 0;

private:
  llvm::Regex TestFiles;
  llvm::Regex ExcludeFiles;
  bool HasDefaultTestFiles;
};

} // namespace vacuity

#endif
