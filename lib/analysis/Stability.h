// Tells what is sure to give the same value each time that it is asked.

#ifndef VACUITY_LIB_ANALYSIS_STABILITY_H
#define VACUITY_LIB_ANALYSIS_STABILITY_H

#include "lib/model/facts/Model.h"

namespace vacuity {

/// Whether every value of \p Type equals itself by an operator that is nobody's
/// subject.
bool isPlainlyReflexive(clang::QualType Type, FileClassifier &Files);

/// Whether evaluating \p Value twice must give the same.
bool isRepeatable(const Node &Value);
/// The same, but for calls that can change nothing through what they are given.
bool onlyAsks(const Node &Value);

/// Whether both are the same code, with the same names and macros. Two names
/// for one constant are not alike.
bool areWrittenAlike(const Node &A, const Node &B);

/// Whether \p N is made of literals alone, with no name for a value but `NULL`,
/// `true` and their kin.
bool isLiteral(const Node &N);
/// Whether \p N is a literal, or is computed from literals by operators.
bool hasOnlyLiterals(const Node &N);
/// Whether a macro of the subject's has written the body of \p F, which is no
/// test.
bool isWrittenBySubject(const Function &F);

/// Whether code that names \p Variable nowhere may read or write it: it is no
/// local, its address is given away, or \p F uses it out of sight.
bool isShared(const clang::ValueDecl &Variable, const Function &F);

/// Whether \p Mention is more than a read of its variable.
inline bool isWrite(const Node &Mention) {
  return accessOf(Mention).Is != Access::Kind::Read;
}

/// Whether \p Variable is a local that keeps its first value.
bool isSettled(const clang::ValueDecl &Variable, const Function &F);

/// The other variables of the same type as \p Variable that are in scope at
/// \p At, and that the function has given a value or to the subject.
llvm::SmallVector<const clang::ValueDecl *>
twinsOf(const clang::ValueDecl &Variable, const Node &At);

/// Whether \p Mention is given to code that could change it, were that code
/// declared otherwise. A test may be there to show that it does not.
bool isHandedOver(const Node &Mention);
/// Whether \p Mention is more than read, or is handed over.
bool mayChange(const Node &Mention);
/// Whether it is only printed, or is part of a message.
bool isOnlyShown(const Node *Mention);

} // namespace vacuity

#endif
