#include "lib/gate/Policy.h"

#include "lib/gate/Failure.h"
#include "lib/gate/Files.h"
#include "lib/gate/Paths.h"
#include "lib/report/Escape.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity::gate {

static std::vector<std::string> linesOf(Tree &In, StringRef Path) {
  const std::string Text =
      expectedToOptional(readText(*In.FS, Path)).value_or("");
  std::vector<std::string> Lines;
  for (const StringRef Line : split(Text, '\n'))
    if (!Line.trim().empty())
      Lines.push_back(report::toUtf8(Line.trim()));
  return Lines;
}

static std::string describeLines(StringRef Verb, ArrayRef<std::string> Lines,
                                 ArrayRef<std::string> Without) {
  std::vector<std::string> Quoted;
  for (const std::string &Line : Lines)
    if (!is_contained(Without, Line))
      Quoted.push_back('"' + Line + '"');
  return Quoted.empty() ? "" : "; it " + Verb.str() + " " + join(Quoted, ", ");
}

void noteConfigurationChanges(Workspace &Space, Record &Run) {
  for (const auto &[Path, Old] : Space.Made.Paths) {
    if (sys::path::filename(Path) != ".clang-tidy")
      continue;
    const std::vector<std::string> Before = linesOf(*Space.Base, Path);
    const std::vector<std::string> Now = linesOf(Space.Head, Path);
    Run.Notices.push_back(
        {"configuration-change", Space.shown(Path),
         "the change to this configuration takes effect once it is merged" +
             describeLines("adds", Now, Before) +
             describeLines("removes", Before, Now)});
    if (!Space.isExcluded(Path))
      append_range(Run.Gaps, Space.Head.Settings.forFile(Path).Errors);
  }
}

static std::string realPathOf(StringRef Given) {
  SmallString<256> Path(Given);
  const auto Disk = vfs::getRealFileSystem();
  return Disk->makeAbsolute(Path) ? Given.str() : realPath(*Disk, Path);
}

static Expected<std::vector<BaselineEntry>>
readBaseline(Workspace &Space, Tree &In, const std::string &Given) {
  Expected<std::string> Text = readText(*In.FS, realPathOf(Given));
  if (!Text)
    return failure(toString(Text.takeError()) +
                   "; --write-baseline makes a baseline");
  Expected<std::vector<BaselineEntry>> Entries = parseBaseline(*Text, Given);
  if (Entries)
    for (BaselineEntry &Entry : *Entries) {
      const std::string Path =
          realPath(*In.FS, absolutePath(Entry.File, Space.Layout.Root));
      const bool IsSeen = Space.Layout.isInScope(Path) &&
                          (!Space.Base || Space.isChanged(Path));
      const bool IsChecked =
          !Space.Asked.Checks ||
          is_contained(Space.settingsFor(Path).Enabled, Entry.Check);
      Entry.IsCovered = IsChecked && (IsSeen || !Space.Head.FS->exists(Path));
    }
  return Entries;
}

Error loadBaseline(Workspace &Space, Record &Run) {
  const std::string &Given = Space.Asked.Baseline;
  if (Given.empty())
    return Error::success();
  Run.BaselineFile = Space.shown(realPathOf(Given));
  if (Error E = readBaseline(Space, Space.Head, Given).moveInto(Run.Baseline))
    return E;
  if (!Space.Base)
    return Error::success();

  std::vector<Sighting> Agreed =
      sightingsOf(expectedToOptional(readBaseline(Space, *Space.Base, Given))
                      .value_or(std::vector<BaselineEntry>()));
  const auto Matches = match(sightingsOf(Run.Baseline), Agreed);
  std::vector<BaselineEntry> Entries;
  for (const auto &[Entry, Old] : zip(Run.Baseline, Matches))
    if (Old)
      Entries.push_back(Entry);
    else
      Run.Notices.push_back({"new-baseline-entry", Run.BaselineFile,
                             "this new entry takes effect once it is merged: " +
                                 Entry.describe()});
  Run.Baseline = std::move(Entries);
  return Error::success();
}

Expected<size_t> writeBaseline(Workspace &Space,
                               ArrayRef<report::Finding> Findings) {
  const std::string &Given = Space.Asked.WriteBaseline;
  const std::string Old =
      sys::fs::is_regular_file(Given)
          ? expectedToOptional(readText(*Space.Head.FS, Given)).value_or("?")
          : "";
  std::vector<BaselineEntry> Entries;
  if (!StringRef(Old).trim().empty()) {
    if (Error E = checkBaselineHeading(Old, Given))
      return failure("will not overwrite '" + Given +
                     "': " + toString(std::move(E)));
    if (!Space.Layout.Named.empty() || Space.Asked.Checks)
      if (Error E = readBaseline(Space, Space.Head, Given).moveInto(Entries))
        return E;
  }
  erase_if(Entries, [](const BaselineEntry &E) { return E.IsCovered; });

  // A header outside the named paths may have its entries already.
  const auto Kept =
      match(to_vector(map_range(Findings, sightingOf)), sightingsOf(Entries));
  for (const auto &[F, Entry] : zip(Findings, Kept))
    if (!Entry)
      Entries.push_back(BaselineEntry::of(F));
  if (Error E = writeAtomically(Given, {printBaseline(Entries)}))
    return E;
  return Entries.size();
}

} // namespace vacuity::gate
