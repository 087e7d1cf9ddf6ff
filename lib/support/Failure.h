// An error that is only a message for the user.

#ifndef VACUITY_LIB_SUPPORT_FAILURE_H
#define VACUITY_LIB_SUPPORT_FAILURE_H

#include "llvm/Support/Error.h"

namespace vacuity {

inline llvm::Error failure(const llvm::Twine &Message) {
  return llvm::createStringError(Message);
}

} // namespace vacuity

#endif
