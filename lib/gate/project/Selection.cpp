#include "lib/gate/project/Selection.h"

#include "lib/support/Paths.h"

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
  Selector(Workspace &WS, RunRecord &Record) : WS(WS), Record(Record) {
    ChangesIncludable = any_of(WS.Diff.Paths, [](const auto &Entry) {
      return isHeaderFile(Entry.first);
    });
  }

  std::vector<UnitPair> select() {
    for (const Source &Each : WS.Sources) {
      Built.insert(Each.Path);
      if (WS.Proj.isInScope(Each.Path))
        consider(Each, isNamed(Each.Path));
    }
    for (const std::string &Path : WS.Proj.Named)
      if (!Built.contains(Path) && WS.Head.Graph.file(Path))
        reachThroughIncluders(Path);

    std::vector<std::string> Files = WS.Proj.listFiles();
    sort(Files);
    for (const std::string &Listed : Files) {
      if (Built.contains(Listed) || Included.contains(Listed) ||
          (WS.Base && !WS.isChanged(Listed)))
        continue;
      const SourceFile *File = WS.Head.Graph.file(Listed);
      if (File && !Built.contains(File->Path) && isTestFile(*File))
        reachThroughIncluders(File->Path);
    }
    addDeletedFiles();

    for (const auto &Entry : Fates) {
      Record.Skipped += Entry.second == Skipped;
      Record.Excluded += Entry.second == Excluded;
      Record.Unaffected += Entry.second == Unaffected;
    }
    return std::move(Pairs);
  }

