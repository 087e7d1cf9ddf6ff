// Finds assertions on values that the subject had no chance to affect.

#ifndef VACUITY_LIB_ANALYSIS_UNTOUCHEDVALUE_H
#define VACUITY_LIB_ANALYSIS_UNTOUCHEDVALUE_H

#include "lib/model/facts/Model.h"

namespace vacuity {

/// The local that \p Assertion is about, if it still holds what the test put
/// there, although the subject was called since.
const clang::ValueDecl *untouchedLocal(const Node &Assertion);

/// The assignment just before \p Assertion, if that only asks for what it
/// stored.
const Node *storeJustBefore(const Node &Assertion);

/// The first call in an assertion of \p T, if the test uses nothing but the
/// containers of the standard library.
const Node *libraryCallOf(const Test &T);

/// The `return` of \p F that gives a flag for failure, if that flag has one
/// value on all paths, though some of them print that the test has failed.
const Node *constantVerdict(const Function &F);

/// The first call in an assertion of \p T, if the test only runs functions of
/// its own file, and this is one that serves no test of the subject.
const Node *callOfOwnCopy(const Test &T);

} // namespace vacuity

#endif
