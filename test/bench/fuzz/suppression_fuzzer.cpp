// libFuzzer's entry point for the reader of suppression comments.

#include "test/suppression/Invariants.h"

#include "llvm/Support/ErrorHandling.h"

#include <cstdint>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const std::string Fault = vacuity::faultInReading({Data, Data + Size});
  if (!Fault.empty())
    llvm::report_fatal_error(Fault.c_str());
  return 0;
}
