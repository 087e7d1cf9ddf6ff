// Tells what the subject produced from what the test made up.

#ifndef VACUITY_LIB_ANALYSIS_PRODUCERS_H
#define VACUITY_LIB_ANALYSIS_PRODUCERS_H

#include "lib/model/facts/Model.h"

namespace vacuity {

enum class Producing : uint8_t { Subject, SubjectOrItsCaller };

/// The call that produced the value of \p E at \p At, directly or through
/// variables that the test has not filled itself.
const Node *producerOf(const clang::Expr *E, const Node &At,
                       Producing Who = Producing::Subject);

/// Whether all the values in \p Code, other than those of \p Except, are
/// written out in the test.
bool isWrittenOut(const Node &Code,
                  llvm::ArrayRef<const clang::ValueDecl *> Except);

/// Whether at \p At, \p Object is as a helper of the test made it.
bool isMadeByHelper(const clang::Expr *Object, const Node &At);

/// Whether the test puts elements into \p Variable itself before \p At.
bool isFilledByTest(const clang::ValueDecl *Variable, const Node &At);

} // namespace vacuity

#endif
