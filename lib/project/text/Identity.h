// What makes two findings the same one, wherever they stand.

#ifndef VACUITY_LIB_PROJECT_TEXT_IDENTITY_H
#define VACUITY_LIB_PROJECT_TEXT_IDENTITY_H

#include "lib/project/text/NormalCode.h"
#include "lib/report/Report.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <optional>

namespace vacuity {

/// A digest of the check, the test and the code.
std::string identityOf(llvm::StringRef Check, llvm::StringRef Test,
                       llvm::StringRef Code);
std::string identityOf(const report::ReportedFinding &F);

struct MatchKey {
  std::string Identity;
  std::string File;
  std::string Context;
  bool WasHidden = false;
  /// False for an old one that may still be in its file, unseen by this run.
  bool MayHaveMoved = true;
};

MatchKey matchKeyOf(const report::ReportedFinding &F);

/// For each of \p Now, which of \p Before it is, if any. Each is used once, so
/// a second copy finds none, and neither does a finding that is newly hidden.
std::vector<std::optional<size_t>> match(llvm::ArrayRef<MatchKey> Now,
                                         llvm::ArrayRef<MatchKey> Before);

/// The same for items of which \p KeyOf gives the keys.
template <class Key, class Items>
auto matchBy(Key KeyOf, const Items &Now, const Items &Before) {
  return match(llvm::map_to_vector(Now, KeyOf),
               llvm::map_to_vector(Before, KeyOf));
}

} // namespace vacuity

#endif
