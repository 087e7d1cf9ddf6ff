// Finds tests that exist and never run.

#ifndef VACUITY_LIB_ANALYSIS_UNREGISTERED_H
#define VACUITY_LIB_ANALYSIS_UNREGISTERED_H

#include "lib/model/facts/Model.h"
#include "lib/suppression/Finding.h"

namespace vacuity {

struct Unlisted {
  const Function *Body;
  /// Where its siblings are run. Null if another file runs them.
  const Node *List = nullptr;
  Proviso HoldsIf;
};
/// The functions that are missing from the list that runs their siblings.
std::vector<Unlisted> unlistedTests(Model &M);

struct Uninstantiated {
  /// The first test of the suite.
  const Test *First;
  std::string Suite;
  Proviso HoldsIf;
};
std::vector<Uninstantiated> uninstantiatedSuites(Model &M);

/// The macro's name in each `#ifdef` or `#if` among \p Inactive that hides the
/// main file's tests, and that only the project could define.
std::vector<llvm::StringRef>
macrosHidingTests(Model &M, llvm::ArrayRef<clang::SourceRange> Inactive);

} // namespace vacuity

#endif
