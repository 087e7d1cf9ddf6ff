// Fuzzes the parser of baselines. baseline.sh builds and runs it.

#include "test/gate/BaselineProperties.h"

#include "llvm/Support/ErrorHandling.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  if (const char *Broken = vacuity::gate::brokenBaselineProperty({Data, Size}))
    llvm::report_fatal_error(Broken);
  return 0;
}
