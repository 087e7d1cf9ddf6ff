// Runs trials, logs them, and repeats what has to repeat before it counts.

#ifndef VACUITY_LIB_PROVE_SEARCH_INVESTIGATION_H
#define VACUITY_LIB_PROVE_SEARCH_INVESTIGATION_H

#include "lib/prove/exec/ProcessExecutor.h"
#include "lib/prove/verdict/Verdicts.h"

#include "llvm/ADT/Twine.h"

#include <mutex>

namespace vacuity::prove {

/// Several threads may use it.
class Investigation {
public:
  /// \p Trials has the recordings, and \p Runner has its limits from them.
  Investigation(const Sites &All, const Scope &In, Log &Trials,
                ProcessExecutor &Runner, unsigned Jobs)
      : All(All), In(In), Trials(Trials), Known(All, Trials), Runner(Runner),
        Jobs(Jobs) {}

  /// Gives a copy of what \p Question makes of the evidence so far.
  template <class F, class... Args> auto ask(F Question, const Args &...With) {
    const std::lock_guard<std::mutex> Held(Lock);
    return std::invoke(Question, std::as_const(Known), With...);
  }
  Baseline baseline(const Selection &Runs) {
    return ask(&Evidence::baseline, Runs);
  }
  Attempts attempts(const Selection &Runs, BreakId Break) {
    return ask(&Evidence::attempts, Runs, Break);
  }
  const Coverage &coverage() const { return Known.Covers; }
  const Observation &recording(CommandId Command) const {
    return Trials.Commands[Command].Recording;
  }
  const CommandCost &cost(CommandId Id) const { return Runner.cost(Id); }
  double usualSeconds(const Selection &Runs) const {
    return cost(Runs.Command).usualSeconds(Runs);
  }
  /// The whole command, if \p Tests are all that it has.
  Selection select(CommandId Command, std::vector<TestId> Tests) const;

  void add(LogEntry Entry);
  Observation run(const Trial &What);
  /// Runs it with nothing broken, if that has not been done, or \p Again.
  bool passesUnbroken(const Selection &Runs, bool Again = false);
  /// Runs it with the break, as often as it takes to know.
  bool isRed(const Selection &Runs, BreakId Break);
  /// Runs it with nothing broken and nothing beside it, to see if it is flaky.
  void examine(const Selection &Runs);

  /// Does \p Job for each number below \p Count, on all the cores.
  void forEach(const llvm::Twine &Step, size_t Count,
               llvm::function_ref<void(size_t)> Job) const;

  const Sites &All;
  const Scope &In;
  Log &Trials;

private:
  std::mutex Lock;
  Evidence Known;
  std::set<Selection> Examined;
  /// Another thread must not take a selection for sound while it is examined.
  std::mutex Examining;
  ProcessExecutor &Runner;
  unsigned Jobs;
};

struct TestWithBreak {
  TestInCommand Where;
  BreakId Break = 0;
};
/// Whether it pays, and is sound, to try this in a paired trial.
bool canPair(const Investigation &Search, const TestWithBreak &Pair);
/// Tries many in each run. It may leave any undecided.
void tryPairs(Investigation &Search, llvm::ArrayRef<TestWithBreak> Pairs);

/// Makes tests fail on purpose, to see that their commands turn red.
void forceFailures(Investigation &Search);
/// Tries each break of the scope on the tests that reach it.
void tryBreaks(Investigation &Search);
/// Seeks for each test a break that fails one of its own assertions.
void seekProofs(Investigation &Search);
/// What runs each test of the change by itself, and passes.
std::vector<Selection> selectChangedTests(Investigation &Search);
/// Runs those again, once the project is built without the change.
void tryWithoutChange(Investigation &Search, llvm::ArrayRef<Selection> Changed);

} // namespace vacuity::prove

#endif
