#include "tools/vacuity/BaselineFile.h"

#include "lib/catalog/Breaks.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"
#include "lib/support/Utf8.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace vacuity::gate {

static std::string realPathOf(StringRef Given) {
  SmallString<256> Path(Given);
  const auto Disk = vfs::getRealFileSystem();
  return Disk->makeAbsolute(Path) ? Given.str() : realPath(*Disk, Path);
}

static Expected<std::vector<BaselineEntry>>
readBaseline(Workspace &WS, SourceTree &Tree, const std::string &Given,
             Reporting Kind) {
  Expected<std::string> Text = readText(*Tree.FS, realPathOf(Given));
  if (!Text)
    return failure(toString(Text.takeError()) +
                   "; --write-baseline makes a baseline");
  Expected<std::vector<BaselineEntry>> Entries = parseBaseline(*Text, Given);
  if (Entries)
    for (BaselineEntry &Entry : *Entries) {
      const std::string Path =
          realPath(*Tree.FS, pathOfShown(Entry.File, WS.Proj.Root));
      const bool IsSeen =
          WS.Proj.isInScope(Path) && (!WS.Base || WS.isChanged(Path));
      const bool IsChecked =
          isProveFinding(Entry.Check) == (Kind == Reporting::Prove) &&
          (!WS.Req.Checks ||
           is_contained(WS.configFor(Path).Enabled, Entry.Check));
      Entry.IsCovered = IsChecked && (IsSeen || !WS.Head.FS->exists(Path));
    }
  return Entries;
}

Error loadBaseline(Workspace &WS, RunRecord &Record, Reporting Kind) {
  const std::string &Given = WS.Req.Baseline;
  if (Given.empty())
    return Error::success();
  Record.BaselineFile = WS.shown(realPathOf(Given));
  if (Error E =
          readBaseline(WS, WS.Head, Given, Kind).moveInto(Record.Baseline))
    return E;
  if (!WS.Base)
    return Error::success();

  const auto Agreed =
      expectedToOptional(readBaseline(WS, *WS.Base, Given, Kind))
          .value_or(std::vector<BaselineEntry>());
  const auto Matches = matchBy(matchKeyOfEntry, Record.Baseline, Agreed);
  std::vector<BaselineEntry> Entries;
  for (const auto &[Entry, Old] : zip(Record.Baseline, Matches))
    if (Old)
      Entries.push_back(Entry);
    else
      Record.Notices.push_back(
          {"new-baseline-entry", Record.BaselineFile,
           "this new entry takes effect once it is merged: " +
               Entry.describe()});
  Record.Baseline = std::move(Entries);
  return Error::success();
}

Error writeBaseline(Workspace &WS, report::Report &Report, Reporting Kind) {
  if (!Report.Gaps.empty()) {
    Report.Gaps.push_back(
        {"", "the baseline was not written, as it would lack the findings of "
             "what was not analysed; fix the errors above, and run again"});
    return Error::success();
  }
  std::vector<report::ReportedFinding> &Findings = Report.Findings;
  const std::string &Given = WS.Req.WriteBaseline;
  const std::string Old =
      sys::fs::is_regular_file(Given)
          ? expectedToOptional(readText(*WS.Head.FS, Given)).value_or("?")
          : "";
  std::vector<BaselineEntry> Entries;
  if (!StringRef(Old).trim().empty()) {
    if (Error E = validateBaselineHeading(Old, Given))
      return failure("will not overwrite '" + Given +
                     "': " + toString(std::move(E)));
    if (Error E = readBaseline(WS, WS.Head, Given, Kind).moveInto(Entries)) {
      if (!WS.Proj.Named.empty() || WS.Req.Checks)
        return E;
      consumeError(std::move(E));
    }
  }
  erase_if(Entries, [](const BaselineEntry &E) { return E.IsCovered; });

  // A header outside the named paths may have its entries already.
  const auto Matches = match(map_to_vector(Findings, matchKeyOf),
                             map_to_vector(Entries, matchKeyOfEntry));
  for (const auto &[F, Entry] : zip(Findings, Matches))
    if (!Entry)
      Entries.push_back(BaselineEntry::of(F));
  if (Error E = writeAtomically(Given, {printBaseline(Entries)}))
    return E;
  Report.Notices.push_back(
      {"baseline-written", toUtf8(Given),
       "wrote a baseline of " + report::countOf(Entries.size(), "finding")});
  Report.Counted.OldFindings = Findings.size();
  Findings.clear();
  return Error::success();
}

} // namespace vacuity::gate
