// Builds the model of a few lines of code, for unit tests.

#ifndef VACUITY_TEST_MODEL_PARSEDUNIT_H
#define VACUITY_TEST_MODEL_PARSEDUNIT_H

#include "lib/model/facts/Model.h"

namespace vacuity {

/// Parses \p Code as test/a_test.cpp, and calls \p Inspect while its model is
/// alive. A minimal "doctest.h" and the subject's "shop.h" are included first;
/// the lit tests use the frameworks' real headers. It ends the
/// process if \p Inspect cannot be called.
void withModel(llvm::StringRef Code, llvm::function_ref<void(Model &)> Inspect);

/// The one function called \p Name.
const Function &functionNamed(Model &M, llvm::StringRef Name);

} // namespace vacuity

#endif
