// What must hold of the suppressions in any text, for a test and a fuzzer.

#ifndef VACUITY_TEST_SUPPRESSION_INVARIANTS_H
#define VACUITY_TEST_SUPPRESSION_INVARIANTS_H

#include "lib/catalog/Reason.h"
#include "lib/suppression/FileComments.h"

#include <string>

namespace vacuity {

/// The first thing that is wrong with how \p Text is read, or nothing.
inline std::string faultInReading(const std::string &Text) {
  clang::LangOptions Language;
  Language.LineComment = Language.CPlusPlus = Language.CPlusPlus11 = true;
  const FileComments File(Text, Language);
  for (const NoLint &Directive : File.directives()) {
    if (!File.text().substr(Directive.Offset).starts_with(NoLint::Keyword) ||
        Directive.End > Text.size())
      return "a directive is not where it is said to be";
    if (Directive.namesInFull("vacuity-tautology") &&
        !Directive.hides("vacuity-tautology"))
      return "a check is named and not hidden";
    const llvm::StringRef Reason = File.reasonOf(Directive);
    if (Reason.contains('\n') || Reason.contains(NoLint::Keyword))
      return "a reason runs on too far";
    if (isReason(Reason, "vacuity-tautology") &&
        !File.commentAt(Directive.Offset))
      return "a reason is outside of a comment";
    const auto [First, Last] = File.logicalLine(Directive.Offset);
    if (First > Directive.Offset || Last < Directive.End)
      return "a directive is outside of its line";
    for (const llvm::StringRef Comment : File.commentsNear(First, Last))
      if (Comment.contains(NoLint::Keyword))
        return "a directive counts as a comment";
  }
  return "";
}

} // namespace vacuity

#endif
