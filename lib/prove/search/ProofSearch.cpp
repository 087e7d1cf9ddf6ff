// Seeks for each test a break that fails one of its own assertions.

#include "lib/prove/sandbox/SignalGuard.h"
#include "lib/prove/search/Investigation.h"
#include "lib/report/Report.h"
#include "lib/support/Sorting.h"

using namespace llvm;

namespace vacuity::prove {

namespace {

class ProofSearch {
public:
  ProofSearch(Investigation &Search, TestId Test)
      : Search(Search), Test(Test) {}

  /// Tries every break that the test or its fixture reaches, if need be.
  void seek(CommandId Command);
  /// Only follows up a failure that has been seen.
  void confirmFirst();
  /// The break that `seek` would try next, if a paired trial can do that.
  std::optional<TestWithBreak> nextPair();

private:
  bool hasProofAsGoodAs(BreakId Break);
  Relevance relevance(BreakId Break) const {
    return relevanceOf(Break, Test, Search.All, Search.In);
  }
  std::vector<BreakId> inOrder(std::vector<BreakId> Breaks);
  BrokenRuns failures() { return Search.ask(&Evidence::failuresOf, Test); }
  void tryInOrder(CommandId Command, std::vector<BreakId> Breaks);
  void tryBreak(CommandId Command, BreakId Break);
  bool confirm(const Selection &Runs, BreakId Break);

