#include "lib/prove/verdict/FileFindings.h"

#include "lib/catalog/Breaks.h"
#include "lib/gate/findings/LineHashes.h"

using namespace clang;
using namespace llvm;

namespace vacuity::prove {

static LangOptions anyLanguage() {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  return Language;
}

FileFindings::FileFindings(const std::string &File, const FileFacts &Facts)
    : Facts(Facts), Language(anyLanguage()),
      Sources("/project/" + File, Facts.Text), Names(Sources.get(), "/project"),
      Source(Facts.Text),
      Findings(Sources.get(), Language, {Facts.OnlyDefects, Facts.Reasons}) {
  Result.File = File;
}

SourceLocation FileFindings::location(unsigned Offset) {
  return Sources.get().getComposedLoc(Sources.get().getMainFileID(), Offset);
}

void FileFindings::report(Finding F, std::vector<report::ReportedNote> Notes) {
  if (!is_contained(Facts.Enabled, F.Check))
    return;
  NotesAt.emplace(std::pair(Sources.get().getFileOffset(F.Location), F.Check),
                  std::move(Notes));
  Findings.report(std::move(F));
}

void FileFindings::reportIfStale(StringRef Check, Span Code,
                                 const std::string &Test,
                                 const std::string &Key) {
  if (!is_contained(Facts.Enabled, Check))
    return;
  for (const NoLint &Directive :
       Findings.commentsOf(Sources.get().getMainFileID()).directives()) {
    if (Directive.Last < Code.Begin || Code.End < Directive.First ||
        Source.lineOf(Directive.First) + 1 < Source.lineOf(Directive.Last) ||
        !Directive.namesInFull(Check) || Findings.wasNeeded(Directive, Check))
      continue;
    Finding F;
    F.Check = StaleSuppression;
    F.Code = F.Location = location(Directive.Offset);
    F.Test = Test;
    F.TestKey = Key;
    F.Message = ("this suppression hides nothing: '" + Check +
                 "' has nothing to report here")
                    .str();
    report(F.note(F.Location,
                  "remove it, or it will hide the next defect in this place")
               .weakness("suppressions hide nothing"),
           {});
  }
}

gate::ResultPair FileFindings::takeResult() {
  UnitOutcome Outcome;
  Outcome.Findings = Findings.shown();
  Outcome.Suppressed = Findings.suppressed();
  UnitResult Described = Names.describe(Outcome, Language);
  Result.Findings = std::move(Described.Findings);
  Result.Suppressions = std::move(Described.Suppressions);
  const std::vector<std::string> LineHashes =
      gate::hashLines(Result.Findings.empty() ? "" : StringRef(Facts.Text));
  for (report::ReportedFinding &F : Result.Findings) {
    const std::vector<report::ReportedNote> &Own =
        NotesAt[{F.At.Offset, F.Check}];
    F.Notes.insert(F.Notes.begin(), Own.begin(), Own.end());
    F.IsError |= is_contained(Facts.Errors, F.Check);
    F.LineHash = LineHashes[F.At.Line - 1];
  }
  return {0, std::move(Result), {}, false, Facts.FailOn};
}

} // namespace vacuity::prove
