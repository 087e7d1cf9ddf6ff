#include "lib/gate/Check.h"

#include "lib/gate/About.h"
#include "lib/gate/Digest.h"
#include "lib/gate/Encoding.h"
#include "lib/gate/Failure.h"
#include "lib/gate/Fixes.h"
#include "lib/gate/Paths.h"
#include "lib/gate/Policy.h"
#include "lib/gate/Scheduler.h"
#include "lib/gate/Selection.h"
#include "lib/gate/Shards.h"
#include "lib/gate/Verdict.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace vacuity::gate {
namespace {

class Run {
public:
  Run(Workspace &Space, Store &Kept) : Space(Space), Kept(Kept) {}

  Expected<Checked> perform() {
    const Request &Asked = Space.Asked;
    constexpr size_t ShortCommit = 12;
    Learnt.BaseCommit = Space.Made.Commit.substr(0, ShortCommit);
    Learnt.ExpectsTests = !Space.Base && !Space.Layout.namesOnlyFiles();
    for (const auto &[To, From] : Space.Origins)
      Learnt.Moves.push_back({Space.shown(From), Space.shown(To)});
    noteConfigurationChanges(Space, Learnt);
    if (Error E = loadBaseline(Space, Learnt))
      return E;
    Pairs = selectUnits(Space, Learnt);

    const std::string Digest = Asked.Part ? runDigest() : "";
    analyseShare(Asked.Part.value_or(Shard()));
    if (Space.Base)
      findOldHeaderFindings();
    Checked Done{judge(Learnt, !Asked.Part || Asked.Part->Count == 1), {}};
    if (Asked.Part)
      Done.Shard = describeShard(*Asked.Part, Digest, Learnt);
    return Done;
  }

private:
  static SmallVector<Unit *, 2> unitsOf(UnitPair &Pair) {
    SmallVector<Unit *, 2> Units;
    for (std::optional<Unit> *Side : {&Pair.Head, &Pair.Base})
      if (*Side)
        Units.push_back(&**Side);
    return Units;
  }

  std::string runDigest() {
    std::vector<std::string> Parts{toBytes(Learnt)};
    for (UnitPair &Pair : Pairs)
      for (const Unit *U : unitsOf(Pair))
        Parts.push_back(Kept.keyOf(*U) +
                        U->Settings->Options.WarningsAsErrors.value_or(""));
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
        Learnt.Results.push_back({I, {}, {}});
        append_range(Units, unitsOf(Pairs[I]));
      }
    analyseAll(Units, Space.Asked, Kept);
    for (Compared &Both : Learnt.Results) {
      UnitPair &Pair = Pairs[Both.Index];
      if (Pair.Head)
        Both.Head = std::move(Pair.Head->Result);
      if (Pair.Base)
        Both.Base = std::move(Pair.Base->Result);
    }
  }

  /// The base's findings in the unchanged file \p Path, through at most \p Most
  /// of the units that include it.
  std::vector<report::Finding> oldFindingsIn(StringRef Path, size_t Most) {
    std::deque<Unit> Witnesses;
    std::vector<Unit *> Units;
    for (const Source *Includer : Space.includersOf(Path))
      if (Units.size() < Most)
        if (auto Old = expectedToOptional(Space.unitFor(
                *Includer, *Space.Base, Space.settingsFor(Includer->Path))))
          Units.push_back(&Witnesses.emplace_back(std::move(*Old)));
    analyseAll(Units, Space.Asked, Kept);
    std::vector<report::Finding> Found;
    for (const Unit &U : Witnesses)
      append_range(Found, U.Result.Findings);
    return Found;
  }

