#include "lib/gate/selection/review/RemovedSubjects.h"

#include "lib/gate/findings/weakening/Profile.h"
#include "lib/model/source/RawTokens.h"
#include "lib/support/Encoding.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace vacuity::gate {

/// The identifiers of \p Text that are in no comment and no string.
static std::vector<StringRef> identifiersOf(StringRef Text) {
  std::vector<StringRef> Names;
  for (RawTokens Tokens(Text); Tokens.next();)
    if (!Tokens.identifier().empty())
      Names.push_back(Tokens.identifier());
  return Names;
}

/// The names that the subject's changed files had, and that no changed file has
/// now.
static StringSet<> removedNames(Workspace &WS) {
  StringSet<> Removed;
  std::vector<StringRef> Code;
  copy_if(WS.Proj.Diff.Paths, std::back_inserter(Code), isCodeFile);
  for (const StringRef Path : Code) {
    const ModelOptions &Model = WS.configFor(Path.str()).Model;
    if (Model.isTestPath(WS.shown(Path)))
      continue;
    const std::string Text = fileBytes(*WS.Base->FS, Path);
    if (!scanText(Text, Model).DefinesTests)
      Removed.insert_range(identifiersOf(Text));
  }
  for (const StringRef Path : Code) {
    const std::string Text =
        Removed.empty() ? "" : fileBytes(*WS.Head.FS, Path);
    for (const StringRef Name : identifiersOf(Text))
      Removed.erase(Name);
  }
  return Removed;
}

/// A name within an assertion takes that one with it. A name in the code
/// between them takes all that follow.
static void markFunction(FunctionProfile &F, ArrayRef<unsigned> Offsets) {
  const auto Within = [&](unsigned Begin, unsigned End) {
    return Offsets.take_front(upper_bound(Offsets, End) - Offsets.begin())
        .drop_front(lower_bound(Offsets, std::min(Begin, End)) -
                    Offsets.begin());
  };
  Offsets = Within(F.Begin, F.End);
  F.LostSubject |= !Offsets.empty();
  DenseSet<unsigned> InAssertions;
  for (const Demand &D : F.Demands)
    InAssertions.insert_range(Within(D.Begin, D.End));
  const auto *SetUp = find_if_not(
      Offsets, [&](unsigned At) { return InAssertions.contains(At); });
  for (Demand &D : F.Demands)
    D.LostSubject |= !Within(D.Begin, D.End).empty() ||
                     (SetUp != Offsets.end() && *SetUp < D.Begin);
}

static void markUnit(UnitResult &Base, const StringSet<> &Removed,
                     Workspace &WS) {
  std::vector<FunctionProfile> Profiles;
  if (Removed.empty() || !fromBytes(Base.Profiles, Profiles))
    return;
  StringMap<std::vector<unsigned>> OffsetsByFile;
  for (FunctionProfile &F : Profiles) {
    const std::string Path = pathOfShown(F.File, WS.Proj.Root);
    const auto [Offsets, IsNew] = OffsetsByFile.try_emplace(F.File);
    if (IsNew) {
      const std::string Text = fileBytes(*WS.Base->FS, Path);
      for (const StringRef Name : identifiersOf(Text))
        if (Removed.contains(Name))
          Offsets->second.push_back(Name.data() - Text.data());
    }
    markFunction(F, Offsets->second);
    // The tests of a file that goes whole may use the subject through a
    // fixture.
    F.LostSubject |= !Offsets->second.empty() && !WS.Head.FS->exists(Path);
  }
  Base.Profiles = toBytes(Profiles);
}

void markRemovedSubjects(Workspace &WS, RunRecord &Record) {
  if (Record.Results.empty())
    return;
  const StringSet<> Removed = removedNames(WS);
  for (ResultPair &Pair : Record.Results)
    markUnit(Pair.Base, Removed, WS);
}

} // namespace vacuity::gate
