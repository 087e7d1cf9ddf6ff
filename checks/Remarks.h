// Finds the comments that may say why a test is skipped or disabled.

#ifndef VACUITY_CHECKS_REMARKS_H
#define VACUITY_CHECKS_REMARKS_H

#include "lib/model/Model.h"
#include "lib/suppression/Reporter.h"

namespace vacuity {

std::vector<llvm::StringRef> remarksOn(const Node &Skip, Reporter &Files);
std::vector<llvm::StringRef> remarksOn(const Test &T, Reporter &Files);

} // namespace vacuity

#endif
