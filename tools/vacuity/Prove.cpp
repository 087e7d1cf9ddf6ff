// The command `vacuity prove`.

#include "lib/catalog/Breaks.h"
#include "lib/gate/findings/Verdict.h"
#include "lib/gate/selection/Selection.h"
#include "lib/prove/search/FindScope.h"
#include "lib/prove/search/Trials.h"
#include "lib/prove/sites/FindSites.h"
#include "lib/prove/verdict/Findings.h"
#include "lib/support/Digest.h"
#include "lib/support/Encoding.h"
#include "tools/vacuity/BaselineFile.h"
#include "tools/vacuity/ConfigurationChanges.h"
#include "tools/vacuity/ProveCommand.h"
#include "tools/vacuity/Shards.h"

using namespace llvm;
using namespace vacuity::prove;

namespace vacuity::gate {

static void addFileFacts(ProjectBuild &Work, RunEvidence &Run) {
  const auto Add = [&](const std::string &File) {
    const auto [At, IsNew] = Run.Files.try_emplace(File);
    if (!IsNew)
      return;
    const Configuration &Config = Work.WS->configFor(Work.pathOf(File));
    FileFacts &Facts = At->second = {Work.source(File).Text,
                                     Config.Wanted.Rules.OnlyDefects,
                                     Config.Wanted.Rules.Reasons,
                                     {},
                                     {},
                                     Config.failOn()};
    if (is_contained(Config.Enabled, StaleSuppression))
      Facts.Enabled.emplace_back(StaleSuppression);
    for (const ProveFinding &F : ProveFindings) {
      if (Config.enablesProveFinding(F.Name))
        Facts.Enabled.emplace_back(F.Name);
      if (Config.treatsAsError(F.Name))
        Facts.Errors.emplace_back(F.Name);
    }
  };
  for_each(Run.All.TestFiles, Add);
  for (const FunctionSite &F : Run.All.Functions)
    Add(F.File);
  for (const AlteredFile &F : Run.In.Altered)
    Add(F.File);
}

/// Of all that the shards of a run must agree on.
static std::string runDigest(ProjectBuild &Work, const RunEvidence &Run,
                             const RunRecord &Record) {
  return digestAll({"prove", toBytes(Record), Work.Req.Build, Work.Req.Test,
                    toBytes(Work.Req.ExcludedTests), toBytes(Run.All),
                    toBytes(Run.In), toBytes(Run.Files)});
}

/// Adds to \p Record what cannot be probed: units that do not parse, and the
/// change's tests that the build leaves out.
static Expected<Sites> survey(ProjectBuild &Work, RunRecord &Record) {
  Workspace &WS = *Work.WS;
  std::vector<report::Gap> Unparsed;
  Expected<Sites> All = findSites(Work, Unparsed);
  for (const report::Gap &G : Unparsed)
    if (const std::string Path = Work.pathOf(G.File);
        WS.Proj.isInScope(Path) && (!WS.Base || WS.isChanged(Path)))
      Record.Gaps.push_back(G);
    else
      Record.Notices.push_back(
          {"not-probed", G.File, "it runs with no probes, as " + G.Cause});
  if (RunRecord OfGate; All && WS.Base) {
    gate::ProviderGraph Providers(WS);
    selectUnits(WS, Providers, OfGate);
    copy_if(OfGate.Gaps, std::back_inserter(Record.Gaps),
            [](const report::Gap &G) { return G.IsUnbuilt; });
    copy_if(OfGate.Notices, std::back_inserter(Record.Notices),
            [](const report::Notice &N) { return N.Kind == "unbuilt-tests"; });
  }
  return All;
}

/// Whether there is anything to try. If not, it says why, where that is a
/// fault.
static bool hasWork(Workspace &WS, const Sites &All, const Scope &In,
                    RunRecord &Record) {
  const Request &Req = WS.Req;
  const bool HasAny = In.Tests.any() || In.Breaks.any() ||
                      (In.MayDropTests && !All.Tests.empty());
  const auto Refuse = [&](const char *Why) {
    Record.Gaps.push_back({"", Why});
    return false;
  };
  if (none_of(ProveFindings, [&](const ProveFinding &F) {
        return WS.configFor(WS.Proj.Root + "/.").enablesProveFinding(F.Name);
      }))
    return Refuse("nothing was proved, as 'Checks' in .clang-tidy turns off "
                  "every finding of 'vacuity prove'; add their names to it");
  if (!All.Tests.empty())
    return HasAny ||
           (!WS.Base && Refuse("nothing was proved: the paths hold no test, "
                               "and no code that can be broken"));
  if (HasAny && Req.FixedFlags && !Req.Paths.empty())
    return Refuse(
        "no test was found, so nothing was proved; with flags after '--', only "
        "the paths that you name are read, so name the tests too");
  // The breaks in named code need only the test command's status.
  if (HasAny && !Req.Paths.empty() && !WS.Base) {
    Record.Notices.push_back({"not-proved", "",
                              "no test is recognised, so only the test "
                              "command's status judges the breaks"});
    return true;
  }
  const bool ChangesTestCode =
      any_of(Record.Notices,
             [](const report::Notice &N) { return N.Kind == "not-proved"; });
  return (HasAny || !WS.Base || ChangesTestCode) &&
         Refuse(
             "no test was found, so nothing was proved; let the build make the "
             "tests, and describe a home-made framework in the "
             "option 'vacuity.TestMacros' or 'vacuity.TestFunctions'; or name "
             "source files, to try their "
             "breaks on the test command");
}

static Error tryAll(ProjectBuild &Work, RunEvidence &Run, RunRecord &Record,
                    std::string *Output = nullptr) {
  if (Error E = runTrials(Work, Run.All, Run.In, Output).moveInto(Run.Trials))
    return E;
  if (!Work.ExcludedTests.empty())
    Record.Notices.push_back({"excluded-tests", "",
                              toUtf8("--exclude-tests has left out " +
                                     report::listSome(Work.ExcludedTests))});
  return Error::success();
}

static Error tryOneBreak(ProjectBuild &Work, RunEvidence &Run,
                         RunRecord &Record) {
  const BreakId Id = Run.In.Breaks.find_first();
  std::string Output;
  if (Error E = tryAll(Work, Run, Record, &Output))
    return E;
  describeBreaks(Run, prove::judge(Run.All, Run.In, Run.Trials).Breaks, Record);
  const Break &B = Run.All.Breaks[Id];
  const std::string &Old = Work.source(B.At.File).Text;
  std::string New = Old;
  for (const auto &[Where, Text] : reverse(B.Edits))
    New.replace(Where.Begin, Where.End - Where.Begin, Text);
  Expected<std::string> Hunks = Work.diff(Old, New, /*ContextLines=*/3);
  if (!Hunks)
    return Hunks.takeError();
  report::ListedBreak &Shown = Record.Proved.Breaks.front();
  Shown.Patch =
      toUtf8("--- a/" + B.At.File + "\n+++ b/" + B.At.File + "\n" + *Hunks);
  Shown.Output = toUtf8(Output);
  const Coverage Covers(Run.All, Run.Trials);
  for (const TestInCommand &Each : Covers.Breaks[Id].Tests)
    Shown.ReachedBy.push_back(Run.All.Tests[Each.Test].Name);
  if (Run.Trials.IsCutShort)
    return SignalGuard::check();
  if (!Shown.isNoticed() && !Shown.isMissed())
    Record.Gaps.push_back(
        {"", Shown.Outcome == "not-built"
                 ? "the break does not compile" +
                       (Work.RefusalLog.empty()
                            ? ""
                            : Work.Box->Log->showCause(Work.RefusalLog))
                 : "the break has no clear outcome: its runs do not repeat, or "
                   "the test command stays green when a test fails"});
  return Error::success();
}

static Expected<GateResult> proveShare(ProjectBuild &Work, RunEvidence &Run,
                                       RunRecord &Record) {
  const std::optional<Shard> &Part = Work.Req.Gate.Part;
  Record.Proved.HadWork = hasWork(*Work.WS, Run.All, Run.In, Record);
  const std::string Digest = Part ? runDigest(Work, Run, Record) : "";
  keepShare(Part.value_or(Shard()), Run.All, Run.In);
  std::optional<Verdicts> Judged;
  if (Record.Proved.HadWork &&
      (Run.In.OwnTests.any() || Run.In.Breaks.any() || Run.In.MayDropTests ||
       (Run.In.NewTests.any() && Run.In.OwnFunctions.any()))) {
    if (Error E = tryAll(Work, Run, Record))
      return E;
    Judged = prove::judge(Run.All, Run.In, Run.Trials);
    if (!Judged->RefusedFiles.empty() && !Work.RefusalLog.empty())
      Run.Refusal = Work.Box->Log->showCause(Work.RefusalLog);
  }
  GateResult Result;
  if (Part) {
    Record.Proved.Evidence = {toBytes(Run)};
    Result.Shard = describeShard(*Part, Digest, Record);
  }
  if (Judged)
    describeVerdicts(Run, *Judged, Record);
  Result.Report = judge(Record, /*IsWhole=*/!Run.In.IsShare);
  return Result;
}

static Expected<GateResult> proveOn(ProjectBuild &Work,
                                    const ProveCommand &Line,
                                    const ScopeRequest &Asked) {
  Workspace &WS = *Work.WS;
  RunRecord Record;
  Record.FailOn = WS.Req.FailOn;
  constexpr size_t ShortCommit = 12;
  Record.BaseCommit = WS.Proj.Diff.BaseCommit.substr(0, ShortCommit);
  Record.Proved.IsOfProve = true;
  Record.Proved.About = Line.subject();
  if (Error E = loadBaseline(WS, Record, Reporting::Prove))
    return E;
  // An entry may be about other lines.
  for (BaselineEntry &Entry : Record.Baseline)
    Entry.IsCovered &= Asked.Lines.count(Work.pathOf(Entry.File)) == 0;
  noteConfigurationChanges(WS, Record);
  RunEvidence Run;
  const bool MayDropTests = mayDropTests(WS);
  if (!WS.Base || !WS.Proj.changesNoCode() || MayDropTests)
    if (Error E = survey(Work, Record).moveInto(Run.All))
      return E;
  if (Error E = findScope(Work, Run.All, Asked, Record.Notices, Record.Gaps)
                    .moveInto(Run.In))
    return E;
  Run.In.MayDropTests = MayDropTests;
  Run.Retry = Line.retryOptions(WS);
  addFileFacts(Work, Run);
  if (Line.subject() == report::Subject::Findings)
    return proveShare(Work, Run, Record);

  if (Asked.Lists) {
    std::vector<BreakVerdict> Listed;
    for (const BreakId Id : Run.In.Breaks.set_bits())
      Listed.push_back({Id});
    describeBreaks(Run, Listed, Record);
    if (Listed.empty())
      Record.Notices.push_back(
          {"not-broken", "",
           "there are none to list here; only a run shows which breaks a test "
           "reaches, so name the code that it tests"});
    for (report::ListedBreak &Each : Record.Proved.Breaks)
      Each.Outcome.clear();
  } else if (Error E = tryOneBreak(Work, Run, Record)) {
    return E;
  }
  return GateResult{judge(Record, /*IsWhole=*/false), {}};
}

static Expected<GateResult> proveProject(ProveCommand &Line) {
  ScopeRequest Asked;
  Expected<RunRequest> Req = Line.request(Asked);
  if (!Req)
    return Req.takeError();
  const SignalGuard Signals;
  Expected<std::unique_ptr<ProjectBuild>> Work =
      ProjectBuild::open(std::move(*Req));
  if (!Work)
    return Work.takeError();
  Expected<GateResult> Result =
      (*Work)->closeWith(proveOn(**Work, Line, Asked));
  if (Result && !(*Work)->Req.Gate.WriteBaseline.empty())
    if (Error E = writeBaseline(*(*Work)->WS, Result->Report, Reporting::Prove))
      return E;
  return Result;
}

int runProve(ArrayRef<const char *> Words) {
  ProveCommand Line;
  if (!Line.parseWithFlags(Words))
    return report::NotAnalysed;
  Destination To = Line.destination();
  if (!Line.Part.empty() && Line.As.getNumOccurrences() == 0)
    To.As = Format::Json;
  return deliver(proveProject(Line), To);
}

} // namespace vacuity::gate
