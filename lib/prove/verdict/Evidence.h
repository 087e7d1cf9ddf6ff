// Sums up the log, and says what it shows of one break or one test.

#ifndef VACUITY_LIB_PROVE_VERDICT_EVIDENCE_H
#define VACUITY_LIB_PROVE_VERDICT_EVIDENCE_H

#include "lib/prove/verdict/Coverage.h"
#include "lib/prove/verdict/PairedTrials.h"

namespace vacuity::prove {

/// It stands for a break where the change is undone.
inline constexpr BreakId UndoneChange = ~0U;

/// Of several reds, the earliest here counts.
enum class BreakOutcome : uint8_t {
  Noticed,
  Crashed,
  TimedOut,
  Unnoticed,
  Unreached,
  NotBuilt,
  Unclear
};
inline constexpr std::array<llvm::StringLiteral, 7> BreakOutcomeNames{
    "noticed",   "crashed",   "timed-out", "unnoticed",
    "unreached", "not-built", "unclear"};
inline bool isNoticed(BreakOutcome Outcome) {
  return Outcome < BreakOutcome::Unnoticed;
}

/// The trials of one selection with nothing broken.
struct Baseline {
  /// Their places in the log.
  std::vector<size_t> Greens;
  /// Only those that nothing can have disturbed.
  unsigned Reds = 0;
  std::set<TestId> Failed;

  bool isSound() const { return !Greens.empty() && Reds == 0; }
};

/// The trials of one selection with one break.
struct Attempts {
  struct Failures {
    AssertionPlace Assertion;
    /// Their places in the log.
    std::vector<size_t> At;
  };

  unsigned Count = 0;
  /// A red counts only if the break was met.
  unsigned Reds = 0;
  unsigned Greens = 0;
  bool MetBreak = false;
  BreakOutcome HowRed = BreakOutcome::TimedOut;
  /// The tests whose own assertions failed in the reds.
  std::map<TestId, Failures> Failed;
  /// The tests that met the break in the greens.
  std::set<TestId> Survivors;

  bool isMixed() const { return Reds != 0 && Greens != 0; }
  /// Whether \p Test failed in each of them.
  bool alwaysFails(TestId Test) const;
};

using BrokenRuns = std::vector<std::pair<Selection, BreakId>>;

struct Proof {
  BreakId Break = 0;
  AssertionPlace Assertion;
};

/// It has no clock, no lock and no process.
class Evidence {
public:
  Evidence(const Sites &All, const Log &Trials);
  /// Takes in one more entry of the log.
  void add(const LogEntry &Entry);

  const Baseline &baseline(const Selection &Runs) const;
  const Attempts &attempts(const Selection &Runs, BreakId Break) const;
  const std::map<Selection, Attempts> &attemptsOf(BreakId Break) const;
  /// Whether the break turns \p Runs red again and again, and nothing else
  /// does.
  bool isRed(const Selection &Runs, BreakId Break) const;
  /// Whether it does so by an assertion of \p Test, which has passed in
  /// between.
  bool proves(const Selection &Runs, BreakId Break, TestId Test) const;

  /// The tests whose own assertions it is shown to fail.
  std::set<TestId> testsNoticing(BreakId Break) const;
  BreakOutcome outcomeOf(BreakId Break) const;
  /// Whether a later command may notice it, in the files that an earlier
  /// leaves.
  bool needsWholeSuite(BreakId Break) const;

  /// Where an assertion of \p Test has failed at least once.
  const BrokenRuns &failuresOf(TestId Test) const { return FailedIn[Test]; }
  std::vector<Proof> proofsOf(TestId Test) const;
  /// Whether \p Test is known to stay green, or by itself to turn red in any
  /// way.
  bool survives(TestId Test, BreakId Break) const;
  bool turnsRed(TestId Test, BreakId Break) const;
  /// Whether it has met a break, failed, and passed when that was run again.
  bool failedOnlySometimes(TestId Test) const;
  /// Whether \p Command stays green when a test of that test's file fails.
  bool ignoresFailure(CommandId Command, TestId Test) const {
    return (Hearing.count(Command) != 0 ? Unheard : SeemsUnheard)
               .count({Command, All.Tests[Test].File}) != 0;
  }

  const Sites &All;
  const Log &Trials;
  const Coverage Covers;
  PairedTrials Paired;
  /// What passes and fails with nothing broken. A command is listed only if
  /// none of its tests is.
  std::set<TestId> FlakyTests;
  std::set<CommandId> FlakyCommands;
  /// The files in which a forced failure was not observed.
  std::set<llvm::StringRef> UnobservedFiles;
  bool HasHeardForcedFailure = false;

private:
  std::optional<AssertionPlace> failureOf(CommandId Command, TestId Test,
                                          const TestRun &Run) const;
  void addUnbroken(const Selection &Runs, const Observation &Seen);
  void addBroken(const Selection &Runs, BreakId Break, const Observation &Seen);
  void addForcedFailure(const Selection &Runs, const Observation &Seen);
  bool staysGreen(BreakId Break) const;
  std::optional<AssertionPlace> pairedFailure(TestId Test, BreakId Break) const;

  size_t Entries = 0;
  std::map<Selection, Baseline> Baselines;
  std::map<BreakId, std::map<Selection, Attempts>> Tried;
  std::vector<BrokenRuns> FailedIn;
  std::set<std::pair<CommandId, llvm::StringRef>> Unheard;
  /// Those, and where a home-made assertion failed in a green run. As one can
  /// be mistaken, this counts only for a command that no assertion has turned
  /// red.
  std::set<std::pair<CommandId, llvm::StringRef>> SeemsUnheard;
  std::set<CommandId> Hearing;
};

} // namespace vacuity::prove

#endif
