#include "lib/gate/parse/WatchedFiles.h"

#include "lib/support/Paths.h"

#include "llvm/Support/Regex.h"

using namespace clang;
using namespace llvm;

namespace vacuity::gate {

static bool isFiltered(StringRef Name, const tidy::ClangTidyOptions &Options) {
  const std::string Excluded = Options.ExcludeHeaderFilterRegex.value_or("");
  return !Regex(Options.HeaderFilterRegex.value_or(".*")).match(Name) ||
         (!Excluded.empty() && Regex(Excluded).match(Name));
}

std::vector<ReadFile> findWatchedFiles(const Unit &U,
                                       const UnitOutcome &Outcome,
                                       const SourceManager &Sources) {
  // To search all files would load each of a preamble's.
  DenseMap<const FileEntry *, FileID> WithTests;
  for (const UnitOutcome::Test &Test : Outcome.Tests) {
    const FileID ID = Sources.getFileID(Test.Location);
    WithTests[Sources.getFileEntryForID(ID)] = ID;
  }

  std::vector<ReadFile> Read;
  for (const std::string &Path : U.Watched) {
    const OptionalFileEntryRef File =
        Sources.getFileManager().getOptionalFileRef(Path);
    if (!File)
      continue;
    FileID ID = WithTests.lookup(&File->getFileEntry());
    if (ID.isInvalid())
      ID = Sources.translateFile(*File);
    if (const OptionalFileEntryRef AsIncluded =
            Sources.getFileEntryRefForID(ID))
      Read.push_back(
          {shownPath(Path, U.Tree->Root),
           SrcMgr::isSystem(
               Sources.getSLocEntry(ID).getFile().getFileCharacteristic()),
           isFiltered(AsIncluded->getName(), U.Config->Options)});
  }
  return Read;
}

} // namespace vacuity::gate
