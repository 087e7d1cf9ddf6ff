#include "lib/report/Report.h"

#include "lib/support/Sorting.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>
#include <set>

using namespace llvm;

namespace vacuity::report {

std::string countOf(size_t Count, StringRef Noun) {
  const char *Ending = Noun.ends_with("ss") ? "es" : "s";
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : Ending);
}

std::string listSome(ArrayRef<std::string> Names, uint64_t Count) {
  Count = std::max<uint64_t>(Count, Names.size());
  return join(Names.take_front(MostListed), ", ") +
         (Count > MostListed ? " and " + utostr(Count - MostListed) + " more"
                             : "");
}

std::string Group::title() const {
  if (Findings.size() == 1)
    return first().Message;
  if (first().Cause.empty() || first().IsError)
    return countOf(Findings.size(), first().rank());
  std::set<std::pair<StringRef, StringRef>> Tests;
  for (const ReportedFinding *F : Findings)
    Tests.emplace(F->At.File, F->Test);
  return utostr(Findings.size()) + " " + first().Cause +
         (Tests.size() < Findings.size()
              ? ", in " + countOf(Tests.size(), "test")
              : "");
}

std::vector<Group> groupByCause(ArrayRef<ReportedFinding> Findings) {
  std::map<std::tuple<bool, StringRef, StringRef>, Group> ByCause;
  for (const ReportedFinding &F : Findings)
    ByCause[{F.IsDefect, F.Check, F.IsError ? "" : StringRef(F.Cause)}]
        .Findings.push_back(&F);
  std::vector<Group> Groups;
  append_range(Groups, make_second_range(ByCause));
  sortBy(Groups, [](const Group &G) {
    return std::pair(!G.first().IsDefect, -ptrdiff_t(G.Findings.size()));
  });
  return Groups;
}

ExitStatus Report::status() const {
  if (!Gaps.empty())
    return NotAnalysed;
  if (About == Subject::OneBreak)
    return all_of(Breaks, std::mem_fn(&ListedBreak::isNoticed)) ? Clean
                                                                : HasFindings;
  const auto Fails = [](const auto &Item) { return Item.Fails; };
  return any_of(Findings, Fails) || any_of(Notices, Fails) ? HasFindings
                                                           : Clean;
}

std::string Report::summary() const {
  if (About == Subject::ListOfBreaks && Gaps.empty())
    return countOf(Breaks.size(), "break") + " in " +
           countOf(Sources.size(), "file");
  if (About == Subject::OneBreak && !Breaks.empty())
    return "the outcome of break " + Breaks.front().Name +
           " is: " + Breaks.front().Outcome;
  const bool OnlyNew = !Base.empty() || Counted.OldFindings != 0;
  std::string Line;
  const bool MayAffectTests = any_of(Notices, [](const Notice &N) {
    return is_contained<StringRef>({WeakenedTest, "lost-tests", "not-compared",
                                    "base-not-analysed", "not-proved"},
                                   N.Kind);
  });
  if (!Base.empty() && Counted.Files == 0 && Gaps.empty() && !MayAffectTests)
    Line = formatv("nothing to analyse: the change since {0} affects no test "
                   "code",
                   Base);
  else
    Line =
        formatv("{0} in {1} ({2}{3})",
                countOf(Findings.size(), OnlyNew ? "new finding" : "finding"),
                countOf(Counted.Files, "file"), countOf(Counted.Tests, "test"),
                Proofs ? "" : ", " + countOf(Counted.Assertions, "assertion"));

  const auto Add = [&](size_t Count, StringRef Noun, StringRef Rest = "") {
    if (Count != 0)
      Line += "; " + countOf(Count, Noun) + Rest.str();
  };
  Add(Counted.OldFindings, "old finding");
  Add(Suppressions.size(), Base.empty() ? "suppression" : "new suppression");
  Add(Counted.Unaffected, "file", " unaffected");
  Add(Counted.Skipped, "file", " skipped for holding no test code");
  Add(Counted.Excluded, "file", " excluded");
  const size_t Defects =
      count_if(Findings, [](const ReportedFinding &F) { return F.IsDefect; });
  if (!Findings.empty())
    Line += "; " + countOf(Defects, "defect") + " and " +
            countOf(Findings.size() - Defects, "weakness");
  if (!Findings.empty() && !Proofs)
    Line += "; --fix can repair " +
            utostr(count_if(Findings, [](const ReportedFinding &F) {
              return !F.Fix.empty();
            }));
  Add(count_if(Findings, [](const ReportedFinding &F) { return !F.Fails; }),
      "finding", " not failing the run");
  Add(count_if(Notices, [](const Notice &N) { return N.Kind == WeakenedTest; }),
      "weakened test");
  Add(Gaps.size(), "error", ", so the analysis is incomplete");
  return Line;
}

} // namespace vacuity::report
