// Inserts probes into the project's sources, and builds all that compile.

#ifndef VACUITY_LIB_PROVE_INSTRUMENT_PROBES_H
#define VACUITY_LIB_PROVE_INSTRUMENT_PROBES_H

#include "lib/prove/build/ProjectBuild.h"
#include "lib/prove/evidence/Probe.h"

namespace vacuity::prove {

/// Writes \p Probes into the tree, with \p Runtime at the top of each file that
/// gets any, and builds it. A probe with no file is passed over. Gives for each
/// whether it is in the build.
llvm::Expected<std::vector<bool>> buildWithProbes(ProjectBuild &Work,
                                                  llvm::ArrayRef<Probe> Probes,
                                                  llvm::StringRef Runtime);

/// Finds by halving which of \p Changes can be made together, given that
/// not all can. \p Works tries those that it is given.
llvm::Expected<std::vector<unsigned>> keepWhatWorks(
    llvm::ArrayRef<unsigned> Changes,
    llvm::function_ref<llvm::Expected<bool>(llvm::ArrayRef<unsigned>)> Works);

} // namespace vacuity::prove

#endif
