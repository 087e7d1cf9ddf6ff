// Finds inputs that a slip of the pen keeps from being what they read as.

#ifndef VACUITY_LIB_ANALYSIS_UNUSED_INPUT_MISTYPEDINPUTS_H
#define VACUITY_LIB_ANALYSIS_UNUSED_INPUT_MISTYPEDINPUTS_H

#include "lib/model/facts/Model.h"

namespace vacuity {

/// Whether \p N is `2 ^ 20` or `10 ^ 6`, which is no power. Clang says so too,
/// but not in a macro's argument.
bool isXorForPower(const Node &N);

/// The text in the list \p N that is two literals joined, where the others are
/// one each.
const Node *textThatLacksComma(const Node &N);

struct DroppedArgument {
  /// Both lie in the main file's text.
  llvm::StringRef Macro;
  llvm::StringRef Parameter;
};

/// The parameters that a macro for tests or assertions in the main file never
/// uses, though its uses pass code, or different values.
std::vector<DroppedArgument> droppedArguments(Model &M);

} // namespace vacuity

#endif // VACUITY_LIB_ANALYSIS_UNUSED_INPUT_MISTYPEDINPUTS_H
