#include "lib/prove/pin/Pinner.h"

#include "lib/prove/instrument/Probes.h"
#include "lib/prove/pin/Patches.h"
#include "lib/prove/sites/PinSites.h"
#include "lib/support/Failure.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace vacuity::prove {
namespace {

class Pinner {
public:
  explicit Pinner(ProjectBuild &Work) : Work(Work) {}

  Expected<PinResults> run();

private:
  using Texts = std::map<std::string, std::string>;

  Expected<std::string> runTests(const std::string &Folder);
  Error learn();
  Expected<Texts> patch(ArrayRef<unsigned> Sites);
  Expected<std::string> faultOf(ArrayRef<unsigned> Sites);

  ProjectBuild &Work;
  PinInventory Found;
  std::vector<TestCommand> Commands;
  /// The command that failed last, and the output of the one that ran last.
  size_t Failed = 0;
  std::string TestLog;
  PinResults Results;
};

} // namespace

/// Says which command failed, if one did.
Expected<std::string> Pinner::runTests(const std::string &Folder) {
  Sandbox &Box = *Work.Box;
  const ProcessLimits Limits{double(Work.Req.Seconds)};
  report::Progress Progress = beginStep("running the tests", Commands.size());
  for (size_t I = 0; I < Commands.size(); ++I) {
    const TestCommand &Command = Commands[I];
    if (Command.IsDisabled)
      continue;
    TestLog = Box.Log->add("test");
    const Ending End = runUntilPassing(Box, Commands, I, TestLog, Limits, [&] {
      Invocation What = Command.Run;
      What.Environment.push_back("VACUITY_RUN=" + Folder);
      return Box.run(Purpose::Trial, What, Folder, TestLog, Limits);
    });
    const std::string Outcome = "'" + Command.Name + "' " + End.describe();
    Box.Log->note(sys::path::filename(TestLog) + ": " + Outcome);
    if (Error E = SignalGuard::check())
      return E;
    if (End.How == Ending::NotStarted)
      return failure(Outcome);
    if (!Command.passes(End, TestLog)) {
      Failed = I;
      return Outcome;
    }
    Progress.advance();
  }
  return "";
}

Error Pinner::learn() {
  std::vector<Probe> Probes;
  Probes.reserve(Found.Sites.size());
  for (const auto &[Index, Site] : enumerate(Found.Sites))
    Probes.emplace_back(Site.Watch).Number = Index;
  Expected<std::vector<bool>> IsBuilt =
      buildWithProbes(Work, Probes, pinRuntime());
  if (!IsBuilt)
    return IsBuilt.takeError();
  if (Error E = Work.testCommands().moveInto(Commands))
    return E;

  std::vector<std::vector<SiteNotes>> Runs;
  for (const char *Name : {"first", "another"}) {
    const std::string Folder = Work.Box->emptyFolder(Name);
    Expected<std::string> Failure = runTests(Folder);
    if (!Failure)
      return Failure.takeError();
    if (!Failure->empty())
      return Work.explainFailure(
          Commands[Failed],
          "the tests must pass before anything is pinned, and " + *Failure,
          TestLog);
    Runs.push_back(readNotes(Folder, Found.Sites.size(), Work.Box->Tree));
  }

  const std::vector<int> OwnErrors = Work.Box->ownErrors();
  for (const auto &[I, Site] : enumerate(Found.Sites)) {
    MetError &Met = Results.Errors.emplace_back(findMetError(
        Site, {Runs[0][I], Runs[1][I]}, Found.Classes[Site.At.File]));
    const auto Own = find_if(OwnErrors, [&, &Site = Site, I = I](int Number) {
      return showsErrno(Site, Runs[0][I], Number);
    });
    if (!Site.Obstacle.empty())
      Met.Declined = Site.Obstacle;
    else if (!(*IsBuilt)[I])
      Met.Declined = "it does not compile with a probe";
    else if (Own != OwnErrors.end())
      Met.Declined =
          "the sandbox may be the cause of '" + sys::StrError(*Own) + "'";
    else if (Met.Declined.empty())
      Met.Declined = whyUnpatchable({&Site, &Met});
    Results.Subjects.push_back(
        Site.Subject.in(Work.source(Site.At.File).Text).str());
  }
  if (all_of(Runs.front(), [](const SiteNotes &N) { return N.empty(); }) &&
      is_contained(*IsBuilt, true))
    Results.Gaps.push_back({"", "the test command ran none of the "
                                "expectations, so nothing was learnt"});
  return Error::success();
}

