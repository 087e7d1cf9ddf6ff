// Finds what a test makes or takes, and gives neither to the subject nor to an
// assertion.

#ifndef VACUITY_LIB_ANALYSIS_UNUSED_INPUT_UNUSEDINPUTS_H
#define VACUITY_LIB_ANALYSIS_UNUSED_INPUT_UNUSEDINPUTS_H

#include "lib/model/facts/Model.h"

namespace vacuity {

struct UnusedInput {
  enum class Kind : uint8_t {
    Parameter,
    Variable,
    LoopVariable,
    Column,
    Helper,
  };
  Kind Is;
  const clang::NamedDecl *Declaration;
  /// The function that has it, or that lists the table.
  const Function *In;
  /// For a parameter, a call that passes another value than the first.
  const Node *Example = nullptr;
};

/// The parameters and variables of \p F.
std::vector<UnusedInput> unusedInputsIn(const Function &F);

/// The helpers that nothing calls, and the members of a table's rows that
/// nothing reads.
std::vector<UnusedInput> unusedDeclarations(Model &M);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_UNUSED_INPUT_UNUSEDINPUTS_H
