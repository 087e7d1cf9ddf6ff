#include "lib/gate/Selection.h"

#include "lib/gate/Paths.h"

#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;

namespace vacuity::gate {

static constexpr StringLiteral HowToExclude =
    "; add it to the build, or exclude it with the option "
    "'vacuity.ExcludeFiles' in .clang-tidy";

namespace {

class Selector {
public:
  Selector(Workspace &Space, Record &Run) : Space(Space), Run(Run) {
    ChangesIncludable = any_of(Space.Made.Paths, [](const auto &Entry) {
      return isHeaderFile(Entry.first);
    });
  }

  std::vector<UnitPair> select() {
    for (const Source &Each : Space.Sources) {
      Built.insert(Each.Path);
      if (Space.Layout.isInScope(Each.Path))
        consider(Each, isNamed(Each.Path));
    }
    for (const std::string &Path : Space.Layout.Named)
      if (!Built.contains(Path) && Space.Head.Graph.file(Path))
        reachThroughIncluders(Path);

    std::vector<std::string> Files = Space.Layout.listFiles();
    sort(Files);
    for (const std::string &Listed : Files) {
      if (Built.contains(Listed) || Included.contains(Listed) ||
          (Space.Base && !Space.isChanged(Listed)))
        continue;
      const SourceFile *File = Space.Head.Graph.file(Listed);
      if (File && !Built.contains(File->Path) && isTestFile(*File))
        reachThroughIncluders(File->Path);
    }
    addDeletedFiles();

    for (const auto &Entry : Fates) {
      Run.Skipped += Entry.second == Skipped;
      Run.Excluded += Entry.second == Excluded;
      Run.Unaffected += Entry.second == Unaffected;
    }
    return std::move(Pairs);
  }

private:
  /// If a file's commands have different fates, the last of these counts.
  enum Fate { Excluded, Unaffected, Skipped, Taken };

  void settle(StringRef Path, Fate Its) {
    Fate &Known = Fates.try_emplace(Path, Its).first->second;
    Known = std::max(Known, Its);
  }

  void fail(StringRef Path, const Twine &Cause) {
    Run.Gaps.push_back({Space.shown(Path), Cause.str()});
  }

  bool isNamed(StringRef Path) const {
    return is_contained(Space.Layout.Named, Path);
  }

  /// Whether \p Path is to be checked at all.
  bool admit(const std::string &Path) {
    const Configuration &Settings = Space.settingsFor(Path);
    if (Space.isExcluded(Path)) {
      settle(Path, Excluded);
      return false;
    }
    if (SeenSettings.insert(&Settings).second) {
      append_range(Run.Gaps, Settings.Errors);
      if (Settings.Errors.empty())
        append_range(Run.Notices, Settings.Notices);
    }
    if (Settings.Errors.empty() && Settings.Enabled.empty())
      settle(Path, Excluded);
    return Settings.Errors.empty() && !Settings.Enabled.empty();
  }

  bool mayHaveFindings(const Unit &U) {
    const ModelOptions &Model = U.Settings->Model;
    return any_of(U.Files.User, [&](const SourceFile *File) {
      const auto [At, IsNew] = Matters.try_emplace({File, U.Settings}, false);
      if (!IsNew)
        return At->second;
      const std::string Path = Space.shown(File->Path);
      if (U.Settings->excludes(Path))
        return false;
      if (File->MentionsCheck || Model.isTestPath(Path))
        return At->second = true;
      const TextEvidence &Found = U.In->Graph.evidence(*File, Model);
      return At->second = Found.suggestsTestCode() || Found.MentionsGenerator;
    });
  }

  /// Whether leaving \p File out would leave tests unchecked.
  bool isTestFile(const SourceFile &File) {
    const ModelOptions &Model = Space.settingsFor(File.Path).Model;
    const TextEvidence &Found = Space.Head.Graph.evidence(File, Model);
    return Found.DefinesTests ||
           (isSourceFile(File.Path) &&
            (Found.UsesTestMacros ||
             (Model.isTestPath(Space.shown(File.Path)) &&
              (Space.Head.Graph.mentions(File, "assert(") ||
               Space.Head.Graph.mentions(File, "assert (")))));
  }

  /// Such as assembly or Fortran. A command may compile any name as C++.
  bool isOtherLanguage(StringRef Path) {
    if (isSourceFile(Path) || isHeaderFile(Path))
      return false;
    const SourceFile *File = Space.Head.Graph.file(Path);
    return !File || !isTestFile(*File);
  }

