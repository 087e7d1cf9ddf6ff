#include "tools/vacuity/GateRun.h"

#include "lib/gate/findings/LineHashes.h"
#include "lib/gate/findings/Verdict.h"
#include "lib/gate/findings/weakening/Excuses.h"
#include "lib/gate/schedule/Scheduler.h"
#include "lib/gate/selection/Provisos.h"
#include "lib/gate/selection/Selection.h"
#include "lib/gate/selection/TestFiles.h"
#include "lib/gate/selection/review/RemovedSubjects.h"
#include "lib/gate/selection/review/UnmatchedPatterns.h"
#include "lib/project/git/Git.h"
#include "lib/support/BuildInfo.h"
#include "lib/support/Digest.h"
#include "lib/support/Encoding.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"
#include "lib/support/Utf8.h"
#include "tools/vacuity/BaselineFile.h"
#include "tools/vacuity/ConfigurationChanges.h"
#include "tools/vacuity/Fixes.h"
#include "tools/vacuity/Shards.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace vacuity::gate {
namespace {

class GateRun {
public:
  GateRun(Workspace &WS, ResultCache &Results) : WS(WS), Results(Results) {}

  Expected<GateResult> perform() {
    const Request &Req = WS.Req;
    constexpr size_t ShortCommit = 12;
    Record.BaseCommit = WS.Proj.Diff.BaseCommit.substr(0, ShortCommit);
    Record.ExpectsTests = !WS.Base && !WS.Proj.NamesOnlyFiles;
    for (const auto &[To, From] : WS.Origins)
      Record.Moves.emplace_back(WS.shown(From), WS.shown(To));
    noteConfigurationChanges(WS, Record);
    if (Error E = loadBaseline(WS, Record))
      return E;
    Record.FailOn = Req.FailOn;
    if (Error E = loadExcuses())
      return E;
    Pairs = selectUnits(WS, Providers, Record);
    noteUnmatchedPatterns(WS, Pairs, Record);

    const std::string Digest = Req.Part ? runDigest() : "";
    analyseShare(Req.Part.value_or(Shard()));
    if (WS.Base) {
      markRemovedSubjects(WS, Record);
      findOldHeaderFindings();
    }
    addLineHashes(Record, *WS.Head.FS, WS.Proj.Root);
    GateResult Result{judge(Record, !Req.Part || Req.Part->Count == 1), {}};
    if (Req.Part)
      Result.Shard = describeShard(*Req.Part, Digest, Record);
    return Result;
  }

private:
  static SmallVector<Unit *, 2> unitsOf(UnitPair &Pair) {
    SmallVector<Unit *, 2> Units;
    for (std::optional<Unit> *Side : {&Pair.Head, &Pair.Base})
      if (*Side)
        Units.push_back(&**Side);
    return Units;
  }

  Error loadExcuses() {
    if (!WS.Base)
      return Error::success();
    Expected<std::string> Messages =
        messagesSince(WS.Proj.Diff.BaseCommit, WS.Req.Head, WS.Proj.Root);
    if (!Messages)
      return Messages.takeError();
    if (!WS.Req.Message.empty()) {
      Expected<std::string> Pending =
          readText(*vfs::getRealFileSystem(), WS.Req.Message);
      if (!Pending)
        return Pending.takeError();
      Messages->insert(0, *Pending + "\n\n");
    }
    Record.Excuses = excusesIn(toUtf8(*Messages));
    return Error::success();
  }

  std::string runDigest() {
    std::vector<std::string> Parts{toBytes(Record)};
    for (UnitPair &Pair : Pairs)
      for (const Unit *U : unitsOf(Pair))
        Parts.push_back(Results.keyOf(*U) + U->Config->Digest +
                        join(U->Config->failOn(), ";") +
                        U->Config->Options.WarningsAsErrors.value_or(""));
    return digestAll(Parts);
  }

