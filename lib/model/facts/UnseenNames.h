// Finds names that are written in a file, and that no node stands for: under an
// #if, or given to a macro that drops them.

#ifndef VACUITY_LIB_MODEL_FACTS_UNSEENNAMES_H
#define VACUITY_LIB_MODEL_FACTS_UNSEENNAMES_H

#include "lib/model/tree/Function.h"

namespace vacuity {

class Model;

/// Whether the file of \p D has its name unseen, in \p Text if that is given.
bool isNamedUnseen(const clang::NamedDecl &D, Model &M,
                   llvm::StringRef Text = {});

/// Whether \p F may use \p Variable in a way that the model does not see.
bool isUsedUnseen(const clang::ValueDecl &Variable, const Function &F);

} // namespace vacuity

#endif