private:
  /// If a file's commands have different fates, the last of these counts.
  enum Fate { Excluded, Unaffected, Skipped, Taken };

  void setFate(StringRef Path, Fate Its) {
    Fate &Known = Fates.try_emplace(Path, Its).first->second;
    Known = std::max(Known, Its);
  }

  void fail(StringRef Path, const Twine &Cause) {
    Record.Gaps.push_back({WS.shown(Path), Cause.str()});
  }

  bool isNamed(StringRef Path) const {
    return is_contained(WS.Proj.Named, Path);
  }

  /// Whether \p Path is to be checked at all.
  bool admit(const std::string &Path) {
    const Configuration &Config = WS.configFor(Path);
    if (WS.isExcluded(Path)) {
      setFate(Path, Excluded);
      return false;
    }
    if (SeenConfigs.insert(&Config).second) {
      append_range(Record.Gaps, Config.Errors);
      if (Config.Errors.empty())
        append_range(Record.Notices, Config.Notices);
    }
    if (Config.Errors.empty() && Config.Enabled.empty())
      setFate(Path, Excluded);
    return Config.Errors.empty() && !Config.Enabled.empty();
  }

  bool mayHaveFindings(const Unit &U) {
    const ModelOptions &Model = U.Config->Model;
    return any_of(U.Files.User, [&](const SourceFile *File) {
      const auto [At, IsNew] = Matters.try_emplace({File, U.Config}, false);
      if (!IsNew)
        return At->second;
      const std::string Path = WS.shown(File->Path);
      if (U.Config->excludes(Path))
        return false;
      if (File->MentionsCheck || Model.isTestPath(Path))
        return At->second = true;
      const TextEvidence &Found = U.Tree->Graph.evidence(*File, Model);
      return At->second = Found.suggestsTestCode() || Found.MentionsGenerator;
    });
  }

  /// Whether leaving \p File out would leave tests unchecked.
  bool isTestFile(const SourceFile &File) {
    const ModelOptions &Model = WS.configFor(File.Path).Model;
    const TextEvidence &Found = WS.Head.Graph.evidence(File, Model);
    return Found.DefinesTests ||
           (isSourceFile(File.Path) &&
            (Found.UsesTestMacros ||
             (Model.isTestPath(WS.shown(File.Path)) &&
              (WS.Head.Graph.mentions(File, "assert(") ||
               WS.Head.Graph.mentions(File, "assert (")))));
  }

  /// Such as assembly or Fortran. A command may compile any name as C++.
  bool isOtherLanguage(StringRef Path) {
    if (isSourceFile(Path) || isHeaderFile(Path))
      return false;
    const SourceFile *File = WS.Head.Graph.file(Path);
    return !File || !isTestFile(*File);
  }

  std::optional<Unit> baseUnitFor(Source From, const Configuration &Config) {
    if (!WS.Base)
      return std::nullopt;
    if (const std::string Origin = WS.originOf(From.Path);
        Origin != From.Path) {
      From.Path = From.Input = Origin;
      Paired.insert(Origin);
    }
    return expectedToOptional(WS.unitFor(From, *WS.Base, Config));
  }

  bool isAffected(const Unit &Head, const std::optional<Unit> &Base) const {
    const StringRef Root = WS.Proj.Root;
    const auto IsComputed = [](const SourceFile *F) {
      return F->HasComputedInclude;
    };
    return !Base || Head.Files.digest(Root) != Base->Files.digest(Root) ||
           (ChangesIncludable && any_of(Head.Files.User, IsComputed));
  }

  void consider(const Source &From, bool IsWanted) {
    if (!IsWanted && isOtherLanguage(From.Path))
      return setFate(From.Path, Skipped);
    if (!admit(From.Path))
      return;
    const Configuration &Config = WS.configFor(From.Path);
    Expected<Unit> Head = WS.unitFor(From, WS.Head, Config);
    if (!Head) {
      const std::string Cause = toString(Head.takeError());
      // A change may delete a file before the database is made again.
      if (!WS.isChanged(From.Path) || WS.Head.FS->exists(From.Path))
        fail(From.Path, Cause);
      return;
    }
    for (const SourceFile *File :
         concat<const SourceFile *const>(Head->Files.User, Head->Files.System))
      Included.insert(File->Path);

    UnitPair Pair{std::nullopt, baseUnitFor(From, Config)};
    if (WS.Base && !isAffected(*Head, Pair.Base))
      return setFate(From.Path, Unaffected);
    const bool IsTaken = IsWanted || mayHaveFindings(*Head);
    setFate(From.Path, IsTaken ? Taken : Skipped);
    // Findings may have moved out of a file that now holds no test code.
    if (!IsTaken && !(Pair.Base && mayHaveFindings(*Pair.Base)))
      return;
    const auto [At, IsNew] =
        PairOfCommand.try_emplace(Head->Cmd.key(WS.Proj.Root), Pairs.size());
    if (IsNew)
      Pairs.push_back(std::move(Pair));
    if (IsTaken)
      Pairs[At->second].Head = std::move(*Head);
  }

  void reachThroughIncluders(const std::string &Path) {
    if (!admit(Path))
      return;
    const std::vector<const Source *> Includers = WS.includersOf(Path);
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
          Fates.lookup(Its) == Taken && WS.isChanged(Its),
          std::mismatch(Path.begin(), Path.end(), Its.begin(), Its.end())
              .first);
    };
    const auto Best =
        max_element(WS.Sources, [&](const Source &A, const Source &B) {
          return Likeness(A) < Likeness(B);
        });
    return Best == WS.Sources.end() ? nullptr : &*Best;
  }

  /// Their findings may have moved into the files that remain.
  void addDeletedFiles() {
    for (const auto &[Path, Old] : WS.Diff.Paths) {
      if (!isSourceFile(Path) || Paired.contains(Path) ||
          WS.Head.FS->exists(Path) || !WS.Proj.isInScope(Path) || !admit(Path))
        continue;
      const Source *Example = nearestSource(Path);
      std::optional<Unit> Base =
          Example
              ? baseUnitFor({Path, Path, Example->Build}, WS.configFor(Path))
              : std::nullopt;
      if (Base && mayHaveFindings(*Base))
        Pairs.push_back({std::nullopt, std::move(Base)});
    }
  }

  Workspace &WS;
  RunRecord &Record;
  bool ChangesIncludable;
  std::vector<UnitPair> Pairs;
  StringMap<Fate> Fates;
  /// Real paths: with a command, reached from one, and moved to one.
  StringSet<> Built;
  StringSet<> Included;
  StringSet<> Paired;
  StringMap<size_t> PairOfCommand;
  std::set<const Configuration *> SeenConfigs;
  DenseMap<std::pair<const SourceFile *, const Configuration *>, bool> Matters;
};

} // namespace

std::vector<UnitPair> selectUnits(Workspace &WS, RunRecord &Record) {
  return Selector(WS, Record).select();
}

} // namespace vacuity::gate
