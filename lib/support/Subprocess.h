// Runs another program, and leaves nothing behind however this one ends.

#ifndef VACUITY_LIB_SUPPORT_SUBPROCESS_H
#define VACUITY_LIB_SUPPORT_SUBPROCESS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace vacuity {

struct ProgramOutput {
  bool Succeeded = false;
  /// Standard output if it succeeded, or else standard error.
  std::unique_ptr<llvm::MemoryBuffer> Text;
};

/// \p Command begins with the program's path.
llvm::Expected<ProgramOutput>
runProgram(llvm::ArrayRef<llvm::StringRef> Command,
           llvm::ArrayRef<llvm::StringRef> Environment, llvm::StringRef Input);

} // namespace vacuity

#endif
