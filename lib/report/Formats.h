// Writes a report for each kind of reader.

#ifndef VACUITY_LIB_REPORT_FORMATS_H
#define VACUITY_LIB_REPORT_FORMATS_H

#include "lib/report/Report.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

namespace vacuity::report {

/// Like a compiler's diagnostics, in colour if \p Out has colours enabled. If
/// it \p Folds, weaknesses with the same cause take three lines together.
void writeText(const Report &R, llvm::raw_ostream &Out, bool Folds = false);
/// One line for each finding.
void writeConcise(const Report &R, llvm::raw_ostream &Out);
/// The part of the text that says what was not analysed.
void writeGaps(const Report &R, llvm::raw_ostream &Out);

/// GitHub shows this many annotations of one level for a step, and drops the
/// rest without a word.
inline constexpr size_t MostAnnotations = 10;

/// GitHub workflow commands, which become annotations: at most \p Room of each
/// level, which must not be 0.
void writeGitHub(const Report &R, llvm::raw_ostream &Out,
                 size_t Room = MostAnnotations);

/// The addresses of two folders. Each is empty, or ends in a slash.
struct Links {
  std::string Sources;
  std::string Manual;
};
void writeMarkdown(const Report &R, llvm::raw_ostream &Out,
                   const Links &To = {});

/// \p Shard, unless it is null, becomes the field "shard".
void writeJson(const Report &R, const llvm::json::Value *Shard,
               llvm::json::OStream &Out);

llvm::Expected<Report> readJson(const llvm::json::Object &Fields);

/// The breaks, for mutation-testing-elements. It needs the sources' texts.
void writeMutationReport(const Report &R, llvm::StringRef Version,
                         llvm::json::OStream &Out);

/// A GitLab Code Quality report.
void writeGitLab(const Report &R, llvm::json::OStream &Out);

struct Rule {
  llvm::StringRef Name;
  llvm::StringRef Summary;
  /// Markdown.
  llvm::StringRef Help;
};

/// One page that needs no other file.
void writeHtml(const Report &R, llvm::ArrayRef<Rule> Rules,
               llvm::raw_ostream &Out);

void writeSarif(const Report &R, llvm::ArrayRef<Rule> Rules,
                llvm::StringRef Version, llvm::json::OStream &Out);

} // namespace vacuity::report

#endif
