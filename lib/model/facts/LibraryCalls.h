// Recognises the calls that end the process, and those that only print.

#ifndef VACUITY_LIB_MODEL_FACTS_LIBRARYCALLS_H
#define VACUITY_LIB_MODEL_FACTS_LIBRARYCALLS_H

#include "lib/model/tree/Function.h"

namespace vacuity {

/// Whether \p N is a call that ends the process or the test with a failure.
bool endsInFailure(const Node &N);

/// Whether \p N is a call of `exit` or its kin with zero.
bool endsInSuccess(const Node &N);

/// Whether \p N is a call or a macro that only prints or logs.
bool prints(const Node &N);

} // namespace vacuity

#endif
