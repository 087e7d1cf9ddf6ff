// Finds comparisons that cover less than they were meant to.

#ifndef VACUITY_LIB_ANALYSIS_PARTIALCOMPARISON_H
#define VACUITY_LIB_ANALYSIS_PARTIALCOMPARISON_H

#include "lib/model/facts/Model.h"

namespace vacuity {

struct PartialComparison {
  enum class Kind : uint8_t {
    /// The length counts elements, where bytes are wanted.
    Elements,
    /// It is the size of a pointer, or of the number that has the length.
    SizeOfScalar,
    /// It is the size of a smaller buffer that is not compared.
    OtherBuffer,
    /// It ends before the text that is written out.
    ShortOfLiteral,
    /// It comes from the subject, and nothing asserts on it.
    SubjectsLength,
    /// The assertion converts its operand, and drops a part of the value.
    Narrowed,
  };
  Kind Is;
  /// The assertion, or else the call that compares.
  const Node *At;
  /// The length, or the operand that is narrowed.
  const clang::Expr *Culprit;
};

std::vector<PartialComparison> partialComparisons(const Function &F);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_PARTIALCOMPARISON_H
