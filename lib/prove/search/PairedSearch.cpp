// Lets one run try many breaks, each in a test of its own. That pays where a
// program takes longer to start than its tests take to run.

#include "lib/prove/search/Investigation.h"
#include "lib/report/Report.h"

using namespace llvm;

namespace vacuity::prove {

/// Each test with its break.
using Batch = std::map<TestId, BreakId>;

/// Fewer take as many runs together as one by one.
static constexpr size_t FewestPairs = 4;
static constexpr size_t MostPairs = 900;

bool canPair(const Investigation &Search, const TestWithBreak &Pair) {
  constexpr size_t FewestTests = 24;
  constexpr double TestsPerStart = 3;
  const auto [Command, Test] = Pair.Where;
  const TestSite &T = Search.All.Tests[Test];
  const Reach &By = Search.coverage().Breaks[Pair.Break];
  // A break of what a fixture runs has to act there too.
  return Search.recording(Command).Tests.size() >= FewestTests &&
         T.CanBeLeftOut && By.Outside.count(Command) == 0 &&
         TestsPerStart * Search.cost(Command).addedSeconds(Test) <
             Search.cost(Command).fixedSeconds();
}

static Observation runBatch(Investigation &Search, CommandId Command,
                            const Batch &Pairs, bool IsBroken = true) {
  Trial What{{Command}, TrialKind::Paired};
  for (const auto &[Test, Break] : Pairs) {
    What.Runs.Tests.push_back(Test);
    What.Breaks.push_back(IsBroken ? Break : NoBreak);
  }
  return Search.run(What);
}

/// Gives the pairs whose tests are still to fail by themselves.
static Batch tryBatch(Investigation &Search, CommandId Command, Batch Pending) {
  Batch Failed;
  Batch Passed;
  // A crash ends a run, and the next goes on after it. Where every failure
  // does, as with `assert`, this gains nothing.
  constexpr size_t SpareRuns = 3;
  const size_t Count = Pending.size();
  for (size_t Runs = 0; Pending.size() >= FewestPairs &&
                        Runs < SpareRuns + (Count - Pending.size()) / 2;
       ++Runs) {
    const Observation Seen = runBatch(Search, Command, Pending);
    for (const auto &[Test, Run] : Seen.Tests) {
      auto Pair = Pending.extract(Test);
      const bool MayHaveEndedIt =
          Run.Order + 1 == Seen.Tests.size() &&
          (Seen.End.How != Ending::Exited || !Pending.empty());
      if (!Pair || !Run.MetBreak || Seen.Passes || MayHaveEndedIt)
        continue;
      const auto Failure = ownFailure(Search.All, Test, Run,
                                      Search.recording(Command).Tests.at(Test));
      if (Failure && Failure->IsCertain)
        Failed.insert(std::move(Pair));
      else if (!Failure && Run.Returned)
        Passed.insert(std::move(Pair));
    }
  }
  // Only a run that passes shows that a test has.
  if (Passed.size() >= FewestPairs)
    runBatch(Search, Command, Passed);
  if (Failed.size() < FewestPairs)
    return {};
  for (const bool IsBroken : {false, true, false})
    runBatch(Search, Command, Failed, IsBroken);
  return Failed;
}

void tryPairs(Investigation &Search, ArrayRef<TestWithBreak> Pairs) {
  std::map<CommandId, std::vector<Batch>> PerCommand;
  std::map<std::pair<CommandId, TestId>, size_t> NextBatch;
  for (const auto &[Where, Break] : Pairs) {
    std::vector<Batch> &Batches = PerCommand[Where.Command];
    size_t &Next = NextBatch[{Where.Command, Where.Test}];
    while (Next < Batches.size() && Batches[Next].size() == MostPairs)
      ++Next;
    (Next == Batches.size() ? Batches.emplace_back()
                            : Batches[Next])[Where.Test] = Break;
    ++Next;
  }
  std::vector<std::pair<CommandId, Batch>> Jobs;
  size_t Count = 0;
  for (const auto &[Command, Batches] : PerCommand)
    for (const Batch &Each : Batches)
      if (Each.size() >= FewestPairs) {
        Jobs.emplace_back(Command, Each);
        Count += Each.size();
      }
  Search.forEach(
      "trying " + report::countOf(Count, "break") +
          " side by side: each test gets its own, and they share a run",
      Jobs.size(), [&](size_t I) {
        auto &[Command, Own] = Jobs[I];
        Own = tryBatch(Search, Command, std::move(Own));
      });
  std::vector<std::pair<CommandId, Batch>> Alone;
  for (const auto &[Command, Failed] : Jobs)
    for (const auto &Pair : Failed)
      Alone.emplace_back(Command, Batch{Pair});
  Search.forEach("confirming " + report::countOf(Alone.size(), "failure") +
                     ", each by itself",
                 Alone.size(), [&](size_t I) {
                   runBatch(Search, Alone[I].first, Alone[I].second);
                 });
}

} // namespace vacuity::prove
