// Recognises the tests that no macro defines and nothing in the unit registers.

#ifndef VACUITY_LIB_MODEL_FACTS_TESTCONVENTIONS_H
#define VACUITY_LIB_MODEL_FACTS_TESTCONVENTIONS_H

#include "lib/model/facts/Model.h"

namespace vacuity {

/// Whether \p F is a free function that is named as tests are in \p Table.
bool isTestByName(const Function &F, const Framework &Table);

/// Whether \p F looks like a test that another file, or a generated runner,
/// registers.
bool isExportedTest(const Function &F, const Framework &Table);

/// The methods that are tests by where they stand in their class, or else by
/// their names.
llvm::SmallPtrSet<const Function *, 8> testMethods(Model &M,
                                                   const Framework &Table);

/// Whether the methods of \p Class can be called by their names, as strings.
bool isCalledByName(const clang::CXXRecordDecl &Class);

} // namespace vacuity

#endif
