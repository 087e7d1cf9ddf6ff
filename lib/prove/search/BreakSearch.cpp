// Seeks for each break a test that notices it, and confirms those that have
// none.

#include "lib/prove/instrument/Probes.h"
#include "lib/prove/sandbox/SignalGuard.h"
#include "lib/prove/search/Investigation.h"
#include "lib/report/Report.h"
#include "lib/support/Sorting.h"

using namespace llvm;

namespace vacuity::prove {
namespace {

class BreakSearch {
public:
  explicit BreakSearch(Investigation &Search)
      : Search(Search), All(Search.All) {}
  void run();

private:
  bool isNoticed(BreakId Break) {
    return prove::isNoticed(Search.ask(&Evidence::outcomeOf, Break));
  }
  bool hasRunWhole(CommandId Command, BreakId Break) {
    return Search.attempts({Command}, Break).Count != 0;
  }
  void pairWithTests(ArrayRef<BreakId> Breaks);
  std::vector<TestInCommand> inOrder(BreakId Break);
  Selection cheapest(CommandId Command, std::vector<TestId> Tests) const;
  bool isRed(const Selection &Runs, BreakId Break);
  void tryOnQuickTests(BreakId Break);
  void tryOnSlowTests();
  std::set<CommandId> tryOnCommands(BreakId Break);
  std::vector<BreakId> findCulprits(CommandId Command, const Observation &Red,
                                    ArrayRef<BreakId> Breaks);
  std::vector<BreakId> tryTogether(const Selection &Runs,
                                   std::vector<BreakId> Breaks);
  std::vector<std::vector<BreakId>> divide(CommandId Command,
                                           ArrayRef<BreakId> Breaks) const;
  void confirm(ArrayRef<BreakId> Breaks);

