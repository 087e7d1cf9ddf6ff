// What a trial usually costs, and how long it may take before it counts as a
// hang.

#ifndef VACUITY_LIB_PROVE_EXEC_TIMELIMITS_H
#define VACUITY_LIB_PROVE_EXEC_TIMELIMITS_H

#include "lib/prove/evidence/Log.h"

namespace vacuity::prove {

struct TimeLimits {
  double Seconds = 0;
  /// These count from when a process meets the break. The rounds are for each
  /// test.
  double CpuSeconds = 0;
  unsigned Rounds = 0;
};

/// It follows from the recording of one command, which must outlive it.
class CommandCost {
public:
  CommandCost(const Observation &Recording, const Sites &All);

  /// What \p Runs takes with nothing broken.
  double usualSeconds(const Selection &Runs) const;
  /// What any selection takes, and what \p Test adds to that.
  double fixedSeconds() const { return FixedSeconds; }
  double addedSeconds(TestId Test) const;
  uint64_t peakBytes() const { return Recording.End.PeakBytes; }
  /// \p RunnersSeconds is the time after which the runner fails the command, or
  /// zero.
  TimeLimits limits(const Selection &Runs, double RunnersSeconds) const;

private:
  const Observation &Recording;
  const Sites &All;
  /// Whether the runner can be told which tests to run, so that it spares the
  /// fixtures of the others too.
  bool HasFilter;
  double FixedSeconds = 0;
  double AllSeconds = 0;
  /// The most that a part takes which cannot be left out, and that any takes.
  unsigned FixedRounds = 0;
  unsigned MostRounds = 0;
};

} // namespace vacuity::prove

#endif