  void analyseShare(Shard Part) {
    // However short a file is, its headers take as long as this much test.
    constexpr uint64_t HeaderBytes = 10'000;
    std::vector<uint64_t> Weights(Pairs.size());
    for (auto [Pair, Weight] : zip(Pairs, Weights))
      for (const Unit *U : unitsOf(Pair))
        Weight += HeaderBytes + U->source().Size;

    std::vector<Unit *> Units;
    const std::vector<unsigned> Owners = assignShards(Weights, Part.Count);
    for (unsigned I = 0; I < Pairs.size(); ++I)
      if (Owners[I] == Part.Index) {
        Record.Results.push_back({I, {}, {}, false});
        append_range(Units, unitsOf(Pairs[I]));
      }
    analyseAll(Providers.link(Units), WS.Req, Results);
    analyseAll(Providers.linkSubjects(Units), WS.Req, Results);
    settleProvisos(Units, WS);
    TestFiles Tests(WS);
    for (ResultPair &Both : Record.Results) {
      UnitPair &Pair = Pairs[Both.Index];
      const Configuration &Config = *unitsOf(Pair).front()->Config;
      Both.FailOn = Config.failOn();
      Both.Reasons = Config.Wanted.Rules.Reasons;
      if (Pair.Head) {
        // What the change leaves as it was is no news to its reviewer.
        Both.LacksTests =
            Tests.lacksTests(*Pair.Head) &&
            (!Pair.Base || WS.isChanged(Pair.Head->source().Path) ||
             !Tests.lacksTests(*Pair.Base));
        Both.Head = std::move(Pair.Head->Result);
      }
      if (Pair.Base)
        Both.Base = std::move(Pair.Base->Result);
      Both.Head.Summaries.clear();
      Both.Base.Summaries.clear();
      if (!WS.Base)
        Both.Head.Profiles.clear();
    }
  }

  /// A finding's file, offset and identity.
  using Sighting = std::tuple<std::string, unsigned, std::string>;
  using Sightings = std::map<Sighting, report::ReportedFinding>;

  static Sighting sightingOf(const report::ReportedFinding &F) {
    return {F.At.File, F.At.Offset, identityOf(F)};
  }

  /// The base's findings in the unchanged file \p Path, through at most \p Most
  /// of the units that include it.
  Sightings oldFindingsIn(StringRef Path, size_t Most) {
    std::deque<Unit> Witnesses;
    std::vector<Unit *> Units;
    for (const Source *Includer : WS.includersOf(Path))
      if (Units.size() < Most)
        if (auto Old = WS.tryUnitFor(*Includer, *WS.Base))
          Units.push_back(&Witnesses.emplace_back(std::move(*Old)));
    analyseAll(Providers.link(Units), WS.Req, Results);
    Sightings Found;
    for (const Unit &U : Witnesses)
      for (const report::ReportedFinding &F : U.Result.Findings)
        Found.try_emplace(sightingOf(F), F);
    return Found;
  }

  /// A unit that begins to include an old header meets findings which the base
  /// shows only through units that the change does not affect.
  void findOldHeaderFindings() {
    std::map<std::pair<std::string, size_t>, Sightings> Known;
    for (ResultPair &Both : Record.Results) {
      std::set<Sighting> InBase;
      for (const report::ReportedFinding &F : Both.Base.Findings)
        if (F.At.File != Both.Head.File)
          InBase.insert(sightingOf(F));
      for (const report::ReportedFinding &F : Both.Head.Findings) {
        const std::string Path = pathOfShown(F.At.File, WS.Proj.Root);
        if (F.At.File == Both.Head.File || WS.isChanged(Path) ||
            !InBase.insert(sightingOf(F)).second)
          continue;
        for (const size_t Most : {size_t(1), SIZE_MAX}) {
          const auto [At, IsNew] = Known.try_emplace({Path, Most});
          if (IsNew)
            At->second = oldFindingsIn(realPath(*WS.Head.FS, Path), Most);
          if (const auto Old = At->second.find(sightingOf(F));
              Old != At->second.end()) {
            Both.Base.Findings.push_back(Old->second);
            break;
          }
        }
      }
    }
  }

  Workspace &WS;
  ResultCache &Results;
  ProviderGraph Providers{WS};
  RunRecord Record;
  std::vector<UnitPair> Pairs;
};

} // namespace

