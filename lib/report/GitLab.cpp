#include "lib/report/Formats.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace vacuity::report {

static json::Object issue(const Position &At, const std::string &Check,
                          StringRef Severity, const std::string &Description,
                          std::string Fingerprint = "") {
  if (Fingerprint.empty())
    Fingerprint = utohexstr(xxh3_64bits(Check + At.File + Description),
                            /*LowerCase=*/true, /*Width=*/16);
  return json::Object{
      {"check_name", Check},
      {"description", Description},
      {"severity", Severity},
      {"fingerprint", std::move(Fingerprint)},
      {"location",
       json::Object{
           {"path", At.File.empty() ? std::string(".") : At.File},
           {"lines", json::Object{{"begin", std::max(At.Line, 1U)}}}}}};
}

json::Array asGitLab(const Report &R) {
  json::Array Issues;
  for (const Gap &G : R.Gaps)
    Issues.push_back(issue({G.File}, "not-analysed", "blocker", G.Cause));
  for (const ReportedFinding &F : R.Findings) {
    const StringRef Severity = F.IsDefect ? "major" : "minor";
    Issues.push_back(issue(F.At, F.Check, F.IsError ? "critical" : Severity,
                           F.Message + " (" + F.rank().str() + ")",
                           F.Fingerprint));
  }
  if (!R.Base.empty())
    for (const Suppression &S : R.Suppressions)
      Issues.push_back(issue(S.Comment, "new-suppression", "info",
                             "new suppression of " + S.Hidden.Check + " in " +
                                 S.Hidden.Test + ": " + S.Reason));
  for (const Notice &N : R.Notices)
    Issues.push_back(
        issue(N.position(), N.Kind, N.Fails ? "major" : "info", N.Message));
  return Issues;
}

} // namespace vacuity::report
