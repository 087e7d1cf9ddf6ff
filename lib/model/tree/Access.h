// What is done to a variable at one place where it is named.

#ifndef VACUITY_LIB_MODEL_TREE_ACCESS_H
#define VACUITY_LIB_MODEL_TREE_ACCESS_H

#include "lib/model/tree/Function.h"

namespace vacuity {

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
    /// A pointer or a reference to it is kept, which can write or only read.
    Alias,
    ConstAlias,
  };
  Kind Is = Kind::Read;
  /// The assignment, increment or call; for an alias, the value that is kept.
  const Node *Operation = nullptr;

  bool changesValue() const {
    return Is == Kind::Assign || Is == Kind::Modify || Is == Kind::PassOut;
  }
};
Access accessOf(const Node &Mention);

} // namespace vacuity

#endif
