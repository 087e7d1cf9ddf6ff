// The files that say what the gate lets pass, and what a change does to them.

#ifndef VACUITY_LIB_GATE_POLICY_H
#define VACUITY_LIB_GATE_POLICY_H

#include "lib/gate/Record.h"
#include "lib/gate/Workspace.h"

namespace vacuity::gate {

/// Adds a notice for each `.clang-tidy` that the change touches, and an error
/// for each that it breaks.
void noteConfigurationChanges(Workspace &Space, Record &Run);

/// Reads the baseline that was asked for. Entries that the change adds become
/// notices, and excuse nothing.
llvm::Error loadBaseline(Workspace &Space, Record &Run);

/// Replaces the entries that this run covers with \p Findings, and gives the
/// number of entries.
llvm::Expected<size_t> writeBaseline(Workspace &Space,
                                     llvm::ArrayRef<report::Finding> Findings);

} // namespace vacuity::gate

#endif
