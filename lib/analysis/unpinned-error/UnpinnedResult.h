// Decides whether a test goes on to say which failure it expects.

#ifndef VACUITY_LIB_ANALYSIS_UNPINNED_ERROR_UNPINNEDRESULT_H
#define VACUITY_LIB_ANALYSIS_UNPINNED_ERROR_UNPINNEDRESULT_H

#include "lib/analysis/unpinned-error/FailureClaims.h"

namespace vacuity {

/// Whether \p Failure, a claim of \p Assertion, is about a failure that the
/// test provokes and never identifies. Of several such claims about one value,
/// only the first is.
bool isUnpinned(const FailureClaim &Failure, const Node &Assertion);

/// Whether the test asserts on details of the failure of \p Source that are
/// kept beside its \p Result: in errno, a message buffer, or a handle.
/// \p Sources are all the places that the asserted value may come from.
bool isPinnedAside(const Node &Source, const Node &Assertion,
                   llvm::ArrayRef<const Node *> Sources,
                   const clang::ValueDecl *Result = nullptr);

} // namespace vacuity

#endif
