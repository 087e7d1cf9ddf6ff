// Sets options in the text of a `.clang-tidy`, and keeps the rest as it is.

#ifndef VACUITY_TOOLS_VACUITY_INIT_CONFIGURATIONEDITOR_H
#define VACUITY_TOOLS_VACUITY_INIT_CONFIGURATIONEDITOR_H

#include "llvm/Support/Error.h"

#include <map>
#include <string>

namespace vacuity::gate {

/// By the names of the options.
using OptionValues = std::map<std::string, std::string>;

/// \p Text with the entries \p Options in its `CheckOptions`. It fails, and
/// says what to add, if the result would not read back as it should.
llvm::Expected<std::string> withOptions(std::string Text,
                                        const OptionValues &Options);

} // namespace vacuity::gate

#endif
