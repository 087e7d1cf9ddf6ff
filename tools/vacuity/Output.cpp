#include "tools/vacuity/Output.h"

#include "lib/report/Escape.h"
#include "lib/support/BuildInfo.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Utf8.h"
#include "tools/vacuity/Explain.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

#include <unistd.h>

using namespace llvm;
using namespace vacuity::report;

namespace vacuity::gate {

int complain(Error E) {
  errs() << "vacuity: error: " << escapeForLog(toString(std::move(E))) << '\n';
  return NotAnalysed;
}

Error print(StringRef Text) {
  (outs() << Text).flush();
  const std::error_code Code = outs().error();
  outs().clear_error();
  if (Code)
    return failure("cannot write to standard output: " + Code.message());
  return Error::success();
}

/// A CI service says where it shows the sources, and the action where the
/// manual is. Otherwise the links are to files.
static Links links() {
  const auto Get = [](StringRef Name) {
    return sys::Process::GetEnv(Name).value_or("");
  };
  Links To{"", escapeForUri(manualDirectory()) + "/checks/"};
  if (!Get("GITHUB_REPOSITORY").empty() && !Get("GITHUB_SHA").empty())
    To.Sources = formatv("{0}/{1}/blob/{2}/", Get("GITHUB_SERVER_URL"),
                         Get("GITHUB_REPOSITORY"), Get("GITHUB_SHA"));
  else if (!Get("CI_PROJECT_URL").empty())
    To.Sources =
        formatv("{0}/-/blob/{1}/", Get("CI_PROJECT_URL"), Get("CI_COMMIT_SHA"));
  if (const std::string Manual = Get("VACUITY_MANUAL_URL"); !Manual.empty())
    To.CheckPages = StringRef(Manual).rtrim('/').str() + "/checks/";
  return To;
}

static std::string render(GateResult &Result, Format As, bool InColour,
                          bool Folds) {
  std::string Text;
  raw_string_ostream Out(Text);
  Out.enable_colors(InColour);
  const auto WriteJson = [&](const json::Value &Value) {
    Out << formatv("{0:2}\n", Value);
  };
  switch (As) {
  case Format::Text:
    writeText(Result.Report, Out, Folds);
    break;
  case Format::Concise:
    writeConcise(Result.Report, Out);
    break;
  case Format::Html:
    writeHtml(Result.Report, rules(), Out);
    break;
  case Format::Json: {
    json::Object Fields = asJson(Result.Report);
    if (Result.Shard)
      Fields["shard"] = std::move(*Result.Shard);
    WriteJson(std::move(Fields));
    break;
  }
  case Format::Sarif:
    WriteJson(asSarif(Result.Report, rules(), version()));
    break;
  case Format::GitHub:
    writeGitHub(Result.Report, Out);
    break;
  case Format::GitLab:
    WriteJson(asGitLab(Result.Report));
    break;
  case Format::Markdown:
    writeMarkdown(Result.Report, Out, links());
    break;
  }
  return Text;
}

static bool streamsAreOne() {
  sys::fs::file_status Out;
  sys::fs::file_status Err;
  return !sys::fs::status(STDOUT_FILENO, Out) &&
         !sys::fs::status(STDERR_FILENO, Err) && sys::fs::equivalent(Out, Err);
}

static bool wantsColour() {
  return sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

void showGaps(const Report &R) {
  errs().enable_colors(wantsColour() && sys::Process::StandardErrHasColors());
  writeGaps(R, errs());
}

int deliver(Expected<GateResult> Outcome, const Destination &To) {
  const bool IsPlain =
      (To.As == Format::Text || To.As == Format::Concise) && To.File.empty();
  if (!Outcome && IsPlain)
    return complain(Outcome.takeError());
  // A program that reads the report must not take an old one for this run's.
  GateResult Result;
  if (Error E = std::move(Outcome).moveInto(Result))
    Result.Report.Gaps.push_back({"", toString(std::move(E))});
  // Causes quote paths and options, which need not be UTF-8.
  for (Gap &G : Result.Report.Gaps)
    G.Cause = toUtf8(G.Cause);
  if (!IsPlain || !streamsAreOne())
    showGaps(Result.Report);

  const std::string Text =
      render(Result, To.As,
             IsPlain && wantsColour() && sys::Process::StandardOutHasColors(),
             IsPlain && !To.ShowsAll && sys::Process::StandardOutIsDisplayed());
  if (Error E =
          To.File.empty() ? print(Text) : writeAtomically(To.File, {Text}))
    return complain(std::move(E));
  if (!To.File.empty())
    errs() << "vacuity: " << Result.Report.summary() << '\n';
  const ExitStatus Status = Result.Report.status();
  return Status == HasFindings && To.ExitZero ? Clean : Status;
}

} // namespace vacuity::gate
