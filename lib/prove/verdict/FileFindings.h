// Passes the findings in one file through the reporter that all checks use.

#ifndef VACUITY_LIB_PROVE_VERDICT_FILEFINDINGS_H
#define VACUITY_LIB_PROVE_VERDICT_FILEFINDINGS_H

#include "lib/gate/findings/RunRecord.h"
#include "lib/project/parse/Locator.h"
#include "lib/prove/evidence/RunEvidence.h"
#include "lib/prove/evidence/SourceText.h"
#include "lib/suppression/Reporter.h"

namespace vacuity::prove {

class FileFindings {
public:
  FileFindings(const std::string &File, const FileFacts &Facts);

  clang::SourceLocation location(unsigned Offset);
  report::Position position(unsigned Offset) {
    return Names.position(location(Offset));
  }
  /// \p Notes may be in any file.
  void report(Finding F, std::vector<report::ReportedNote> Notes);
  /// Reports the one-line suppressions of \p Check in \p Code, which is known
  /// to have no finding, unless they have hidden another.
  void reportIfStale(llvm::StringRef Check, Span Code, const std::string &Test,
                     const std::string &Key);
  gate::ResultPair takeResult();

private:
  const FileFacts &Facts;
  clang::LangOptions Language;
  clang::SourceManagerForFile Sources;
  Locator Names;
  std::map<std::pair<unsigned, std::string>, std::vector<report::ReportedNote>>
      NotesAt;

public:
  const SourceText Source;
  Reporter Findings;
  UnitResult Result;
};

} // namespace vacuity::prove

#endif
