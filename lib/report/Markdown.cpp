#include "lib/report/Escape.h"
#include "lib/report/Formats.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace vacuity::report {

/// GitHub rejects a job summary of more than 1 MiB, and there are four tables.
static constexpr uint64_t MostBytesPerTable = 200'000;

using Row = std::vector<std::string>;

static void writeRow(raw_ostream &Out, const Row &Cells) {
  for (const std::string &Cell : Cells)
    Out << "| " << escapeForMarkdown(Cell) << ' ';
  Out << "|\n";
}

template <class Item, class MakeRow>
static void writeTable(raw_ostream &Out, StringRef Title, const Row &Heads,
                       const std::vector<Item> &Items, MakeRow RowOf) {
  if (Items.empty())
    return;
  Out << "\n### " << Title << "\n\n";
  writeRow(Out, Heads);
  writeRow(Out, Row(Heads.size(), "---"));
  const uint64_t Start = Out.tell();
  size_t Written = 0;
  while (Written < Items.size() && Out.tell() - Start < MostBytesPerTable)
    writeRow(Out, RowOf(Items[Written++]));
  if (Written < Items.size())
    Out << formatv("\n{0} more are in the text and JSON reports.\n",
                   Items.size() - Written);
}

static std::string where(const Position &At) {
  return formatv("{0}:{1}", At.File, At.Line);
}

void writeMarkdown(const Report &R, raw_ostream &Out) {
  Out << "## vacuity\n\n" << R.summary() << '\n';
  writeTable(Out, "Not analysed", {"File", "Cause"}, R.Gaps,
             [](const Gap &G) { return Row{G.File, G.Cause}; });
  writeTable(Out, R.Base.empty() ? "Findings" : "New findings",
             {"Place", "Level", "Check", "Test", "Message"}, R.Findings,
             [](const ReportedFinding &F) {
               return Row{where(F.At), F.level().str(), F.Check, F.Test,
                          F.Message};
             });
  writeTable(Out, R.Base.empty() ? "Suppressions" : "New suppressions",
             {"Place", "Check", "Reason"}, R.Suppressions,
             [](const Suppression &S) {
               return Row{where(S.Comment), S.Hidden.Check, S.Reason};
             });
  writeTable(Out, "For the reviewer", {"File", "Note"}, R.Notices,
             [](const Notice &N) { return Row{N.File, N.Message}; });
}

} // namespace vacuity::report
