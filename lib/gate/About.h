// What is built into the program: its version and the pages of its checks.

#ifndef VACUITY_LIB_GATE_ABOUT_H
#define VACUITY_LIB_GATE_ABOUT_H

#include "lib/report/Formats.h"

namespace vacuity::gate {

llvm::StringRef version();

/// The folder of Clang's built-in headers.
llvm::StringRef resourceDirectory();

/// Differs between any two builds that may analyse differently.
std::string programDigest();

std::vector<report::Rule> rules();

/// The page of \p Check, whose "vacuity-" may be left out. With no name, a list
/// of the checks.
llvm::Expected<std::string> explain(llvm::StringRef Check);

/// Advice for someone who typed \p Name and meant a check.
std::string suggestCheck(llvm::StringRef Name);

} // namespace vacuity::gate

#endif
