// The command `vacuity prove`, and its part in `vacuity merge`.

#ifndef VACUITY_TOOLS_VACUITY_PROVE_H
#define VACUITY_TOOLS_VACUITY_PROVE_H

#include "lib/report/Report.h"

#include "llvm/Support/Error.h"

namespace vacuity::gate {

/// Gives the exit status.
int runProve(llvm::ArrayRef<const char *> Words);

/// If the shards at \p Paths are those of `vacuity prove`, adds their proofs to
/// \p Merged.
llvm::Error mergeProofs(llvm::ArrayRef<std::string> Paths,
                        report::Report &Merged);

} // namespace vacuity::gate

#endif
