#include "lib/prove/verdict/Verdicts.h"

using namespace llvm;

namespace vacuity::prove {

static void judgeAssertions(const Evidence &Known, const Scope &In,
                            Verdicts &Out) {
  const Sites &All = Known.All;
  using Place = std::pair<StringRef, unsigned>;
  std::map<Place, TestId> ByStart;
  std::map<Place, TestId> ByName;
  for (const auto &[Id, T] : enumerate(All.Tests)) {
    ByStart[{T.File, T.Whole.Begin}] = Id;
    ByName[{T.File, T.NameOffset}] = Id;
  }
  std::map<Place, std::vector<AssertionId>> PerFunction;
  for (const auto &[Id, Site] : enumerate(All.Assertions))
    if (Site.MustRun && Known.Trials.IsBuilt[All.probeOfAssertion(Id)])
      PerFunction[{Site.At.File, Site.At.Scope.Begin}].push_back(Id);

  const auto HasRun = [&](AssertionId Id) { return Known.Covers.Executed[Id]; };
  for (const auto &[Function, Own] : PerFunction) {
    const std::vector<unsigned> &PassedBy =
        All.Assertions[Own.front()].PassedBy;
    std::vector<TestId> Tests;
    if (const auto Itself = ByStart.find(Function); Itself != ByStart.end())
      Tests.push_back(Itself->second);
    for (const unsigned Offset : PassedBy)
      if (const auto User = ByName.find({Function.first, Offset});
          User != ByName.end())
        Tests.push_back(User->second);
    if (none_of(Tests, [&](TestId Test) { return In.OwnTests[Test]; }))
      continue;
    append_range(Out.Assertions, Own);
    // A callback that ran may have branches that this suite does not need.
    if ((!PassedBy.empty() && any_of(Own, HasRun)) ||
        any_of(Tests, [&](TestId Test) {
          return Known.Covers.CommandsOf[Test].empty() ||
                 Known.Covers.Skipped[Test];
        }))
      continue;
    for (auto First = find_if_not(Own, HasRun); First != Own.end();) {
      const auto End = std::find_if(First, Own.end(), HasRun);
      Out.Unexecuted.push_back({*First, unsigned(End - First), Tests.front()});
      First = std::find_if_not(End, Own.end(), HasRun);
    }
  }
}

/// That one function takes no break is usual. That several in a file take none,
/// and no other does, has a cause in the build.
static std::vector<std::string> refusedFiles(const Sites &All, const Scope &In,
                                             const Log &Trials) {
  std::map<std::string, std::set<FunctionId>> Refused;
  for (const BreakId Id : In.Breaks.set_bits())
    Refused[All.Breaks[Id].At.File].insert(All.Breaks[Id].Function);
  for (const auto &[Id, B] : enumerate(All.Breaks))
    if (Trials.IsBuilt[All.probeOfBreak(Id)])
      Refused.erase(B.At.File);
  std::vector<std::string> Files;
  for (const auto &[File, Functions] : Refused)
    if (Functions.size() > 1)
      Files.push_back(File);
  return Files;
}

Verdicts judge(const Sites &All, const Scope &In, const Log &Trials) {
  const Evidence Known(All, Trials);
  Verdicts Out;
  judgeBreaks(Known, In, Out);
  judgeTests(Known, In, Out);
  judgeAssertions(Known, In, Out);
  Out.FlakyCommands = Known.FlakyCommands;
  Out.RefusedFiles = refusedFiles(All, In, Trials);
  return Out;
}

} // namespace vacuity::prove
