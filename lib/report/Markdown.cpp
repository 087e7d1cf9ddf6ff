#include "lib/catalog/Breaks.h"
#include "lib/report/Escape.h"
#include "lib/report/Formats.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace vacuity::report {

/// GitHub rejects a job summary of more than 1 MiB, and there are five tables.
static constexpr uint64_t MostBytesPerTable = 180'000;

/// Its cells are Markdown already.
using Row = std::vector<std::string>;

static void writeRow(raw_ostream &Out, const Row &Cells) {
  for (const std::string &Cell : Cells)
    Out << "| " << Cell << ' ';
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

/// Cuts what would fill a table by itself.
static std::string text(StringRef Plain) {
  constexpr size_t Longest = 4000;
  size_t End = std::min(Plain.size(), Longest);
  while (End < Plain.size() && (Plain[End] & 0xC0) == 0x80)
    ++End;
  return escapeForMarkdown(Plain.take_front(End)) +
         (End < Plain.size() ? " ... (the text report has the rest)" : "");
}

static std::string where(const Position &At, const Links &To) {
  if (At.Line == 0)
    return text(At.File);
  std::string Name = text(formatv("{0}:{1}", At.File, At.Line).str());
  // A file outside the repository has no address.
  if (StringRef(At.File).starts_with("/"))
    return Name;
  return formatv("[{0}]({1}{2}#L{3})", Name, To.Sources, escapeForUri(At.File),
                 At.Line);
}

static std::string page(StringRef Check, const Links &To) {
  return formatv("[{0}]({1}{2}/{3}.md)", text(Check), To.Manual,
                 isProveFinding(Check) ? "prove" : "checks",
                 escapeForUri(Check.split('-').second));
}

static std::string story(const ReportedFinding &F, const Links &To) {
  std::string Cell = text(F.Message);
  for (const ReportedNote &N : F.Notes) {
    const bool IsHere = N.At.File == F.At.File && N.At.Line == F.At.Line;
    Cell +=
        "<br>" + (IsHere ? "note" : where(N.At, To)) + ": " + text(N.Message);
  }
  return Cell;
}

void writeMarkdown(const Report &R, raw_ostream &Out, const Links &To) {
  Out << "## vacuity\n\n" << R.summary() << '\n';
  writeTable(Out, "Not analysed", {"File", "Cause"}, R.Gaps,
             [](const Gap &G) { return Row{text(G.File), text(G.Cause)}; });
  writeTable(Out, R.Base.empty() ? "Findings" : "New findings",
             {"Place", "Level", "Check", "Test", "Message", "Rank"}, R.Findings,
             [&](const ReportedFinding &F) {
               return Row{where(F.At, To), F.level().str(), page(F.Check, To),
                          text(F.Test),    story(F, To),    F.rank().str()};
             });
  writeTable(Out, R.Base.empty() ? "Suppressions" : "New suppressions",
             {"Place", "Check", "Reason"}, R.Suppressions,
             [&](const Suppression &S) {
               return Row{where(S.Comment, To), page(S.Hidden.Check, To),
                          text(S.Reason)};
             });
  writeTable(Out, "For the reviewer", {"File", "Note"}, R.Notices,
             [&](const Notice &N) {
               return Row{where(N.position(), To),
                          (N.Fails ? "**Fails the run:** " : "") +
                              text(N.Message)};
             });
  if (R.Proofs)
    writeTable(Out, "Proofs",
               {"Test", "Assertion that fails", "Place", "Break"}, *R.Proofs,
               [&](const Proof &P) {
                 return Row{text(P.Test), where(P.Assertion, To),
                            where(P.At, To), text(P.Description)};
               });
}

} // namespace vacuity::report
