#include "lib/report/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace vacuity::report {

std::string countOf(size_t Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

std::string listSome(ArrayRef<std::string> Names) {
  constexpr size_t Most = 5;
  return join(Names.take_front(Most), ", ") +
         (Names.size() > Most ? " and " + utostr(Names.size() - Most) + " more"
                              : "");
}

ExitStatus Report::status() const {
  if (!Gaps.empty())
    return NotAnalysed;
  return Findings.empty() ? Clean : HasFindings;
}

std::string Report::summary() const {
  const bool OnlyNew = !Base.empty() || Counted.OldFindings != 0;
  std::string Line;
  if (!Base.empty() && Counted.Files == 0 && Gaps.empty())
    Line = formatv("nothing to analyse: the change since {0} affects no test "
                   "code",
                   Base);
  else
    Line =
        formatv("{0} in {1} ({2}, {3})",
                countOf(Findings.size(), OnlyNew ? "new finding" : "finding"),
                countOf(Counted.Files, "file"), countOf(Counted.Tests, "test"),
                countOf(Counted.Assertions, "assertion"));

  const auto Add = [&](size_t Count, StringRef Noun, StringRef Rest = "") {
    if (Count != 0)
      Line += "; " + countOf(Count, Noun) + Rest.str();
  };
  Add(Counted.OldFindings, "old finding");
  Add(Suppressions.size(), Base.empty() ? "suppression" : "new suppression");
  Add(Counted.Unaffected, "file", " unaffected");
  Add(Counted.Skipped, "file", " skipped for holding no test code");
  Add(Counted.Excluded, "file", " excluded");
  Add(Gaps.size(), "error", ", so the analysis is incomplete");
  return Line;
}

} // namespace vacuity::report
