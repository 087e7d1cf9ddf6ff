// Runs one trial in the sandbox, and gives what was observed.

#ifndef VACUITY_LIB_PROVE_EXEC_PROCESSEXECUTOR_H
#define VACUITY_LIB_PROVE_EXEC_PROCESSEXECUTOR_H

#include "lib/prove/build/ProjectBuild.h"
#include "lib/prove/exec/RunFile.h"

#include <atomic>
#include <shared_mutex>

namespace vacuity::prove {

class ProcessExecutor {
public:
  ProcessExecutor(ProjectBuild &Work, const Sites &All,
                  const BuiltProbes &Built,
                  const std::vector<TestCommand> &Commands);

  /// Call it before any trial but a recording. \p Trials has each command's.
  void setLimits(const Log &Trials);
  const CommandCost &cost(CommandId Command) const { return Costs[Command]; }
  /// The output is kept in \p LogFile. Several threads may call it.
  Observation run(const Trial &What, const std::string &LogFile = "");
  /// From now on, trials run one at a time.
  void serialise() { IsSerial = true; }

  /// An error if a trial could not be started, or if there was a signal.
  llvm::Error check();

private:
  Invocation invocationFor(const Trial &What, const std::string &File) const;
  std::string describe(const Trial &What) const;

  ProjectBuild &Work;
  const Sites &All;
  const std::vector<TestCommand> &Commands;
  std::vector<CommandCost> Costs;
  const RunFile Orders;
  uint64_t FileBytes;

  std::atomic<bool> IsSerial{false};
  /// A trial that must run alone holds the first while it waits for the second,
  /// so that no other starts.
  std::mutex Turn;
  std::shared_mutex Running;

  /// It guards all that follows.
  std::mutex Lock;
  std::vector<std::string> FreeSlots;
  unsigned Slots = 0;
  std::string Trouble;
};

} // namespace vacuity::prove

#endif