static Error validateRequest(const Request &Req) {
  if (!sys::fs::exists(resourceDirectory() + "/include/stddef.h"))
    return failure("Clang's own headers are missing from '" +
                   resourceDirectory() +
                   "'; on Debian, install libclang-common-" +
                   Twine(LLVM_VERSION_MAJOR) + "-dev");
  if (!Req.WriteBaseline.empty() &&
      (!Req.Base.empty() || !Req.Baseline.empty() || Req.Part))
    return failure("--write-baseline records every finding, so it cannot go "
                   "with --base, --baseline or --shard");
  if (Req.Fix && Req.Part)
    return failure("--fix cannot go with --shard, as shards share headers");
  if (!Req.OtherBases.empty() && (Req.Base.empty() || Req.Part))
    return failure("--other-base needs --base, and cannot go with --shard");
  if (Req.FixedFlags && !Req.BuildDirectory.empty())
    return failure("-p cannot go with flags after '--'; add flags to a "
                   "database's commands with --extra-arg");
  if (!Req.Message.empty() && Req.Base.empty())
    return failure("--message needs --base, as a 'Test-Weakened:' line in the "
                   "message is about a change");
  for (const std::string &Pattern : Req.Excludes)
    if (std::string Why; !Regex(Pattern).isValid(Why))
      return failure("invalid value '" + Twine(Pattern) +
                     "' for --exclude: " + Why +
                     "; write a POSIX extended regular expression, such as "
                     "'^third_party/'");
  for (const std::string &Glob : Req.QueryDriver)
    if (!StringRef(Glob).starts_with("/") && !StringRef(Glob).starts_with("*"))
      return failure("invalid value '" + Glob +
                     "' for --query-driver; write a "
                     "glob for an absolute path, such as '/opt/arm/bin/*'");
  if (!Req.Checks)
    return Error::success();
  const auto All = cantFail(configuredChecks(""));
  auto Enabled = requestedChecks(*Req.Checks, All);
  if (Enabled && Enabled->empty())
    return failure("--checks='" + *Req.Checks +
                   "' leaves no check on; 'vacuity explain' lists the checks");
  return Enabled.takeError();
}

static Expected<GateResult> runWithCache(const Request &Req,
                                         BlobCache &Entries) {
  Expected<std::unique_ptr<Workspace>> WS = Workspace::open(Req);
  if (!WS)
    return WS.takeError();
  ResultCache Results(Entries, programDigest());
  Expected<GateResult> Result = GateRun(**WS, Results).perform();
  if (!Result)
    return Result;

  for (const std::string &Base : Req.OtherBases) {
    if (Result->Report.status() == report::Clean)
      break;
    Request Other = Req;
    Other.Base = Base;
    Other.OtherBases.clear();
    Other.Fix = false;
    Expected<GateResult> Second = runWithCache(Other, Entries);
    if (!Second)
      return Second;
    keepNewToBoth(Result->Report, Second->Report);
  }

  if (Req.Fix) {
    const FixResult Applied =
        applyFixes(Result->Report.Findings, (*WS)->Proj.Root);
    // What remains to report is what the fixed files have.
    Request Again = Req;
    Again.Fix = false;
    Result = runWithCache(Again, Entries);
    if (Result) {
      append_range(Result->Report.Notices, Applied.Notices);
      append_range(Result->Report.Gaps, Applied.Failures);
    }
  } else if (!Req.WriteBaseline.empty()) {
    if (Error E = writeBaseline(**WS, Result->Report))
      return E;
  }
  return Result;
}

Expected<GateResult> runGate(const Request &Req) {
  if (Error E = validateRequest(Req))
    return E;
  BlobCache Entries(Req.CacheDirectory, Req.CacheBytes);
  Expected<GateResult> Result = runWithCache(Req, Entries);
  Entries.trim();
  if (!Entries.trouble().empty())
    errs() << "vacuity: warning: the cache is not kept up to date: "
           << Entries.trouble() << '\n';
  return Result;
}

} // namespace vacuity::gate
