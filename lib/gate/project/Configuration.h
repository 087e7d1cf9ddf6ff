// Reads the `.clang-tidy` files that apply to a source file.

#ifndef VACUITY_LIB_GATE_PROJECT_CONFIGURATION_H
#define VACUITY_LIB_GATE_PROJECT_CONFIGURATION_H

#include "lib/model/source/Options.h"
#include "lib/report/Report.h"

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringMap.h"

#include <deque>

namespace vacuity::gate {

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

struct Configuration {
  explicit Configuration(clang::tidy::ClangTidyOptions Given);

  /// Whether this file or one above it excludes the shown path \p Path.
  bool excludes(llvm::StringRef Path) const;
  bool filtersHeaders() const;
  bool treatsAsError(llvm::StringRef Check) const;
  std::unique_ptr<clang::tidy::ClangTidyContext>
  createContext(llvm::StringRef Source) const;

  /// What the checks are given.
  clang::tidy::ClangTidyOptions Options;
  ModelOptions Model;
  std::vector<std::string> Enabled;
  /// Of all that may change a finding, but for flags.
  std::string Digest;
  /// If there is one, no file may be analysed with this configuration.
  std::vector<report::Gap> Errors;
  std::vector<report::Notice> Notices;

  /// What the files say, for a folder below that inherits it.
  clang::tidy::ClangTidyOptions Written;
  const Configuration *Above = nullptr;
};

class Configurations {
public:
  /// \p Checks is the value of `--checks`, and must be valid.
  Configurations(llvm::vfs::FileSystem &FS, llvm::StringRef Root,
                 std::optional<std::string> Checks)
      : FS(FS), Root(Root), Checks(std::move(Checks)) {}

  /// Lets headers of the name of \p Path pass `HeaderFilterRegex`. Call it
  /// first.
  void alwaysShow(llvm::StringRef Path);

  const Configuration &forFile(llvm::StringRef Path);

private:
  const Configuration &forFolder(llvm::StringRef Folder);
  Configuration &complete(const clang::tidy::ClangTidyOptions &Written,
                          const std::string &File);

  llvm::vfs::FileSystem &FS;
  std::string Root;
  std::optional<std::string> Checks;
  /// A source file that another includes is no header, whatever the filter
  /// says.
  std::string AlwaysShown = "|\\.(c|cc|cpp|cxx)$";
  std::deque<Configuration> All;
  llvm::StringMap<const Configuration *> PerFolder;
};

} // namespace vacuity::gate

#endif
