#include "lib/gate/findings/RunRecord.h"
#include "lib/support/Digest.h"
#include "lib/support/Sorting.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace vacuity::gate {

void ProofRecord::complete(report::Report &Out, bool IsWhole) const {
  if (!IsOfProve)
    return;
  Out.About = About;
  Out.Proofs = Proofs;
  sortBy(*Out.Proofs, [](const report::Proof &P) {
    return std::tie(P.Test, P.TestAt.File, P.TestAt.Offset);
  });
  Out.Breaks = Breaks;
  sortBy(Out.Breaks, [](const report::ListedBreak &B) {
    return std::tie(B.At.File, B.At.Offset, B.Description, B.Name);
  });
  for (const auto &[File, Text] : Sources)
    Out.Sources[File] = {digest(Text), Text};
  append_range(Out.Notices, Notices);
  append_range(Out.Gaps, Gaps);
  if (!HadWork || About != report::Subject::Findings)
    return;

  StringMap<unsigned> Counts;
  for (const report::ListedBreak &B : Out.Breaks)
    ++Counts[B.Outcome];
  const size_t Noticed =
      count_if(Breaks, std::mem_fn(&report::ListedBreak::isNoticed));
  std::string Line =
      formatv("{0} proved; {1} noticed, {2} not",
              report::countOf(Out.Proofs->size(), "test"),
              report::countOf(Noticed, "break"), Counts["unnoticed"]);
  for (const auto &[Outcome, Words] :
       {std::pair("unclear", " with no clear outcome"),
        {"unreached", " that no test reaches"},
        {"not-built", " dropped for not compiling"}})
    if (Counts[Outcome] != 0)
      Line += "; " + utostr(Counts[Outcome]) + Words;
  Out.Notices.push_back({"breaks", "", Line});
  // A run may only have asked which tests still run.
  const bool HadTarget = !Breaks.empty() || Out.Counted.Tests != 0;
  if (IsWhole && HadTarget && Gaps.empty() && Proofs.empty() && Noticed == 0 &&
      Out.Findings.empty() && Out.Suppressions.empty() &&
      Out.Counted.OldFindings == 0)
    Out.Gaps.push_back(
        {"", "nothing was proved: no break made a test fail; the notes say "
             "what could not be broken or judged"});
}

} // namespace vacuity::gate
