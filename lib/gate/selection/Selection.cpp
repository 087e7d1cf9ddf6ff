#include "lib/gate/selection/Selection.h"

#include "lib/gate/selection/Impact.h"
#include "lib/gate/selection/Provisos.h"
#include "lib/gate/selection/UnbuiltFiles.h"
#include "lib/support/Paths.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity::gate {

static constexpr StringLiteral HowToExclude =
    "; add it to the build, or name it in .clang-tidy: in the option "
    "'vacuity.UnbuiltFiles' if only other builds have it, which 'vacuity init' "
    "does, or in 'vacuity.ExcludeFiles'";

static std::string notBuilt(StringRef Path) {
  return (isHeaderFile(Path)
              ? "no file of the compilation database includes it"
              : "no command of the compilation database builds it");
}

namespace {

class Selector {
public:
  Selector(Workspace &WS, ProviderGraph &Providers, RunRecord &Record)
      : WS(WS), Providers(Providers), Record(Record) {}

  std::vector<UnitPair> select() {
    for (const Source &Each : WS.Sources)
      if (WS.Proj.isInScope(Each.Path))
        consider(Each, WS.Proj.Named.count(Each.Path) != 0);
    const NearestSource Nearest(WS.Sources, [&](const Source &Each) {
      return Fates.lookup(Each.Path) == Taken && WS.isChanged(Each.Path);
    });
    followUnbuiltFiles(Nearest);
    addDeletedFiles(Nearest);
    append_range(Record.Notices, Changes.notices());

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

  /// Whether \p Path is to be checked at all.
  bool admit(const std::string &Path) {
    const Configuration &Config = WS.configFor(Path);
    if (WS.isExcluded(Path)) {
      setFate(Path, Excluded);
      return false;
    }
    if (SeenConfigs.insert(&Config).second) {
      append_range(Record.Gaps, Config.Errors);
      // With a base, only a change to the configuration is worth a note.
      if (Config.Errors.empty() && !WS.Base)
        append_range(Record.Notices, Config.Notices);
    }
    if (Config.Errors.empty() && Config.Enabled.empty())
      setFate(Path, Excluded);
    return Config.Errors.empty() && !Config.Enabled.empty();
  }

  std::optional<Unit> baseUnitFor(Source From) {
    if (!WS.Base)
      return std::nullopt;
    if (const std::string Origin = WS.originOf(From.Path);
        Origin != From.Path) {
      From.Path = From.Input = Origin;
      Paired.insert(Origin);
      // What was not checked in its old place has no old findings.
      if (WS.isExcluded(Origin) || WS.configFor(Origin).Enabled.empty())
        return std::nullopt;
    }
    return WS.tryUnitFor(From, *WS.Base);
  }

  /// Gives the place of its pair if \p From is to be analysed.
  std::optional<size_t> consider(const Source &From, bool IsWanted) {
    if (const auto Known = PairOfSource.find(&From);
        Known != PairOfSource.end())
      return Known->second;
    if (!IsWanted && !isCompiledAsC(From)) {
      setFate(From.Path, Skipped);
      return std::nullopt;
    }
    if (!admit(From.Path))
      return std::nullopt;
    Expected<Unit> Head = WS.unitFor(From, WS.Head, WS.configFor(From.Path));
    if (!Head) {
      const std::string Cause = toString(Head.takeError());
      // A change may delete a file before the database is made again.
      if ((!WS.isChanged(From.Path) || WS.Head.FS->exists(From.Path)) &&
          !changesNoCode())
        Record.Gaps.push_back({WS.shown(From.Path), Cause});
      return std::nullopt;
    }

    UnitPair Pair{std::nullopt, baseUnitFor(From)};
    if (WS.Base && !Changes.affects(*Head, Pair.Base ? &*Pair.Base : nullptr) &&
        !WS.Req.FullParse && !mayLoseRunner(*Head) &&
        !hasOtherProviders(*Head, *Pair.Base)) {
      setFate(From.Path, Unaffected);
      return std::nullopt;
    }
    const bool IsTaken =
        IsWanted || WS.Req.FullParse || Tests.mayHaveFindings(*Head);
    setFate(From.Path, IsTaken ? Taken : Skipped);
    // Findings may have moved out of a file that now holds no test code.
    if (!IsTaken && !(Pair.Base && Tests.mayHaveFindings(*Pair.Base)))
      return std::nullopt;
    const auto [At, IsNew] =
        PairOfCommand.try_emplace(Head->Cmd.key(WS.Proj.Root), Pairs.size());
    if (IsNew)
      Pairs.push_back(std::move(Pair));
    if (!IsTaken)
      return std::nullopt;
    if (!Pairs[At->second].Head)
      Pairs[At->second].Head = std::move(*Head);
    return PairOfSource[&From] = At->second;
  }

  /// Whether the change may decide, in another file, if the tests of \p U run.
  bool mayLoseRunner(const Unit &U) {
    if (!UsedOnOneSide)
      UsedOnOneSide = namesUsedOnOneSide(WS);
    return definesAnyOf(*UsedOnOneSide, U) && Tests.mayHaveFindings(U);
  }

  bool hasOtherProviders(const Unit &Head, const Unit &Base) {
    return !WS.Proj.Diff.Paths.empty() &&
           Providers.haveOtherProviders(
               Head, Base, [&](const Unit &Now, const Unit &Before) {
                 return Changes.affects(Now, &Before);
               });
  }

  bool changesNoCode() {
    if (!ChangesNoCode)
      ChangesNoCode = WS.Proj.changesNoCode();
    return *ChangesNoCode;
  }

  /// The scan only tells which units may include a file. Each is asked to say
  /// whether it did, and the verdict goes by that.
  void followUnbuiltFiles(const NearestSource &Nearest) {
    const std::set<std::string> Required =
        Unbuilt.find(Nearest, Record.Notices);
    std::set<std::string> Watched;
    DenseMap<const SourceFile *, bool> MayBeHidden;
    for (UnitPair &Pair : Pairs) {
      if (!Pair.Head)
        continue;
      Unit &U = *Pair.Head;
      const auto Watch = [&](const SourceFile *File, bool IsSuspect) {
        const auto [At, IsNew] = MayBeHidden.try_emplace(File, false);
        At->second |= IsSuspect && IsNew && Unbuilt.isDue(File->Path) &&
                      Tests.hasTests(*File);
        if (At->second || Required.count(File->Path) != 0)
          U.Watched.insert(*Watched.insert(File->Path).first);
      };
      for (const SourceFile *File : U.Files.System)
        Watch(File, /*IsSuspect=*/true);
      for (const SourceFile *File : drop_begin(U.Files.User))
        Watch(File, U.Config->filtersHeaders());
    }

    std::map<std::string, std::vector<std::string>> OtherProjects;
    std::vector<std::string> LeftOut;
    for (const std::string &Path : Required) {
      if (!admit(Path))
        continue;
      const bool IsNamed = WS.Proj.Named.count(Path) != 0;
      const bool IsOptional =
          !IsNamed && WS.configFor(Path).mayLeaveUnbuilt(WS.shown(Path));
      if (Watched.count(Path) == 0 || IsNamed) {
        if (const auto Top = Unbuilt.otherProjectOf(Path);
            Top && !(WS.Base && !WS.Base->FS->exists(WS.originOf(Path)))) {
          OtherProjects[WS.shown(*Top)].push_back(WS.shown(Path));
          continue;
        }
        const std::vector<const Source *> Includers = WS.includersOf(Path);
        for (const Source *Includer : Includers)
          if (const auto At = consider(*Includer, /*IsWanted=*/true))
            if (std::optional<Unit> &Head = Pairs[*At].Head)
              Head->Watched.insert(Path);
        if (Includers.empty()) {
          if (IsOptional)
            LeftOut.push_back(WS.shown(Path));
          else
            Record.Gaps.push_back({WS.shown(Path),
                                   notBuilt(Path) + HowToExclude.str(),
                                   /*IsUnbuilt=*/true});
          continue;
        }
      }
      if (Unbuilt.isDue(Path))
        Record.Expected.push_back(
            {WS.shown(Path), IsNamed,
             IsOptional
                 ? ""
                 : notBuilt(Path) + ", and no #include of it is compiled" +
                       HowToExclude.str()});
    }
    for (const std::string &Path : Watched)
      if (Required.count(Path) == 0)
        Record.Expected.push_back({WS.shown(Path), /*IsNamed=*/false, ""});
    if (!LeftOut.empty())
      Record.Notices.push_back(
          {"unbuilt-tests", "",
           "as 'vacuity.UnbuiltFiles' allows, this build leaves out " +
               report::countOf(LeftOut.size(), "test file") +
               ", so nothing is checked in " + report::listSome(LeftOut)});
    for (const auto &[Top, Files] : OtherProjects)
      Record.Notices.push_back(
          {"unbuilt-submodule", Top,
           "the build has none of this submodule's tests, so they are not "
           "checked: " +
               report::listSome(Files)});
  }

  /// The submodule that had the deleted file \p Path, if nothing says that its
  /// tests were the project's to build.
  std::optional<std::string> formerProjectOf(const std::string &Path) {
    for (StringRef Top = Path; !(Top = sys::path::parent_path(Top)).empty();)
      if (WS.Proj.Diff.FormerSubmodules.count(Top) != 0)
        return WS.configFor(Path).Model.isTestPath(WS.shown(Top) + "/") &&
                       !WS.configFor(Path).mayLeaveUnbuilt(WS.shown(Path))
                   ? std::nullopt
                   : std::optional(Top.str());
    return Unbuilt.otherProjectOf(Path);
  }

  /// Their findings may have moved into the files that remain.
  void addDeletedFiles(const NearestSource &Nearest) {
    StringSet<> Moved;
    Moved.insert_range(make_second_range(WS.Origins));
    std::map<std::string, std::vector<std::string>> OtherProjects;
    for (const std::string &Path : WS.Proj.Diff.Paths) {
      if (!isSourceFile(Path) || Paired.contains(Path) ||
          WS.Head.FS->exists(Path) || !WS.Proj.isInScope(Path) || !admit(Path))
        continue;
      if (const auto Top = formerProjectOf(Path)) {
        const ModelOptions &Model = WS.configFor(Path).Model;
        if (const SourceFile *File = WS.Base->Graph.file(Path);
            File && !Moved.contains(Path) &&
            (Model.isTestPath(WS.shown(Path)) ||
             WS.Base->Graph.evidence(*File, Model).DefinesTests))
          OtherProjects[WS.shown(*Top)].push_back(WS.shown(Path));
        continue;
      }
      const Source *Example = Nearest.of(Path);
      std::optional<Unit> Base =
          Example ? baseUnitFor({Path, Path, Example->Build}) : std::nullopt;
      if (Base && Tests.mayHaveFindings(*Base))
        Pairs.push_back({std::nullopt, std::move(Base)});
    }
    for (const auto &[Top, Files] : OtherProjects)
      Record.Notices.push_back(
          {"lost-tests", Top,
           "the change removes " + report::countOf(Files.size(), "test file") +
               " of this submodule: " + report::listSome(Files)});
  }

  Workspace &WS;
  ProviderGraph &Providers;
  RunRecord &Record;
  TestFiles Tests{WS};
  Impact Changes{WS, Tests};
  UnbuiltFiles Unbuilt{WS, Tests};
  std::optional<bool> ChangesNoCode;
  std::optional<StringSet<>> UsedOnOneSide;
  std::vector<UnitPair> Pairs;
  StringMap<Fate> Fates;
  /// The real paths from which files moved to one with a command.
  StringSet<> Paired;
  StringMap<size_t> PairOfCommand;
  DenseMap<const Source *, size_t> PairOfSource;
  std::set<const Configuration *> SeenConfigs;
};

} // namespace

std::vector<UnitPair> selectUnits(Workspace &WS, ProviderGraph &Providers,
                                  RunRecord &Record) {
  return Selector(WS, Providers, Record).select();
}

} // namespace vacuity::gate
