// The one way out for findings, which applies the suppression rule.

#ifndef VACUITY_LIB_SUPPRESSION_REPORTER_H
#define VACUITY_LIB_SUPPRESSION_REPORTER_H

#include "lib/catalog/Reason.h"
#include "lib/suppression/FileComments.h"
#include "lib/suppression/Finding.h"

#include "llvm/ADT/DenseMap.h"

#include <memory>
#include <set>

namespace vacuity {

struct ReportingRules {
  bool OnlyDefects = false;
  ReasonRule Reasons;
};

/// A finding is dropped if a comment names its check and states a reason. If
/// anything else would make clang-tidy hide it, it becomes an error, which
/// nothing hides.
class Reporter {
public:
  Reporter(const clang::SourceManager &SM, const clang::LangOptions &Language,
           ReportingRules Rules = {})
      : SM(SM), Language(Language), Rules(std::move(Rules)) {}

  /// The locations of \p F may be inside macros. A second finding of a check at
  /// the same place in a file is dropped.
  void report(Finding F);

  const std::vector<Finding> &shown() const { return Shown; }
  const std::vector<SuppressedFinding> &suppressed() const {
    return Suppressed;
  }

  /// The findings that have an Excuse, whether or not they are shown.
  const std::vector<Finding> &excused() const { return Excused; }
  /// The first of \p Said that is a reason, or else all of it.
  std::string bestReason(llvm::ArrayRef<llvm::StringRef> Said,
                         llvm::StringRef Check) const;

  const FileComments &commentsOf(clang::FileID File);
  /// What would make clang-tidy hide a warning or a note at \p Loc, in a file.
  const NoLint *directiveHiding(clang::SourceLocation Loc,
                                llvm::StringRef Check);
  /// Whether a finding of \p Check at \p Loc, in a file, would be suppressed.
  bool wouldSuppress(clang::SourceLocation Loc, llvm::StringRef Check);
  /// Whether \p Directive has covered a finding of \p Check.
  bool wasNeeded(const NoLint &Directive, llvm::StringRef Check) const;

private:
  bool suppress(const Finding &F, clang::FileID File, size_t First,
                size_t Last);
  bool suppressByMacro(const Finding &F, clang::SourceLocation Loc);
  void exposeIfHidden(Finding &F);

  const clang::SourceManager &SM;
  const clang::LangOptions &Language;
  ReportingRules Rules;
  llvm::DenseMap<clang::FileID, std::unique_ptr<FileComments>> Files;
  std::set<std::pair<clang::SourceLocation, std::string>> Seen;
  std::set<std::pair<const NoLint *, std::string>> Needed;
  std::vector<Finding> Shown;
  std::vector<Finding> Excused;
  std::vector<SuppressedFinding> Suppressed;
};

} // namespace vacuity

#endif
