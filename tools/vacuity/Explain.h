// The pages of the checks, which the program carries.

#ifndef VACUITY_TOOLS_VACUITY_EXPLAIN_H
#define VACUITY_TOOLS_VACUITY_EXPLAIN_H

#include "lib/report/Formats.h"

namespace vacuity::gate {

std::vector<report::Rule> rules();

/// The page of \p Check, whose "vacuity-" may be left out. With no name, a list
/// of the checks.
llvm::Expected<std::string> explain(llvm::StringRef Check);

} // namespace vacuity::gate

#endif