  std::optional<Unit> baseUnitFor(Source From, const Configuration &Settings) {
    if (!Space.Base)
      return std::nullopt;
    if (const std::string Origin = Space.originOf(From.Path);
        Origin != From.Path) {
      From.Path = From.Input = Origin;
      Paired.insert(Origin);
    }
    return expectedToOptional(Space.unitFor(From, *Space.Base, Settings));
  }

  bool isAffected(const Unit &Head, const std::optional<Unit> &Base) const {
    const StringRef Root = Space.Layout.Root;
    const auto IsComputed = [](const SourceFile *F) {
      return F->HasComputedInclude;
    };
    return !Base || Head.Files.digest(Root) != Base->Files.digest(Root) ||
           (ChangesIncludable && any_of(Head.Files.User, IsComputed));
  }

  void consider(const Source &From, bool IsWanted) {
    if (!IsWanted && isOtherLanguage(From.Path))
      return settle(From.Path, Skipped);
    if (!admit(From.Path))
      return;
    const Configuration &Settings = Space.settingsFor(From.Path);
    Expected<Unit> Head = Space.unitFor(From, Space.Head, Settings);
    if (!Head) {
      const std::string Cause = toString(Head.takeError());
      // A change may delete a file before the database is made again.
      if (!Space.isChanged(From.Path) || Space.Head.FS->exists(From.Path))
        fail(From.Path, Cause);
      return;
    }
    for (const SourceFile *File :
         concat<const SourceFile *const>(Head->Files.User, Head->Files.System))
      Included.insert(File->Path);

    UnitPair Pair{std::nullopt, baseUnitFor(From, Settings)};
    if (Space.Base && !isAffected(*Head, Pair.Base))
      return settle(From.Path, Unaffected);
    const bool IsTaken = IsWanted || mayHaveFindings(*Head);
    settle(From.Path, IsTaken ? Taken : Skipped);
    // Findings may have moved out of a file that now holds no test code.
    if (!IsTaken && !(Pair.Base && mayHaveFindings(*Pair.Base)))
      return;
    const auto [At, IsNew] = PairOfCommand.try_emplace(
        Head->Compile.key(Space.Layout.Root), Pairs.size());
    if (IsNew)
      Pairs.push_back(std::move(Pair));
    if (IsTaken)
      Pairs[At->second].Head = std::move(*Head);
  }

  void reachThroughIncluders(const std::string &Path) {
    if (!admit(Path))
      return;
    const std::vector<const Source *> Includers = Space.includersOf(Path);
    for (const Source *Includer : Includers)
      consider(*Includer, /*IsWanted=*/true);
    if (Includers.empty())
      fail(Path, (isHeaderFile(Path)
                      ? "no file of the compilation database includes it"
                      : "no command of the compilation database builds it") +
                     HowToExclude);
  }

  /// The source whose command most likely suits \p Path.
  const Source *nearestSource(StringRef Path) const {
    const auto Likeness = [&](const Source &Other) {
      const StringRef Its = Other.Path;
      return std::make_tuple(
          Its.ends_with(".c") == Path.ends_with(".c"),
          Fates.lookup(Its) == Taken && Space.isChanged(Its),
          std::mismatch(Path.begin(), Path.end(), Its.begin(), Its.end())
              .first);
    };
    const auto Best =
        max_element(Space.Sources, [&](const Source &A, const Source &B) {
          return Likeness(A) < Likeness(B);
        });
    return Best == Space.Sources.end() ? nullptr : &*Best;
  }

  /// Their findings may have moved into the files that remain.
  void addDeletedFiles() {
    for (const auto &[Path, Old] : Space.Made.Paths) {
      if (!isSourceFile(Path) || Paired.contains(Path) ||
          Space.Head.FS->exists(Path) || !Space.Layout.isInScope(Path) ||
          !admit(Path))
        continue;
      const Source *Like = nearestSource(Path);
      std::optional<Unit> Base =
          Like ? baseUnitFor({Path, Path, Like->Build}, Space.settingsFor(Path))
               : std::nullopt;
      if (Base && mayHaveFindings(*Base))
        Pairs.push_back({std::nullopt, std::move(Base)});
    }
  }

  Workspace &Space;
  Record &Run;
  bool ChangesIncludable;
  std::vector<UnitPair> Pairs;
  StringMap<Fate> Fates;
  /// Real paths: with a command, reached from one, and moved to one.
  StringSet<> Built;
  StringSet<> Included;
  StringSet<> Paired;
  StringMap<size_t> PairOfCommand;
  std::set<const Configuration *> SeenSettings;
  DenseMap<std::pair<const SourceFile *, const Configuration *>, bool> Matters;
};

} // namespace

std::vector<UnitPair> selectUnits(Workspace &Space, Record &Run) {
  return Selector(Space, Run).select();
}

} // namespace vacuity::gate
