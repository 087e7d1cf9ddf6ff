// `vacuity inspect`: what the model sees in one file.

#ifndef VACUITY_TOOLS_VACUITY_INSPECT_H
#define VACUITY_TOOLS_VACUITY_INSPECT_H

#include "lib/project/units/Request.h"

#include "llvm/Support/Error.h"

namespace vacuity::gate {

/// \p Target is FILE or FILE:LINE. \p Req says where the flags come from. If
/// the file is not analysed whole, that is an error, though a part may be
/// printed.
llvm::Error inspect(llvm::StringRef Target, Request Req);

} // namespace vacuity::gate

#endif
