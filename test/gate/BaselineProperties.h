// What holds for any text that is read as a baseline.

#ifndef VACUITY_TEST_GATE_BASELINEPROPERTIES_H
#define VACUITY_TEST_GATE_BASELINEPROPERTIES_H

#include "lib/gate/findings/Baseline.h"

namespace vacuity::gate {

/// The property that \p Text breaks, or null.
inline const char *brokenBaselineProperty(llvm::StringRef Text) {
  auto Read = parseBaseline(Text, "known");
  if (!Read)
    return llvm::StringRef(toString(Read.takeError())).contains("'known'")
               ? nullptr
               : "an error names the file";
  const std::string Printed = printBaseline(*Read);
  const auto Again = llvm::expectedToOptional(parseBaseline(Printed, "known"));
  if (!Again || Again->size() != Read->size() ||
      printBaseline(*Again) != Printed)
    return "what is written is read back whole";
  return nullptr;
}

} // namespace vacuity::gate

#endif
