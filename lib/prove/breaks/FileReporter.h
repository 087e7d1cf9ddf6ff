// Passes the findings in one file through the reporter that all checks use.

#ifndef VACUITY_LIB_PROVE_BREAKS_FILEREPORTER_H
#define VACUITY_LIB_PROVE_BREAKS_FILEREPORTER_H

#include "lib/gate/findings/RunRecord.h"
#include "lib/prove/run/Survey.h"

namespace vacuity::prove {

/// A finding whose places are offsets in its file.
struct Draft {
  std::string Check;
  unsigned At = 0;
  /// The first and the last token of the code that it is about.
  unsigned FirstToken = 0;
  unsigned LastToken = 0;
  std::string Test;
  std::string TestKey;
  std::string Message = {};
  std::optional<Weakness> AsWeakness = std::nullopt;
  /// They may be in any file.
  std::vector<report::ReportedNote> Notes = {};
};

class FileReporter {
public:
  FileReporter(Workbench &Bench, const std::string &File);

  report::Position position(unsigned Offset);
  void report(Draft D);
  void addGap(const std::string &Cause);
  void countTest(const std::string &Name, unsigned Offset);
  void countAssertion(unsigned Offset);
  gate::ResultPair takeResult();

private:
  clang::SourceLocation location(unsigned Offset);

  const gate::Configuration &Config;
  clang::LangOptions Language;
  clang::SourceManagerForFile Sources;
  Reporter Findings;
  gate::Locator Names;
  std::map<std::pair<unsigned, std::string>, std::vector<report::ReportedNote>>
      Notes;
  gate::UnitResult Result;
};

} // namespace vacuity::prove

#endif