  Investigation &Search;
  TestId Test;
  /// Whether one of its own breaks has turned it red in any way.
  bool HasTurnedRed = false;
};

} // namespace

/// \p Runs has failed the test once. It has to pass without the break, and to
/// fail again with it; twice over, where that costs little.
bool ProofSearch::confirm(const Selection &Runs, BreakId Break) {
  constexpr double CheapSeconds = 0.05;
  const unsigned Wanted = Search.usualSeconds(Runs) < CheapSeconds ? 3 : 2;
  const auto Repeats = [&] {
    return Search.ask([&](const Evidence &E) {
      return E.attempts(Runs, Break).alwaysFails(Test);
    });
  };
  const auto IsEnough = [&] {
    return Search.ask([&](const Evidence &E) {
      return E.proves(Runs, Break, Test) &&
             E.attempts(Runs, Break).Reds >= Wanted;
    });
  };
  for (unsigned Round = 0; Round < 2 && Repeats() && !IsEnough() &&
                           Search.passesUnbroken(Runs, /*Again=*/true);
       ++Round)
    Search.run({Runs, TrialKind::Broken, {Break}});
  if (!Repeats())
    Search.examine(Runs);
  return IsEnough();
}

void ProofSearch::tryBreak(CommandId Command, BreakId Break) {
  constexpr double QuickSeconds = 2;
  for (const auto &[Runs, By] : failures())
    if (By == Break && confirm(Runs, Break))
      return;
  // A test may need the others, to pass or to find its way to the break.
  const Selection Alone = Search.select(Command, {Test});
  for (const Selection &Runs :
       {Alone, Selection{Command, Alone.Tests, !Alone.isWhole()}}) {
    const auto Its = [&] { return Search.attempts(Runs, Break); };
    if (Search.ask([&](const Evidence &E) {
          return E.survives(Test, Break) ||
                 E.attempts({Command}, Break).Greens != 0;
        }))
      return;
    if (Search.baseline(Runs).Reds != 0)
      continue;
    if (Its().Count == 0)
      Search.run({Runs, TrialKind::Broken, {Break}});
    if (Its().Failed.count(Test) != 0)
      confirm(Runs, Break);
    // One crash that repeats is enough to know of.
    else if (!HasTurnedRed || relevance(Break) == Relevance::ChangedCode)
      HasTurnedRed |= Search.isRed(Runs, Break);
    // What only the fixtures of other tests reach is not this one's to notice.
    if (Its().Greens != 0
            ? Search.recording(Command).End.Seconds > QuickSeconds ||
                  !binary_search(
                      Search.recording(Command).Tests.at(Test).ReachedBreaks,
                      Break)
            : Search.passesUnbroken(Runs))
      return;
  }
}

/// What few other tests reach is most likely what this one is about. A dropped
/// store may leave memory uninitialised, which makes a proof hard to repeat.
std::vector<BreakId> ProofSearch::inOrder(std::vector<BreakId> Breaks) {
  std::vector<
      std::tuple<Relevance, bool, bool, BreakOutcome, bool, size_t, BreakId>>
      Keys;
  Search.ask([&](const Evidence &E) {
    std::set<BreakId> Failing;
    for (const auto &Each : E.failuresOf(Test))
      Failing.insert(Each.second);
    for (const BreakId Break : Breaks) {
      // A break that has crashed or hung one test tends to do so to others.
      BreakOutcome Worst = BreakOutcome::Noticed;
      for (const Attempts &Its : make_second_range(E.attemptsOf(Break)))
        Worst = std::max(Worst, Its.Reds != 0 ? Its.HowRed : Worst);
      Keys.emplace_back(relevance(Break), Search.All.Breaks[Break].IsStore,
                        Failing.count(Break) == 0, Worst,
                        !is_contained({BreakKind::Body, BreakKind::Result},
                                      Search.All.Breaks[Break].Kind),
                        E.Covers.Breaks[Break].Tests.size(), Break);
    }
  });
  sort(Keys);
  transform(Keys, Breaks.begin(),
            [](const auto &Key) { return std::get<BreakId>(Key); });
  return Breaks;
}

bool ProofSearch::hasProofAsGoodAs(BreakId Break) {
  const std::optional<Proof> Best = Search.ask(bestProof, Search.In, Test);
  return Best && relevance(Best->Break) <= relevance(Break);
}

std::optional<TestWithBreak> ProofSearch::nextPair() {
  const CommandId Command = Search.coverage().CommandsOf[Test].front();
  std::vector<BreakId> Untried =
      Search.recording(Command).Tests.at(Test).ReachedBreaks;
  Search.ask([&](const Evidence &E) {
    erase_if(Untried, [&](BreakId Break) {
      return !canPair(Search, {{Command, Test}, Break}) ||
             is_contained(E.Paired.breaksOf(Test), Break) ||
             E.survives(Test, Break);
    });
  });
  if (Untried.empty())
    return std::nullopt;
  const BreakId Next = inOrder(Untried).front();
  return hasProofAsGoodAs(Next)
             ? std::nullopt
             : std::optional(TestWithBreak{{Command, Test}, Next});
}

void ProofSearch::tryInOrder(CommandId Command, std::vector<BreakId> Breaks) {
  for (const BreakId Break : inOrder(std::move(Breaks))) {
    if (SignalGuard::isInterrupted() || hasProofAsGoodAs(Break) ||
        Search.ask([&](const Evidence &E) {
          return E.FlakyTests.count(Test) != 0 ||
                 E.ignoresFailure(Command, Test);
        }))
      return;
    tryBreak(Command, Break);
  }
}

void ProofSearch::seek(CommandId Command) {
  const Observation &Recording = Search.recording(Command);
  const std::vector<BreakId> &Own = Recording.Tests.at(Test).ReachedBreaks;
  tryInOrder(Command, Own);
  // The test may check what its fixture has made.
  std::vector<BreakId> Breaks;
  std::set_difference(Recording.Outside.ReachedBreaks.begin(),
                      Recording.Outside.ReachedBreaks.end(), Own.begin(),
                      Own.end(), std::back_inserter(Breaks));
  if (Breaks.empty() ||
      hasProofAsGoodAs(*min_element(Breaks, [&](BreakId A, BreakId B) {
        return relevance(A) < relevance(B);
      })))
    return;
  // With a filter, the fixtures of the other tests do not run.
  if (const Selection Alone = Search.select(Command, {Test});
      !Search.All.Tests[Test].Filter.empty() && !Alone.isWhole() &&
      Search.passesUnbroken(Alone))
    if (const Observation Seen = Search.run({Alone, TrialKind::Recording});
        Seen.Passes)
      erase_if(Breaks, [&](BreakId Break) {
        return !binary_search(Seen.Outside.ReachedBreaks, Break);
      });
  tryInOrder(Command, Breaks);
}

void ProofSearch::confirmFirst() {
  auto Seen = failures();
  sortBy(Seen, [&](const auto &Each) {
    return std::pair(relevance(Each.second), Each.second);
  });
  for (const auto &[Runs, Break] : Seen)
    if (confirm(Runs, Break))
      return;
}

void seekProofs(Investigation &Search) {
  const Scope &In = Search.In;
  std::vector<TestId> Tests;
  for (TestId Test = 0; Test < Search.All.Tests.size(); ++Test)
    if (In.OwnTests[Test]
            ? !Search.coverage().CommandsOf[Test].empty()
            : !In.HasBase && !In.Tests[Test] &&
                  !Search.ask(&Evidence::failuresOf, Test).empty())
      Tests.push_back(Test);
  constexpr unsigned PairedRounds = 4;
  std::vector<TestId> Unproved = Tests;
  for (unsigned Round = 0; Round < PairedRounds; ++Round) {
    std::vector<TestWithBreak> Pairs;
    for (const TestId Test : std::exchange(Unproved, {}))
      if (const auto Pair = In.OwnTests[Test]
                                ? ProofSearch(Search, Test).nextPair()
                                : std::nullopt) {
        Pairs.push_back(*Pair);
        Unproved.push_back(Test);
      }
    tryPairs(Search, Pairs);
  }
  Search.forEach("seeking a proof for " + report::countOf(Tests.size(), "test"),
                 Tests.size(), [&](size_t I) {
                   ProofSearch Seeker(Search, Tests[I]);
                   if (!In.OwnTests[Tests[I]])
                     return Seeker.confirmFirst();
                   for (const CommandId Command :
                        Search.coverage().CommandsOf[Tests[I]])
                     Seeker.seek(Command);
                 });
}

} // namespace vacuity::prove
