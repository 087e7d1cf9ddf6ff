// Fuzzes the parser of the seed history. history.sh builds and runs it.

#include "test/runtime/HistoryProperties.h"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *Data,
                                      std::size_t Size) {
  const std::string Text(Data, Data + Size);
  if (const char *Broken = vacuity::detail::brokenHistoryProperty(Text)) {
    std::fprintf(stderr, "does not hold: %s\n", Broken);
    std::abort();
  }
  return 0;
}
