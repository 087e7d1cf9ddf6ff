#include "tools/vacuity/Output.h"

#include "lib/report/Escape.h"
#include "lib/support/BuildInfo.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Utf8.h"
#include "tools/vacuity/Explain.h"

#include "llvm/ADT/StringExtras.h"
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

static Error flushOutput() {
  outs().flush();
  const std::error_code Code = outs().error();
  outs().clear_error();
  if (Code)
    return failure("cannot write to standard output: " + Code.message());
  return Error::success();
}

Error print(StringRef Text) {
  outs() << Text;
  return flushOutput();
}

/// A step that writes several reports shares GitHub's limit among them.
static size_t roomForAnnotations() {
  size_t Room = 0;
  to_integer(sys::Process::GetEnv("VACUITY_ANNOTATIONS").value_or(""), Room);
  return Room == 0 ? MostAnnotations : Room;
}

/// A CI service says where it shows the sources, and the action where the
/// manual is. Otherwise the links are to files.
static Links links() {
  const auto Get = [](StringRef Name) {
    return sys::Process::GetEnv(Name).value_or("");
  };
  Links To{"", escapeForUri(manualDirectory()) + "/"};
  if (!Get("GITHUB_REPOSITORY").empty() && !Get("GITHUB_SHA").empty())
    To.Sources = formatv("{0}/{1}/blob/{2}/", Get("GITHUB_SERVER_URL"),
                         Get("GITHUB_REPOSITORY"), Get("GITHUB_SHA"));
  else if (!Get("CI_PROJECT_URL").empty())
    To.Sources =
        formatv("{0}/-/blob/{1}/", Get("CI_PROJECT_URL"), Get("CI_COMMIT_SHA"));
  if (const std::string Manual = Get("VACUITY_MANUAL_URL"); !Manual.empty())
    To.Manual = StringRef(Manual).rtrim('/').str() + "/";
  return To;
}

static void render(const GateResult &Result, Format As, bool Folds,
                   raw_ostream &Out) {
  const Report &R = Result.Report;
  const auto AsJson = [&](function_ref<void(json::OStream &)> Write) {
    json::OStream Json(Out, /*IndentSize=*/2);
    Write(Json);
    Out << '\n';
  };
  switch (As) {
  case Format::Text:
    return writeText(R, Out, Folds);
  case Format::Concise:
    return writeConcise(R, Out);
  case Format::Html:
    return writeHtml(R, rules(), Out);
  case Format::Json:
    return AsJson([&](json::OStream &Json) {
      writeJson(R, Result.Shard ? &*Result.Shard : nullptr, Json);
    });
  case Format::Sarif:
    return AsJson(
        [&](json::OStream &Json) { writeSarif(R, rules(), version(), Json); });
  case Format::MutationReport:
    return AsJson(
        [&](json::OStream &Json) { writeMutationReport(R, version(), Json); });
  case Format::GitHub:
    return writeGitHub(R, Out, roomForAnnotations());
  case Format::GitLab:
    return AsJson([&](json::OStream &Json) { writeGitLab(R, Json); });
  case Format::Markdown:
    return writeMarkdown(R, Out, links());
  }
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

StringRef whyUnfit(Format As, bool IsOfProve, Subject About) {
  if (As == Format::MutationReport && !IsOfProve)
    return "--format mutation-report is for the breaks of 'vacuity prove'";
  if (About != Subject::Findings &&
      !is_contained(
          {Format::Text, Format::Concise, Format::Json, Format::MutationReport},
          As))
    return "--list and --break have no findings, so their formats are text, "
           "concise, json and mutation-report";
  return "";
}

int deliver(Expected<GateResult> Outcome, const Destination &To) {
  const bool IsPlain =
      (To.As == Format::Text || To.As == Format::Concise) && To.File.empty();
  if (Outcome)
    if (const StringRef Why = whyUnfit(
            To.As, Outcome->Report.Proofs.has_value(), Outcome->Report.About);
        !Why.empty())
      return complain(failure(Why));
  // A mutation report has no place for an error.
  if (!Outcome && To.As == Format::MutationReport &&
      sys::fs::is_regular_file(To.File))
    consumeError(writeAtomically(To.File, {}));
  if (!Outcome && (IsPlain || To.As == Format::MutationReport))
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

  // A file is replaced at once, so its text is gathered first.
  std::string Text;
  raw_string_ostream Gathered(Text);
  outs().enable_colors(IsPlain && wantsColour() &&
                       sys::Process::StandardOutHasColors());
  render(Result, To.As,
         IsPlain && !To.ShowsAll && sys::Process::StandardOutIsDisplayed(),
         To.File.empty() ? static_cast<raw_ostream &>(outs()) : Gathered);
  if (Error E =
          To.File.empty() ? flushOutput() : writeAtomically(To.File, {Text}))
    return complain(std::move(E));
  if (!To.File.empty())
    errs() << "vacuity: " << Result.Report.summary() << '\n';
  const ExitStatus Status = Result.Report.status();
  return Status == HasFindings && To.ExitZero ? Clean : Status;
}

} // namespace vacuity::gate
