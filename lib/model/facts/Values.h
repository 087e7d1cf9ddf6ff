// Where a value comes from, and where it goes.

#ifndef VACUITY_LIB_MODEL_FACTS_VALUES_H
#define VACUITY_LIB_MODEL_FACTS_VALUES_H

#include "lib/model/tree/Function.h"

namespace vacuity {

/// What is done to a variable at one place where it is named.
struct Access {
  enum class Kind : uint8_t {
    Read,
    /// It gets a new value as a whole.
    Assign,
    /// A part is assigned, it is counted up, or a standard container changes.
    Modify,
    /// A function gets a pointer or a reference through which it can write.
    PassOut,
    /// One of its own non-const methods is called, outside the library.
    Operate,
  };
  Kind Is = Kind::Read;
  /// The assignment, increment or call.
  const Node *Operation = nullptr;

  bool changesValue() const {
    return Is == Kind::Assign || Is == Kind::Modify || Is == Kind::PassOut;
  }
};
Access accessOf(const Node &Mention);

/// Where a value, or anything computed from it, ends up within its function.
struct Fate {
  /// The assertions and mock expectations that have it in an operand.
  llvm::SmallVector<const Node *, 2> Assertions;
  /// The branches and loops that it decides.
  llvm::SmallVector<const Node *, 0> Branches;
  /// The variables and members that come to hold it.
  llvm::SmallVector<const clang::ValueDecl *, 2> Holders;
  /// Whether it is returned, thrown, stored outside the function, or given to
  /// test code that may judge it.
  bool Escapes = false;
  bool ReachesSubject = false;

  bool mayBeJudged() const {
    return !Assertions.empty() || !Branches.empty() || Escapes;
  }
};
Fate fateOf(const Node &Value);
/// The fate of what \p Variable holds once \p From has run.
Fate fateOf(const clang::ValueDecl &Variable, const Node &From);

/// The node that last gave \p Variable a value before \p At, in the order of
/// the text: an initial or assigned value, or a call that got it to write to.
const Node *lastValueOf(const clang::ValueDecl *Variable, const Node &At);

/// A value is traced back through this many variables.
constexpr unsigned MaxCopies = 4;

/// The node that computed the value of \p E at \p At, through variables.
const Node *sourceOf(const clang::Expr *E, const Node &At);

/// The first call in \p Statement, if it has any.
const Node *firstCallIn(const Node &Statement);

/// Whether \p Mention names the function that its parent calls.
bool isCallee(const Node &Mention);

/// Whether \p N, by itself, calls a function or constructor of the subject.
bool callsSubject(const Node &N);

/// Whether \p N, by itself, is a call or a `throw` that can throw.
bool mayThrow(const Node &N);

} // namespace vacuity

#endif
