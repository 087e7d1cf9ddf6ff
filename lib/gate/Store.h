// What the gate keeps in its cache: results, preambles, and their recipes.

#ifndef VACUITY_LIB_GATE_STORE_H
#define VACUITY_LIB_GATE_STORE_H

#include "lib/gate/Preamble.h"
#include "lib/gate/PreamblePlan.h"

#include "llvm/ADT/StringSet.h"

namespace vacuity::gate {

class Store {
public:
  Store(Cache &Entries, std::string ProgramDigest)
      : Entries(Entries), ProgramDigest(std::move(ProgramDigest)) {}

  /// Of all that is known about \p Subject before it is parsed.
  std::string keyOf(const Unit &Subject);

  /// A result whose every input is still as it was.
  std::optional<UnitResult> findResult(const Unit &Subject);
  /// \p PreambleInputs is empty if no preamble was used.
  void keepResult(const Unit &Subject, llvm::StringRef Result, llvm::StringRef Inputs, llvm::StringRef PreambleInputs);

  /// Differs between trees in which the project's part of it differs.
  std::string keyOf(const Recipe &Shared, llvm::StringRef Group,
                    const Unit &User);
  bool hasPreamble(llvm::StringRef Key) const { return Entries.has(Key); }
  SharedPreamble findPreamble(llvm::StringRef Key, SharedPreamble Below,
                              Tree &In);
  void keepPreamble(llvm::StringRef Key, const Preamble &Built);

  /// Nothing if no earlier run parsed a unit of \p Group.
  std::optional<std::vector<Recipe>> findRecipes(llvm::StringRef Group);
  void keepRecipes(llvm::StringRef Group, llvm::ArrayRef<Recipe> NewestLast);

private:
  bool preambleInputsHold(llvm::StringRef Key, Tree &In);

  Cache &Entries;
  std::string ProgramDigest;
  std::map<std::pair<const Tree *, std::string>, bool> CheckedInputs;
  llvm::StringSet<> KeptInputs;
};

} // namespace vacuity::gate

#endif
