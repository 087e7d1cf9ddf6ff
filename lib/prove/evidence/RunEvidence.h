// All that the verdicts of a run and their words follow from. Shards are merged
// by joining theirs, which needs no checkout.

#ifndef VACUITY_LIB_PROVE_EVIDENCE_RUNEVIDENCE_H
#define VACUITY_LIB_PROVE_EVIDENCE_RUNEVIDENCE_H

#include "lib/catalog/Reason.h"
#include "lib/prove/evidence/Log.h"
#include "lib/prove/evidence/Scope.h"

#include "llvm/Support/Error.h"

namespace vacuity::prove {

/// A file that has sites, and what its configuration says.
struct FileFacts {
  RawBytes Text;
  bool OnlyDefects = false;
  ReasonRule Reasons;
  /// The names of the findings that are on, and of those that are errors.
  std::vector<std::string> Enabled;
  std::vector<std::string> Errors;
  std::vector<std::string> FailOn;
};

/// What a command needs to try a finding again. Its words are quoted for a
/// shell, and each begins with a space.
struct RetryOptions {
  /// From the working directory to the project's root.
  std::string ToRoot;
  std::string Build;
  std::string Base;
  /// These end the command.
  std::string Flags;
  /// Whether a break's file may count only when it is named.
  bool NamesFiles = false;
};

struct RunEvidence {
  /// Adds the trials of another shard of the same run.
  llvm::Error join(RunEvidence Other);

  Sites All;
  Scope In;
  /// It has no commands if nothing was run.
  Log Trials;
  std::map<std::string, FileFacts> Files;
  RetryOptions Retry;
  /// Names the log of a build that refused probes.
  std::string Refusal;
};

inline auto fields(FileFacts &F) {
  return std::tie(F.Text, F.OnlyDefects, F.Reasons, F.Enabled, F.Errors,
                  F.FailOn);
}
inline auto fields(RetryOptions &R) {
  return std::tie(R.ToRoot, R.Build, R.Base, R.Flags, R.NamesFiles);
}
inline auto fields(RunEvidence &E) {
  return std::tie(E.All, E.In, E.Trials, E.Files, E.Retry, E.Refusal);
}

} // namespace vacuity::prove

#endif
