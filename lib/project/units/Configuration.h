// Reads the `.clang-tidy` files that apply to a source file.

#ifndef VACUITY_LIB_PROJECT_UNITS_CONFIGURATION_H
#define VACUITY_LIB_PROJECT_UNITS_CONFIGURATION_H

#include "checks/core/Policy.h"
#include "lib/project/units/Request.h"
#include "lib/report/Report.h"

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringMap.h"

#include <deque>

namespace vacuity {

/// Advice for someone who typed \p Name and meant a check.
std::string suggestCheck(llvm::StringRef Name);

/// The checks that the `Checks` of a configuration leave on. Only globs that
/// name "vacuity-" turn one off.
llvm::Expected<std::vector<std::string>>
configuredChecks(llvm::StringRef Globs);

/// The checks that `--checks` leaves on. Globs that begin by turning checks off
/// start from \p Configured.
llvm::Expected<std::vector<std::string>>
requestedChecks(llvm::StringRef Globs, llvm::ArrayRef<std::string> Configured);

/// The value of `vacuity.NAME` in \p Options. Empty if it is not set.
std::string sharedOption(const clang::tidy::ClangTidyOptions &Options,
                         llvm::StringRef Name);

/// What the text of a `.clang-tidy` says to clang-tidy.
llvm::Expected<clang::tidy::ClangTidyOptions>
parseAsClangTidy(llvm::StringRef Text);
/// The same for the gate, which also takes other encodings and an obsolete key.
llvm::Expected<clang::tidy::ClangTidyOptions>
parseLeniently(llvm::StringRef Bytes);

struct Configuration {
  explicit Configuration(clang::tidy::ClangTidyOptions Given);

  /// Whether this file or one above it excludes the shown path \p Path.
  bool excludes(llvm::StringRef Path) const;
  /// The same for `vacuity.UnbuiltFiles`.
  bool mayLeaveUnbuilt(llvm::StringRef Path) const;
  /// Whether the last name of the shown path \p Folder, which ends in a slash,
  /// says that it holds other people's code.
  bool isVendored(llvm::StringRef Folder) const;
  /// Whether `Checks` leaves the finding \p Name of `vacuity prove` on. Only
  /// globs that name "vacuity-" count.
  bool enablesProveFinding(llvm::StringRef Name) const;
  /// The `vacuity.FailOn` of this file, or of the nearest above that sets it.
  std::vector<std::string> failOn() const;
  bool filtersHeaders() const;
  bool treatsAsError(llvm::StringRef Check) const;
  std::unique_ptr<clang::tidy::ClangTidyContext>
  createContext(llvm::StringRef Source) const;

  /// What the checks are given.
  clang::tidy::ClangTidyOptions Options;
  ModelOptions Model;
  Policy Wanted;
  std::vector<std::string> Enabled;
  /// Of all that may change a finding, but for flags.
  std::string Digest;
  /// The same without `vacuity.ExcludeFiles`, since a result records the paths
  /// that it asked about.
  std::string AnalysisDigest;
  /// If there is one, no file may be analysed with this configuration.
  std::vector<report::Gap> Errors;
  std::vector<report::Notice> Notices;

  /// The last of the files, or nothing.
  std::string File;
  /// What the files say, for a folder below that inherits it.
  clang::tidy::ClangTidyOptions Written;
  const Configuration *Above = nullptr;
};

class Configurations {
public:
  /// The `--checks` of \p Req must be valid, and its `--exclude` adds to
  /// `vacuity.ExcludeFiles` in every folder. A header with the name of one of
  /// the paths \p Named passes `HeaderFilterRegex`.
  Configurations(llvm::vfs::FileSystem &FS, llvm::StringRef Root,
                 const Request &Req = {},
                 const std::set<std::string, std::less<>> &Named = {});

  const Configuration &forFile(llvm::StringRef Path);

private:
  const Configuration &forFolder(llvm::StringRef Folder);
  Configuration &complete(const clang::tidy::ClangTidyOptions &Written,
                          const std::string &File);

  llvm::vfs::FileSystem &FS;
  std::string Root;
  std::optional<std::string> Checks;
  std::vector<std::string> Excludes;
  /// A source file that another includes is no header, whatever the filter
  /// says.
  std::string AlwaysShown = "|\\.(c|cc|cpp|cxx)$";
  std::deque<Configuration> All;
  llvm::StringMap<const Configuration *> PerFolder;
};

} // namespace vacuity

#endif
