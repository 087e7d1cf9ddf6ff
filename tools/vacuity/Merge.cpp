// `vacuity merge`: joins shards, or gives a whole report in another format.

#include "lib/gate/findings/Verdict.h"
#include "lib/project/git/Git.h"
#include "lib/prove/verdict/Findings.h"
#include "lib/report/Formats.h"
#include "lib/support/Digest.h"
#include "lib/support/Failure.h"
#include "lib/support/Paths.h"
#include "tools/vacuity/CommandLine.h"
#include "tools/vacuity/Shards.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace vacuity::gate {

static Error judgeEvidence(RunRecord &Record) {
  prove::RunEvidence Whole;
  for (const auto &[Index, Bytes] : enumerate(Record.Proved.Evidence)) {
    prove::RunEvidence Part;
    if (!fromBytes(Bytes, Index == 0 ? Whole : Part))
      return failure("a shard is damaged; run it again");
    if (Error E = Index == 0 ? Error::success() : Whole.join(std::move(Part)))
      return E;
  }
  if (!Whole.Trials.Commands.empty())
    prove::describeVerdicts(
        Whole, prove::judge(Whole.All, Whole.In, Whole.Trials), Record);
  return Error::success();
}

static Expected<report::Report> joinShards(ArrayRef<std::string> Paths,
                                           std::vector<std::string> FailOn) {
  Expected<RunRecord> Record = mergeShards(Paths);
  if (!Record)
    return Record.takeError();
  if (Error E = judgeEvidence(*Record))
    return E;
  if (!FailOn.empty())
    Record->FailOn = std::move(FailOn);
  return judge(*Record, /*IsWhole=*/true);
}

/// A whole report has only the digests of its sources.
static Error readSources(report::Report &R) {
  SmallString<256> Here;
  if (const std::error_code Code = sys::fs::real_path(".", Here))
    return failure("cannot find the working directory: " + Code.message());
  const std::string Root = findRepository(Here).value_or(Here.c_str());
  for (auto &[File, Its] : R.Sources) {
    const auto Bytes = MemoryBuffer::getFile(pathOfShown(File, Root));
    if (!Bytes || digest((*Bytes)->getBuffer()) != Its.Digest)
      return failure(
          "a mutation report holds the sources, and '" + File +
          "' is not here as it was; run this in the checkout that was proved");
    Its.Text = (*Bytes)->getBuffer();
  }
  return Error::success();
}

static Expected<report::Report> merge(ArrayRef<std::string> Paths,
                                      const ReportingCommand &Line) {
  Expected<std::vector<std::string>> FailOn = Line.failOn();
  if (!FailOn)
    return FailOn.takeError();
  Expected<json::Value> Only =
      Paths.size() == 1 ? readJsonFile(Paths.front()) : json::Value(nullptr);
  if (!Only)
    return Only.takeError();
  const json::Object *Fields = Only->getAsObject();
  if (!Fields || Fields->get("shard"))
    return joinShards(Paths, std::move(*FailOn));
  Expected<report::Report> Whole = report::readJson(*Fields);
  if (!Whole)
    return failure("cannot read '" + Paths.front() +
                   "': " + toString(Whole.takeError()));
  if (!FailOn->empty())
    return failure("--fail-on cannot change a finished report; give it to the "
                   "run that writes the report");
  if (Error E = Line.As == Format::MutationReport ? readSources(*Whole)
                                                  : Error::success())
    return E;
  return Whole;
}

int runMerge(ArrayRef<const char *> Words) {
  ReportingCommand Line("merge", "Join the reports of a run's shards, or give "
                                 "one whole report in another format");
  List Files(Line, cl::Positional, cl::desc("REPORT.json..."));
  if (!Line.parse(Words))
    return report::NotAnalysed;
  Expected<report::Report> Merged = merge(*&Files, Line);
  if (!Merged)
    return deliver(Merged.takeError(), Line.destination());
  return deliver(GateResult{std::move(*Merged), {}}, Line.destination());
}

} // namespace vacuity::gate
