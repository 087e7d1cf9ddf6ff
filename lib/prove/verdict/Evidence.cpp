#include "lib/prove/verdict/Evidence.h"

using namespace llvm;

namespace vacuity::prove {

template <class Map>
static const typename Map::mapped_type &
foundIn(const Map &Items, const typename Map::key_type &Key) {
  static const typename Map::mapped_type Nothing;
  const auto Found = Items.find(Key);
  return Found == Items.end() ? Nothing : Found->second;
}

bool Attempts::alwaysFails(TestId Test) const {
  return Reds != 0 && Greens == 0 && foundIn(Failed, Test).At.size() == Reds;
}

Evidence::Evidence(const Sites &All, const Log &Trials)
    : All(All), Trials(Trials), Covers(All, Trials), Paired(All, Trials),
      FailedIn(All.Tests.size()) {
  for (const auto &[Id, Command] : enumerate(Trials.Commands))
    if (Command.Recording.Passes)
      Baselines[{CommandId(Id)}].Greens.push_back(0);
  for (const LogEntry &Entry : Trials.Entries)
    add(Entry);
}

void Evidence::add(const LogEntry &Entry) {
  const auto &[What, Seen] = Entry;
  ++Entries;
  if (What.Kind == TrialKind::ForcedFailure)
    addForcedFailure(What.Runs, Seen);
  else if (What.Kind == TrialKind::Paired)
    Paired.add(Entry);
  else if (What.Kind == TrialKind::Undone)
    addBroken(What.Runs, UndoneChange, Seen);
  else if (What.Breaks.empty())
    addUnbroken(What.Runs.unbroken(), Seen);
  else if (What.Breaks.size() == 1)
    addBroken(What.Runs, What.Breaks.front(), Seen);
  // Of several breaks at once, only a green says anything about each.
  else if (Seen.Passes)
    for (const BreakId Break : Seen.MetBreaks)
      addBroken(What.Runs, Break, Seen);
}

std::optional<AssertionPlace>
Evidence::failureOf(CommandId Command, TestId Test, const TestRun &Run) const {
  if (!is_contained(Covers.CommandsOf[Test], Command))
    return std::nullopt;
  return ownFailure(All, Test, Run,
                    Trials.Commands[Command].Recording.Tests.at(Test));
}

void Evidence::addUnbroken(const Selection &Runs, const Observation &Seen) {
  Baseline &Its = Baselines[Runs];
  if (Seen.Passes) {
    Its.Greens.push_back(Entries);
  } else if (Seen.WasQuiet) {
    ++Its.Reds;
    for (const auto &[Test, Run] : Seen.Tests)
      if (failureOf(Runs.Command, Test, Run) ||
          (!Run.Returned &&
           foundIn(Trials.Commands[Runs.Command].Recording.Tests, Test)
               .Returned))
        Its.Failed.insert(Test);
    if (Runs.Tests.size() == 1)
      Its.Failed.insert(Runs.Tests.front());
  }
  if (Its.Greens.empty() || Its.Reds == 0)
    return;
  FlakyTests.insert(Its.Failed.begin(), Its.Failed.end());
  if (Its.Failed.empty())
    FlakyCommands.insert(Runs.Command);
}

void Evidence::addBroken(const Selection &Runs, BreakId Break,
                         const Observation &Seen) {
  const bool IsUndone = Break == UndoneChange;
  const bool WasMet = IsUndone || !Seen.MetBreaks.empty();
  Attempts &Its = Tried[Break][Runs];
  ++Its.Count;
  Its.MetBreak |= WasMet;
  Its.Greens += Seen.Passes;
  Its.Reds += !Seen.Passes && WasMet;

  bool HasOwnFailure = false;
  bool HasDied = Seen.End.How != Ending::Exited;
  for (const auto &[Test, Run] : Seen.Tests) {
    if (!WasMet || !Runs.includes(Test))
      continue;
    const bool Met = IsUndone || Run.MetBreak || Seen.Outside.MetBreak;
    const std::optional<AssertionPlace> Failure =
        failureOf(Runs.Command, Test, Run);
    HasOwnFailure |= Failure.has_value();
    HasDied |=
        !Run.Returned &&
        foundIn(Trials.Commands[Runs.Command].Recording.Tests, Test).Returned;
    if (Failure && Seen.Passes && !Seen.WasSkipped)
      SeemsUnheard.emplace(Runs.Command, All.Tests[Test].File);
    if (Seen.Passes && !Seen.WasSkipped && Failure && Failure->IsCertain) {
      Unheard.emplace(Runs.Command, All.Tests[Test].File);
    } else if (Seen.Passes && Met) {
      Its.Survivors.insert(Test);
    } else if (!Seen.Passes && Met && Failure) {
      const auto [Known, IsNew] =
          Its.Failed.try_emplace(Test, Attempts::Failures{*Failure, {}});
      Known->second.At.push_back(Entries);
      if (IsNew)
        FailedIn[Test].emplace_back(Runs, Break);
    }
  }
  if (!Seen.Passes && HasOwnFailure && Seen.End.How == Ending::Exited)
    Hearing.insert(Runs.Command);
  if (!Seen.Passes)
    Its.HowRed =
        std::min(Its.HowRed, HasOwnFailure       ? BreakOutcome::Noticed
                             : Seen.End.isHang() ? BreakOutcome::TimedOut
                             : HasDied           ? BreakOutcome::Crashed
                                                 : BreakOutcome::Noticed);
}

void Evidence::addForcedFailure(const Selection &Runs,
                                const Observation &Seen) {
  const TestId Test = Runs.Tests.front();
  const auto Run = Seen.Tests.find(Test);
  HasHeardForcedFailure |= !Seen.Passes || Run == Seen.Tests.end();
  if (Run == Seen.Tests.end())
    return;
  if (Seen.Passes)
    SeemsUnheard.insert(
        *Unheard.emplace(Runs.Command, All.Tests[Test].File).first);
  if (Trials.IsBuilt[All.probeOfControl(Test)] && Run->second.Failures.empty())
    UnobservedFiles.insert(All.Tests[Test].File);
}

const Baseline &Evidence::baseline(const Selection &Runs) const {
  return foundIn(Baselines, Runs.unbroken());
}

const std::map<Selection, Attempts> &Evidence::attemptsOf(BreakId Break) const {
  return foundIn(Tried, Break);
}

const Attempts &Evidence::attempts(const Selection &Runs, BreakId Break) const {
  return foundIn(attemptsOf(Break), Runs);
}

bool Evidence::isRed(const Selection &Runs, BreakId Break) const {
  const Attempts &Its = attempts(Runs, Break);
  // A test may fail by itself, and pass after the tests before it.
  return Its.Reds >= 2 && Its.Greens == 0 &&
         attempts({Runs.Command}, Break).Greens == 0 &&
         baseline(Runs).isSound() && none_of(FlakyTests, [&](TestId Test) {
           return Runs.includes(Test) &&
                  is_contained(Covers.CommandsOf[Test], Runs.Command);
         });
}

bool Evidence::proves(const Selection &Runs, BreakId Break, TestId Test) const {
  const Attempts &Its = attempts(Runs, Break);
  if (!isRed(Runs, Break) || !Its.alwaysFails(Test))
    return false;
  // A test may fail for a while by chance. An undone change is not put back.
  const std::vector<size_t> &Failures = Its.Failed.at(Test).At;
  const std::vector<size_t> &Greens = baseline(Runs).Greens;
  const auto Next = upper_bound(Greens, Failures.front());
  return Break == UndoneChange
             ? Failures.size() > 2
             : Next != Greens.end() && *Next < Failures.back();
}

std::optional<AssertionPlace> Evidence::pairedFailure(TestId Test,
                                                      BreakId Break) const {
  const bool IsRefuted =
      FlakyTests.count(Test) != 0 ||
      any_of(Covers.CommandsOf[Test], [&](CommandId Command) {
        return ignoresFailure(Command, Test) ||
               attempts({Command}, Break).Greens != 0;
      });
  return IsRefuted ? std::nullopt : Paired.failure(Test, Break);
}

std::set<TestId> Evidence::testsNoticing(BreakId Break) const {
  std::set<TestId> Tests;
  for (const TestId Test : Paired.testsOf(Break))
    if (pairedFailure(Test, Break))
      Tests.insert(Test);
  for (const auto &[Runs, Its] : attemptsOf(Break))
    if (isRed(Runs, Break))
      for (const TestId Test : make_first_range(Its.Failed))
        if (Its.alwaysFails(Test))
          Tests.insert(Test);
  return Tests;
}

std::vector<Proof> Evidence::proofsOf(TestId Test) const {
  std::vector<Proof> Proofs;
  for (const BreakId Break : Paired.breaksOf(Test))
    if (const std::optional<AssertionPlace> Failure =
            pairedFailure(Test, Break))
      Proofs.push_back({Break, *Failure});
  for (const auto &[Runs, Break] : FailedIn[Test])
    if (proves(Runs, Break, Test))
      Proofs.push_back(
          {Break, attempts(Runs, Break).Failed.at(Test).Assertion});
  return Proofs;
}

bool Evidence::failedOnlySometimes(TestId Test) const {
  return any_of(FailedIn[Test], [&](const auto &Each) {
    const auto &[Runs, Break] = Each;
    return baseline(Runs).isSound() && !attempts(Runs, Break).alwaysFails(Test);
  });
}

bool Evidence::survives(TestId Test, BreakId Break) const {
  return Paired.survives(Test, Break) ||
         any_of(make_second_range(attemptsOf(Break)), [&](const Attempts &Its) {
           return Its.Reds == 0 && Its.Survivors.count(Test) != 0;
         });
}

bool Evidence::turnsRed(TestId Test, BreakId Break) const {
  return pairedFailure(Test, Break) ||
         any_of(attemptsOf(Break), [&](const auto &Each) {
           const auto &[Runs, Its] = Each;
           const size_t Tests =
               Runs.isWhole()
                   ? Trials.Commands[Runs.Command].Recording.Tests.size()
                   : Runs.Tests.size();
           return Runs.includes(Test) &&
                  is_contained(Covers.CommandsOf[Test], Runs.Command) &&
                  (Tests == 1 || Its.alwaysFails(Test)) && isRed(Runs, Break);
         });
}

bool Evidence::needsWholeSuite(BreakId Break) const {
  return Trials.WholeSuite && baseline({*Trials.WholeSuite}).Reds == 0 &&
         any_of(Covers.Breaks[Break].commands(), [&](CommandId Command) {
           return Trials.Commands[Command].LeavesFiles;
         });
}

/// Whether all of the suite that the break can affect has run with it, and
/// passed.
bool Evidence::staysGreen(BreakId Break) const {
  const auto IsGreen = [&](CommandId Command) {
    return attempts({Command}, Break).Greens != 0;
  };
  return needsWholeSuite(Break)
             ? IsGreen(*Trials.WholeSuite)
             : all_of(Covers.Breaks[Break].commands(), IsGreen);
}

BreakOutcome Evidence::outcomeOf(BreakId Break) const {
  const Reach &By = Covers.Breaks[Break];
  if (!Trials.IsBuilt[All.probeOfBreak(Break)])
    return BreakOutcome::NotBuilt;
  if (!By.isReached())
    return BreakOutcome::Unreached;
  if (any_of(Paired.testsOf(Break),
             [&](TestId Test) { return pairedFailure(Test, Break); }))
    return BreakOutcome::Noticed;
  BreakOutcome Outcome = BreakOutcome::Unclear;
  bool WasMet = false;
  bool IsDoubtful = false;
  for (const auto &[Runs, Its] : attemptsOf(Break)) {
    if (isRed(Runs, Break))
      Outcome = std::min(Outcome, Its.HowRed);
    WasMet |= Its.MetBreak;
    IsDoubtful |=
        Its.isMixed() ||
        (All.Breaks[Break].IsStore &&
         Trials.Commands[Runs.Command].Recording.IsUnderMemoryChecker);
  }
  IsDoubtful |= any_of(By.Tests, [&](const TestInCommand &Each) {
    return ignoresFailure(Each.Command, Each.Test) ||
           FlakyTests.count(Each.Test) != 0;
  });
  return !isNoticed(Outcome) && WasMet && !IsDoubtful && staysGreen(Break)
             ? BreakOutcome::Unnoticed
             : Outcome;
}

} // namespace vacuity::prove