  Investigation &Search;
  const Sites &All;
  /// It guards what follows.
  std::mutex Lock;
  /// For each function, the tests that a break of it has turned red.
  std::map<FunctionId, std::set<TestId>> Keen;
  /// For each slow test, the breaks that the quick tests have missed.
  std::map<Selection, std::vector<BreakId>> Postponed;
};

} // namespace

/// Each test gets few, as a run can try only one in each.
void BreakSearch::pairWithTests(ArrayRef<BreakId> Breaks) {
  std::vector<TestWithBreak> Pairs;
  std::vector<unsigned> Loads(All.Tests.size());
  for (const BreakId Break : Breaks) {
    std::vector<TestInCommand> Tests = inOrder(Break);
    erase_if(Tests, [&](const TestInCommand &Each) {
      return !canPair(Search, {Each, Break});
    });
    constexpr size_t Likeliest = 8;
    if (Tests.empty() || isNoticed(Break))
      continue;
    const TestInCommand Chosen =
        *min_element(ArrayRef(Tests).take_front(Likeliest),
                     [&](const TestInCommand &A, const TestInCommand &B) {
                       return Loads[A.Test] < Loads[B.Test];
                     });
    ++Loads[Chosen.Test];
    Pairs.push_back({Chosen, Break});
  }
  tryPairs(Search, Pairs);
  for (const TestWithBreak &Pair : Pairs)
    if (isNoticed(Pair.Break))
      Keen[All.Breaks[Pair.Break].Function].insert(Pair.Where.Test);
}

/// The tests that may yet notice it, by how likely that is for their time.
std::vector<TestInCommand> BreakSearch::inOrder(BreakId Break) {
  constexpr double InstantSeconds = 0.002;
  constexpr double OddsOfCaller = 4;
  constexpr double OddsOfKeen = 16;
  std::vector<std::pair<std::pair<double, size_t>, TestInCommand>> Ranked;
  const std::lock_guard<std::mutex> Held(Lock);
  const std::set<TestId> &KeenTests = Keen[All.Breaks[Break].Function];
  Search.ask([&](const Evidence &E) {
    for (const TestInCommand &Each : E.Covers.Breaks[Break].Tests) {
      if (E.Paired.survives(Each.Test, Break))
        continue;
      const TestRun &Run = Search.recording(Each.Command).Tests.at(Each.Test);
      const double Odds =
          (KeenTests.count(Each.Test) != 0 ? OddsOfKeen : 1) *
          (callsItself(Each.Test, Break, All) || Search.In.NewTests[Each.Test]
               ? OddsOfCaller
               : 1);
      // Times are rounded, so that their noise does not choose.
      const double Seconds = std::max(
          Search.usualSeconds({Each.Command, {Each.Test}}), InstantSeconds);
      Ranked.push_back(
          {{std::round(std::log2(Seconds / InstantSeconds / Odds) / 2),
            Run.ReachedBreaks.size()},
           Each});
    }
  });
  stable_sort(Ranked, less_first());
  const auto Tests = make_second_range(Ranked);
  return {Tests.begin(), Tests.end()};
}

/// \p Tests, or their whole command if that costs little more. The command is
/// what counts, and one run of it can prove many tests.
Selection BreakSearch::cheapest(CommandId Command,
                                std::vector<TestId> Tests) const {
  constexpr size_t MostTests = 100;
  const Selection Runs = Search.select(Command, std::move(Tests));
  // Among many tests, the time between them is mostly their fixtures'.
  const size_t Count = Search.recording(Command).Tests.size();
  return Count <= MostTests + 2 * Runs.Tests.size() &&
                 Search.usualSeconds({Command}) < 2 * Search.usualSeconds(Runs)
             ? Selection{Command}
             : Runs;
}

bool BreakSearch::isRed(const Selection &Runs, BreakId Break) {
  if (!Search.isRed(Runs, Break))
    return false;
  std::set<TestId> Tests = Search.ask(&Evidence::testsNoticing, Break);
  if (Runs.Tests.size() == 1)
    Tests.insert(Runs.Tests.front());
  const std::lock_guard<std::mutex> Held(Lock);
  Keen[All.Breaks[Break].Function].merge(Tests);
  return true;
}

/// Most breaks fall to the first test, and the rest are tried in few runs.
void BreakSearch::tryOnQuickTests(BreakId Break) {
  constexpr double MostSeconds = 0.3;
  constexpr size_t Growth = 8;
  if (isNoticed(Break))
    return;
  std::vector<TestInCommand> Quick;
  std::vector<TestInCommand> Slow;
  double Seconds = 0;
  for (const TestInCommand &Each : inOrder(Break)) {
    const double Added = Search.cost(Each.Command).addedSeconds(Each.Test);
    const bool IsQuick = Quick.empty() || Added < MostSeconds / 10 ||
                         Seconds + Added < MostSeconds;
    (IsQuick ? Quick : Slow).push_back(Each);
    Seconds += IsQuick ? Added : 0;
  }
  ArrayRef<TestInCommand> Rest = Quick;
  for (size_t Size = 1; !Rest.empty(); Size *= Growth) {
    std::map<CommandId, std::vector<TestId>> PerCommand;
    for (const TestInCommand &Each : Rest.take_front(Size))
      PerCommand[Each.Command].push_back(Each.Test);
    Rest = Rest.drop_front(std::min(Size, Rest.size()));
    for (const auto &[Command, Own] : PerCommand)
      if (!hasRunWhole(Command, Break) && isRed(cheapest(Command, Own), Break))
        return;
  }
  const std::lock_guard<std::mutex> Held(Lock);
  for (const TestInCommand &Each : Slow)
    Postponed[{Each.Command, {Each.Test}}].push_back(Break);
}

static std::vector<BreakId> without(std::vector<BreakId> Breaks,
                                    ArrayRef<BreakId> Some) {
  const std::set<BreakId> Dropped(Some.begin(), Some.end());
  erase_if(Breaks, [&](BreakId Break) { return Dropped.count(Break) != 0; });
  return Breaks;
}

/// Those of \p Breaks without which the tests that failed in the whole command
/// pass. None if those tests cannot tell, or take about as long as the command.
std::vector<BreakId> BreakSearch::findCulprits(CommandId Command,
                                               const Observation &Red,
                                               ArrayRef<BreakId> Breaks) {
  constexpr double LeastSaving = 2;
  Selection Failed{Command};
  for (const auto &[Test, Run] : Red.Tests)
    if ((!Run.Returned || !Run.Failures.empty()) &&
        is_contained(Search.coverage().CommandsOf[Test], Command))
      Failed.Tests.push_back(Test);
  if (LeastSaving * Search.usualSeconds(Failed) >
          Search.usualSeconds({Command}) ||
      !Search.passesUnbroken(Failed))
    return {};
  const auto Passes = [&](ArrayRef<BreakId> Some) {
    return Search.run({Failed, TrialKind::Screening, Some}).Passes;
  };
  const std::vector<BreakId> Culprits =
      without(Breaks, cantFail(keepWhatWorks(Breaks, Passes)));
  for (const BreakId Break : Culprits)
    isRed(Failed, Break);
  return Culprits;
}

/// Runs \p Runs with all of \p Breaks, and divides them until it passes. Gives
/// those that are left for another run: a break may clash with another, or keep
/// it from being met.
std::vector<BreakId> BreakSearch::tryTogether(const Selection &Runs,
                                              std::vector<BreakId> Breaks) {
  erase_if(Breaks, [&](BreakId Break) { return isNoticed(Break); });
  if (Breaks.size() == 1)
    isRed(Runs, Breaks.front());
  if (Breaks.size() <= 1 || SignalGuard::isInterrupted())
    return {};
  const Observation Seen = Search.run(
      {Runs, Runs.isWhole() ? TrialKind::Broken : TrialKind::Screening,
       Breaks});
  // A test that needs the others is left to its whole command.
  if (Seen.MetBreaks.empty() || (!Seen.Passes && !Search.passesUnbroken(Runs)))
    return {};
  const ArrayRef<BreakId> Met = Seen.MetBreaks;
  if (Seen.Passes)
    return without(Breaks, Met);
  std::vector<BreakId> Apart = Runs.isWhole()
                                   ? findCulprits(Runs.Command, Seen, Met)
                                   : std::vector<BreakId>();
  if (Apart.empty() || Apart.size() == Met.size())
    Apart = Met.take_front((Met.size() + 1) / 2);
  std::vector<BreakId> Left = tryTogether(Runs, without(Breaks, Apart));
  append_range(Left, Apart);
  return Left;
}

void BreakSearch::tryOnSlowTests() {
  constexpr double LeastSaving = 4;
  auto Tests = to_vector(make_pointer_range(Postponed));
  // The whole command will run them anyway.
  erase_if(Tests, [&](const auto *Each) {
    return Each->second.size() == 1 ||
           LeastSaving * Search.usualSeconds(Each->first) >
               Search.usualSeconds({Each->first.Command});
  });
  sortBy(Tests,
         [&](const auto *Each) { return Search.usualSeconds(Each->first); });
  Search.forEach("trying the remaining breaks on " +
                     report::countOf(Tests.size(), "slow test"),
                 Tests.size(), [&](size_t I) {
                   auto &[Runs, Breaks] = *Tests[I];
                   sort(Breaks);
                   while (!Breaks.empty())
                     Breaks = tryTogether(Runs, Breaks);
                 });
}

/// A fixture may notice, or a test that meets what another has left behind.
/// Gives the commands that are to try the break together with others.
std::set<CommandId> BreakSearch::tryOnCommands(BreakId Break) {
  constexpr double QuickSeconds = 0.02;
  std::set<CommandId> Later;
  for (const CommandId Command : Search.coverage().Breaks[Break].commands())
    if (Search.usualSeconds({Command}) > QuickSeconds &&
        !hasRunWhole(Command, Break))
      Later.insert(Command);
    else if (isRed({Command}, Break))
      return {};
  // So may a later command, in the files that these leave.
  if (Search.ask(&Evidence::needsWholeSuite, Break) &&
      Search.passesUnbroken({*Search.Trials.WholeSuite}))
    return {*Search.Trials.WholeSuite};
  return Later;
}

/// Two breaks of one function may undo each other, so they go in two runs, as
/// far as the command's time allows.
std::vector<std::vector<BreakId>>
BreakSearch::divide(CommandId Command, ArrayRef<BreakId> Breaks) const {
  constexpr double MostSeconds = 60;
  constexpr double FewestRuns = 2;
  const size_t MostRuns =
      std::max(FewestRuns, MostSeconds / Search.usualSeconds({Command}));
  std::map<FunctionId, size_t> Taken;
  std::vector<std::vector<BreakId>> Batches;
  for (const BreakId Break : Breaks) {
    const size_t Index = Taken[All.Breaks[Break].Function]++ % MostRuns;
    (Index == Batches.size() ? Batches.emplace_back() : Batches[Index])
        .push_back(Break);
  }
  return Batches;
}

void BreakSearch::confirm(ArrayRef<BreakId> Breaks) {
  std::map<CommandId, std::vector<BreakId>> Unconfirmed;
  Search.forEach("running the whole test command with " +
                     report::countOf(Breaks.size(), "break") +
                     " that no test has noticed yet",
                 Breaks.size(), [&](size_t I) {
                   const std::set<CommandId> Later = tryOnCommands(Breaks[I]);
                   const std::lock_guard<std::mutex> Held(Lock);
                   for (const CommandId Command : Later)
                     Unconfirmed[Command].push_back(Breaks[I]);
                 });
  while (!Unconfirmed.empty()) {
    std::vector<std::pair<CommandId, std::vector<BreakId>>> Runs;
    size_t Count = 0;
    for (auto &[Command, Own] : std::exchange(Unconfirmed, {})) {
      sort(Own);
      Count += Own.size();
      for (std::vector<BreakId> &Batch : divide(Command, Own))
        Runs.emplace_back(Command, std::move(Batch));
    }
    Search.forEach("confirming " + Twine(Count) +
                       " of those breaks, several in each run",
                   Runs.size(), [&](size_t I) {
                     const std::vector<BreakId> Left =
                         tryTogether({Runs[I].first}, Runs[I].second);
                     const std::lock_guard<std::mutex> Held(Lock);
                     if (!Left.empty())
                       append_range(Unconfirmed[Runs[I].first], Left);
                   });
  }
}

void BreakSearch::run() {
  constexpr unsigned PairedRounds = 2;
  std::vector<BreakId> Breaks;
  copy_if(Search.In.Breaks.set_bits(), std::back_inserter(Breaks),
          [&](BreakId Break) {
            return Search.coverage().Breaks[Break].isReached();
          });
  const auto DropNoticed = [&] {
    erase_if(Breaks, [&](BreakId Break) { return isNoticed(Break); });
  };
  std::vector<BreakId> ToPair = Breaks;
  for (unsigned Round = 0; Round < PairedRounds; ++Round) {
    pairWithTests(ToPair);
    // Any other would only crash again.
    erase_if(ToPair, [&](BreakId Break) {
      return Search.ask([&](const Evidence &E) {
        return none_of(E.Paired.testsOf(Break), [&](TestId Test) {
          return E.Paired.survives(Test, Break);
        });
      });
    });
  }
  DropNoticed();
  Search.forEach("trying " + report::countOf(Breaks.size(), "break"),
                 Breaks.size(), [&](size_t I) { tryOnQuickTests(Breaks[I]); });
  tryOnSlowTests();
  DropNoticed();
  confirm(Breaks);
}

void tryBreaks(Investigation &Search) { BreakSearch(Search).run(); }

} // namespace vacuity::prove