Expected<Pinner::Texts> Pinner::patch(ArrayRef<unsigned> Sites) {
  std::map<std::string, std::vector<PinnedSite>> PerFile;
  for (const unsigned I : Sites)
    PerFile[Found.Sites[I].At.File].push_back(
        {&Found.Sites[I], &Results.Errors[I]});
  Texts Patched;
  for (const auto &[File, Own] : PerFile)
    if (Error E = patchFile(Work.pathOf(File), Work.source(File).Text, Own)
                      .moveInto(Patched[File]))
      return failure(File + " cannot be patched: " + toString(std::move(E)));
  return Patched;
}

/// What is wrong with the project once \p Sites are pinned, if anything.
Expected<std::string> Pinner::faultOf(ArrayRef<unsigned> Sites) {
  Expected<Texts> Patched = patch(Sites);
  if (!Patched)
    return toString(Patched.takeError());
  for (const PinSite &Site : Found.Sites) {
    const std::string &File = Site.At.File;
    const auto Own = Patched->find(File);
    if (Error E = Work.write(
            File, Own != Patched->end() ? Own->second : Work.source(File).Text))
      return E;
  }

  Expected<PinInventory> After = findPinSites(Work, *Patched);
  if (!After)
    return After.takeError();
  if (After->Gaps.size() > Found.Gaps.size())
    return "with its patch " + After->Gaps.front().Cause;
  for (const auto &[Key, Offsets] : After->Findings) {
    size_t Allowed = Found.Findings[Key].size();
    if (Key.second == UnpinnedError)
      Allowed -= count_if(Sites, [&, &File = Key.first](size_t I) {
        return Found.Sites[I].At.File == File;
      });
    if (Offsets.size() > Allowed)
      return "its patch would be reported by '" + Key.second + "'";
  }

  announce("building with the patches");
  if (!Work.build().succeeded()) {
    if (Error E = SignalGuard::check())
      return E;
    return "the project does not build with its patch";
  }
  Expected<std::string> Failure = runTests(Work.Box->emptyFolder("patched"));
  return !Failure || Failure->empty() ? std::move(Failure)
                                      : "with its patch " + *Failure;
}

Expected<PinResults> Pinner::run() {
  if (Error E = findPinSites(Work).moveInto(Found))
    return E;
  Results.Gaps = Found.Gaps;
  if (Found.Sites.empty())
    return std::move(Results);
  if (Error E = learn())
    return E;

  std::vector<unsigned> Candidates;
  for (const auto &[I, Met] : enumerate(Results.Errors))
    if (Met.Declined.empty())
      Candidates.push_back(I);
  // The last fault that a site has a part in is its own, unless it is kept.
  const auto Works = [&](ArrayRef<unsigned> Sites) -> Expected<bool> {
    Expected<std::string> Fault = faultOf(Sites);
    if (!Fault)
      return Fault.takeError();
    for (const unsigned Site : Sites)
      Results.Errors[Site].Declined = *Fault;
    return Fault->empty();
  };
  std::vector<unsigned> Kept = Candidates;
  Expected<bool> AllWork = Kept.empty() ? true : Works(Kept);
  if (!AllWork)
    return AllWork.takeError();
  if (!*AllWork)
    if (Error E = keepWhatWorks(Candidates, Works).moveInto(Kept))
      return E;
  for (const unsigned Site : Kept)
    Results.Errors[Site].Declined.clear();

  Expected<Texts> Patched = patch(Kept);
  if (!Patched)
    return Patched.takeError();
  for (const auto &[File, Text] : *Patched) {
    const std::string &Old = Work.source(File).Text;
    Expected<std::string> Hunks = Work.diff(Old, Text, /*ContextLines=*/3);
    if (!Hunks)
      return Hunks.takeError();
    Results.Patches.push_back({File, Work.pathOf(File), Old, Text, *Hunks});
  }
  Results.Sites = std::move(Found.Sites);
  return std::move(Results);
}

Expected<PinResults> pinErrors(ProjectBuild &Work) {
  return Pinner(Work).run();
}

} // namespace vacuity::prove
