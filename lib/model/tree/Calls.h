// Sorts calls: the subject's, and those that throw, print or end the process.

#ifndef VACUITY_LIB_MODEL_TREE_CALLS_H
#define VACUITY_LIB_MODEL_TREE_CALLS_H

#include "lib/model/tree/Function.h"

namespace vacuity {

/// The first call in \p Statement, if it has any.
const Node *firstCallIn(const Node &Statement);

/// Whether \p Mention names the function that its parent calls.
bool isCallee(const Node &Mention);

/// Whether \p N stands where a statement does, so that nothing gets its value.
bool standsAsStatement(const Node &N);
/// The same, for an expression.
bool isDiscarded(const Node &N);

/// Whether \p N, by itself, calls a function or constructor of the subject.
bool callsSubject(const Node &N);

/// Whether \p N, by itself, is a call or a `throw` that can throw.
bool mayThrow(const Node &N);

/// Whether \p N is a call that ends the process or the test with a failure.
bool endsInFailure(const Node &N);
bool endsInFailure(const clang::Stmt *S, const clang::ASTContext &AST);

/// Whether \p N is a call of `exit` or its kin with zero.
bool endsInSuccess(const Node &N);

/// Whether \p N is a call or a macro that only prints or logs.
bool prints(const Node &N);
/// The same, for the functions and streams of the standard library alone.
bool isLibraryPrint(const clang::Stmt *S);

} // namespace vacuity

#endif
