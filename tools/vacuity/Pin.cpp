// The command `vacuity pin`.

#include "lib/project/text/NormalCode.h"
#include "lib/prove/pin/Pinner.h"
#include "lib/report/Escape.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Utf8.h"
#include "tools/vacuity/ProveOptions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace vacuity::prove;
using vacuity::report::countOf;

namespace vacuity::gate {

static std::string line(const Twine &Text) {
  return report::escapeForLog(toUtf8(Text.str())) + "\n";
}

/// The other sites that meet the error of site \p Index, with other code or in
/// another test.
static std::vector<std::string> suspectsBeside(const PinResults &Results,
                                               size_t Index) {
  std::vector<std::string> Places;
  const MetError &Met = Results.Errors[Index];
  const PinSite &Site = Results.Sites[Index];
  for (const auto &[I, Other] : enumerate(Results.Sites))
    if (!Met.Description.empty() && !Met.IsSilentDeath &&
        Results.Errors[I].Description == Met.Description &&
        Other.At.File == Site.At.File &&
        (Other.Test != Site.Test || normaliseCode(Results.Subjects[I]) !=
                                        normaliseCode(Results.Subjects[Index])))
      Places.push_back(utostr(Other.At.Line));
  return Places;
}

static std::string describeSites(const PinResults &Results) {
  std::string Text;
  std::set<std::pair<StringRef, StringRef>> PointedOut;
  for (const auto &[I, Site] : enumerate(Results.Sites)) {
    const MetError &Met = Results.Errors[I];
    const std::string Place =
        formatv("{0}:{1}:{2}", Site.At.File, Site.At.Line, Site.At.Column);
    if (!Met.Description.empty())
      Text += line(Place + ": " + Site.Test + " meets " + Met.Description);
    if (!Met.Declined.empty())
      Text += line(Place + ": warning: not pinned: " + Met.Declined);
    if (Met.IsSilentDeath)
      Text += line(Place + ": warning: suspicious: the process dies without a "
                           "word, as it does of a segmentation fault; is that "
                           "the death that the test is about?");
    if (const std::vector<std::string> Lines = suspectsBeside(Results, I);
        !Lines.empty() &&
        PointedOut.emplace(Site.At.File, Met.Description).second)
      Text += line(Place + ": warning: suspicious: the same error is met at " +
                   (Lines.size() == 1 ? "line " : "lines ") +
                   report::listSome(Lines) +
                   ", with another input or intent; does each fail for its own "
                   "reason?");
  }
  return Text;
}

static std::string describePatches(const PinResults &Results) {
  std::string Text;
  for (const PatchedFile &Patch : Results.Patches)
    Text += "\n" + line("--- a/" + Patch.File) + line("+++ b/" + Patch.File) +
            Patch.Hunks;
  return Text.empty() ? Text : Text + "\n";
}

static Expected<PinResults> pinProject(RunRequest Req) {
  const SignalGuard Signals;
  Expected<std::unique_ptr<ProjectBuild>> Work =
      ProjectBuild::open(std::move(Req));
  if (!Work)
    return Work.takeError();
  Expected<PinResults> Results = (*Work)->closeWith(pinErrors(**Work));
  return Results && SignalGuard::isInterrupted() ? SignalGuard::check()
                                                 : std::move(Results);
}

static Error applyPatches(const PinResults &Results) {
  for (const PatchedFile &Patch : Results.Patches)
    if (contentsOf(Patch.Path) != Patch.Old)
      return failure("'" + Patch.File +
                     "' was edited during the run, so nothing was written");
  for (const PatchedFile &Patch : Results.Patches)
    if (Error E = writeAtomically(Patch.Path, {Patch.New}))
      return E;
  return Error::success();
}

int runPin(ArrayRef<const char *> Words) {
  Subcommand Line("pin", "Show the error that each unpinned expectation meets, "
                         "and write it down");
  RunOptions Run(Line);
  const Switch Fix(Line, "fix", cl::desc("Apply the patches"));
  if (!Line.parseWithFlags(Words))
    return report::NotAnalysed;
  Expected<RunRequest> Req = Run.request();
  Expected<PinResults> Results =
      Req ? pinProject(std::move(*Req)) : Req.takeError();
  if (!Results)
    return complain(Results.takeError());
  if (Fix)
    if (Error E = applyPatches(*Results))
      return complain(std::move(E));

  const size_t Total = Results->Sites.size();
  const size_t Pinned = count_if(Results->Errors, [](const MetError &Met) {
    return Met.Declined.empty();
  });
  std::string Summary = "no expectation is unpinned";
  if (Total != 0)
    Summary = formatv("{0} {1} of {2}{3}", Fix ? "pinned" : "can pin", Pinned,
                      countOf(Total, "expectation"),
                      Fix || Pinned == 0 ? "" : "; --fix applies the patches");
  if (Error E = print(describeSites(*Results) + describePatches(*Results) +
                      line(Summary)))
    return complain(std::move(E));
  for (const report::Gap &G : Results->Gaps)
    complain(failure(G.File.empty() ? G.Cause
                                    : G.File + ": not analysed: " + G.Cause));
  if (!Results->Gaps.empty())
    return report::NotAnalysed;
  return Total == (Fix ? Pinned : 0) ? report::Clean : report::HasFindings;
}

} // namespace vacuity::gate