  /// A unit that begins to include an old header meets findings which the base
  /// shows only through units that the change does not affect.
  void findOldHeaderFindings() {
    std::map<std::pair<std::string, size_t>, std::vector<report::Finding>>
        Known;
    for (Compared &Both : Learnt.Results)
      for (const report::Finding &F : Both.Head.Findings) {
        const auto IsIt = [&](const report::Finding &Other) {
          return Other.At.File == F.At.File && Other.At.Offset == F.At.Offset &&
                 identityOf(Other) == identityOf(F);
        };
        const std::string Path = absolutePath(F.At.File, Space.Layout.Root);
        if (F.At.File == Both.Head.File || Space.isChanged(Path))
          continue;
        for (const size_t Most : {size_t(1), SIZE_MAX}) {
          if (any_of(Both.Base.Findings, IsIt))
            break;
          const auto [At, IsNew] = Known.try_emplace({Path, Most});
          if (IsNew)
            At->second = oldFindingsIn(realPath(*Space.Head.FS, Path), Most);
          if (const auto Old = find_if(At->second, IsIt);
              Old != At->second.end())
            Both.Base.Findings.push_back(*Old);
        }
      }
  }

  Workspace &Space;
  Store &Kept;
  Record Learnt;
  std::vector<UnitPair> Pairs;
};

} // namespace

static Error checkRequest(const Request &Asked) {
  if (!sys::fs::exists(resourceDirectory() + "/include/stddef.h"))
    return failure("Clang's own headers are missing from '" +
                   resourceDirectory() +
                   "'; on Debian, install libclang-common-" +
                   Twine(LLVM_VERSION_MAJOR) + "-dev");
  if (!Asked.WriteBaseline.empty() &&
      (!Asked.Base.empty() || !Asked.Baseline.empty() || Asked.Part))
    return failure("--write-baseline records every finding, so it cannot go "
                   "with --base, --baseline or --shard");
  if (Asked.Fix && Asked.Part)
    return failure("--fix cannot go with --shard, as shards share headers");
  if (Asked.FixedFlags && !Asked.BuildDirectory.empty())
    return failure("-p cannot go with flags after '--'; add flags to a "
                   "database's commands with --extra-arg");
  if (!Asked.Checks)
    return Error::success();
  const auto All = cantFail(configuredChecks(""));
  auto Enabled = requestedChecks(*Asked.Checks, All);
  if (Enabled && Enabled->empty())
    return failure("--checks='" + *Asked.Checks + "' leaves no check on");
  return Enabled.takeError();
}

/// Turns \p Report, which holds every finding, into that of a run that has them
/// all in its baseline.
static Error recordBaseline(Workspace &Space, report::Report &Report) {
  const std::string &File = Space.Asked.WriteBaseline;
  if (!Report.Gaps.empty()) {
    Report.Gaps.push_back({"", "the baseline was not written, as it would lack "
                               "the findings of what was not analysed"});
    return Error::success();
  }
  Expected<size_t> Count = writeBaseline(Space, Report.Findings);
  if (!Count)
    return Count.takeError();
  Report.Notices.push_back(
      {"baseline-written", report::toUtf8(File),
       "wrote a baseline of " + report::countOf(*Count, "finding")});
  Report.Counted.OldFindings = Report.Findings.size();
  Report.Findings.clear();
  return Error::success();
}

static Expected<Checked> checkWith(const Request &Asked, Cache &Entries) {
  Expected<std::unique_ptr<Workspace>> Space = Workspace::open(Asked);
  if (!Space)
    return Space.takeError();
  Store Kept(Entries, programDigest());
  Expected<Checked> Done = Run(**Space, Kept).perform();
  if (!Done)
    return Done;

  if (Asked.Fix) {
    const Fixed Applied =
        applyFixes(Done->Report.Findings, (*Space)->Layout.Root);
    // What remains to report is what the fixed files have.
    Request Again = Asked;
    Again.Fix = false;
    Done = checkWith(Again, Entries);
    if (Done) {
      append_range(Done->Report.Notices, Applied.Notices);
      append_range(Done->Report.Gaps, Applied.Failures);
    }
  } else if (!Asked.WriteBaseline.empty()) {
    if (Error E = recordBaseline(**Space, Done->Report))
      return E;
  }
  return Done;
}

Expected<Checked> check(const Request &Asked) {
  if (Error E = checkRequest(Asked))
    return E;
  Cache Entries(Asked.CacheDirectory, Asked.CacheBytes);
  Expected<Checked> Done = checkWith(Asked, Entries);
  Entries.trim();
  if (!Entries.trouble().empty())
    errs() << "vacuity: warning: the cache is not kept up to date: "
           << Entries.trouble() << '\n';
  return Done;
}

} // namespace vacuity::gate
