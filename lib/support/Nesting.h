// Refuses JSON and YAML that is nested so deeply that reading it would overflow
// the stack.

#ifndef VACUITY_LIB_SUPPORT_NESTING_H
#define VACUITY_LIB_SUPPORT_NESTING_H

#include "llvm/Support/JSON.h"

namespace vacuity {

constexpr int MostNesting = 64;

llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text);

/// Other faults are left to whoever reads \p Text.
llvm::Error validateYamlNesting(llvm::StringRef Text);

} // namespace vacuity

#endif
