// Finds values that test code stores and never reads.

#ifndef VACUITY_LIB_ANALYSIS_UNCHECKED_RESULT_STORES_H
#define VACUITY_LIB_ANALYSIS_UNCHECKED_RESULT_STORES_H

#include "lib/model/facts/Model.h"

namespace vacuity {

struct UnreadStore {
  enum class Kind : uint8_t { Result, PassedOver, Flag, Setting };
  Kind Is;
  /// The assignment, or the initial value.
  const Node *Write;
  const clang::ValueDecl *Variable;
  /// The call whose result is stored, or the member that is set.
  const clang::Expr *What = nullptr;
  /// An assertion that was meant to judge it.
  const Node *MeantFor = nullptr;
};

/// In the locals and members that \p F writes.
std::vector<UnreadStore> unreadStores(const Function &F);
/// The flags at file scope that callbacks set.
std::vector<UnreadStore> unreadFlags(Model &M);

/// Whether \p N may be there to throw or to die, so that it has no result.
bool mayBeMeantToThrow(const Node &N);
/// Whether some path from \p N has something on it that can fail the test.
const Node *assertionAfter(const Node &N);

} // namespace vacuity

#endif
