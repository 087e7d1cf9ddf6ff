#include "lib/report/Formats.h"

using namespace llvm;

namespace vacuity::report {

static json::Object located(const Position &At, json::Object Fields) {
  Fields["file"] = At.File;
  Fields["line"] = At.Line;
  Fields["column"] = At.Column;
  return Fields;
}

static json::Object describe(const ReportedFinding &F) {
  json::Array Notes;
  for (const ReportedNote &N : F.Notes)
    Notes.push_back(located(N.At, json::Object{{"message", N.Message}}));
  json::Array Fix;
  for (const Edit &E : F.Fix)
    Fix.push_back(
        located(E.Begin, json::Object{{"offset", E.Begin.Offset},
                                      {"length", E.End.Offset - E.Begin.Offset},
                                      {"text", E.Text}}));
  return located(F.At, json::Object{{"check", F.Check},
                                    {"level", F.level()},
                                    {"rank", F.rank()},
                                    {"fails", F.Fails},
                                    {"message", F.Message},
                                    {"test", F.Test},
                                    {"fingerprint", F.Fingerprint},
                                    {"notes", std::move(Notes)},
                                    {"fix", std::move(Fix)}});
}

json::Object asJson(const Report &R) {
  json::Array Findings;
  for (const ReportedFinding &F : R.Findings)
    Findings.push_back(describe(F));
  json::Array Suppressions;
  for (const Suppression &S : R.Suppressions)
    Suppressions.push_back(
        located(S.Comment, json::Object{{"check", S.Hidden.Check},
                                        {"test", S.Hidden.Test},
                                        {"reason", S.Reason}}));
  json::Array Gaps;
  for (const Gap &G : R.Gaps)
    Gaps.push_back(json::Object{{"file", G.File}, {"cause", G.Cause}});
  json::Array Notices;
  for (const Notice &N : R.Notices) {
    json::Object Fields{
        {"kind", N.Kind}, {"file", N.File}, {"message", N.Message}};
    if (N.Kind == WeakenedTest) {
      Fields["line"] = N.Line;
      Fields["test"] = N.Test;
      Fields["fails"] = N.Fails;
    }
    Notices.push_back(std::move(Fields));
  }

  const Counts &C = R.Counted;
  json::Object Fields{
      {"version", 1},
      {"base", R.Base.empty() ? json::Value(nullptr) : json::Value(R.Base)},
      {"findings", std::move(Findings)},
      {"old_findings", C.OldFindings},
      {"suppressions", std::move(Suppressions)},
      {"analysed", json::Object{{"files", C.Files},
                                {"tests", C.Tests},
                                {"assertions", C.Assertions}}},
      {"left_out", json::Object{{"skipped", C.Skipped},
                                {"excluded", C.Excluded},
                                {"unaffected", C.Unaffected}}},
      {"not_analysed", std::move(Gaps)},
      {"notices", std::move(Notices)}};
  if (R.Proofs) {
    json::Array Proofs;
    for (const Proof &P : *R.Proofs)
      Proofs.push_back(
          located(P.At, json::Object{{"test", P.Test},
                                     {"description", P.Description}}));
    Fields["proofs"] = std::move(Proofs);
  }
  return Fields;
}

} // namespace vacuity::report
