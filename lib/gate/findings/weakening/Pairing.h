// Finds each function of the base again after the change, under whatever name.

#ifndef VACUITY_LIB_GATE_FINDINGS_WEAKENING_PAIRING_H
#define VACUITY_LIB_GATE_FINDINGS_WEAKENING_PAIRING_H

#include "lib/gate/findings/RunRecord.h"
#include "lib/gate/findings/weakening/Profile.h"

#include "llvm/ADT/StringMap.h"

#include <map>
#include <set>

namespace vacuity::gate {

/// The functions of one side of a change, each once.
struct Functions {
  void add(const UnitResult &Unit, const ResultPair &Pair);
  /// The helper that \p D of \p Caller calls, if it is a call of a known one.
  const FunctionProfile *calleeOf(const Demand &D,
                                  const FunctionProfile &Caller) const;

  std::vector<FunctionProfile> All;
  /// For each, the first unit that has it.
  std::vector<const ResultPair *> Units;

private:
  /// The two that have the most demands, of all with one name.
  using Overloads = llvm::SmallVector<size_t, 3>;
  struct Namesakes {
    Overloads Anywhere;
    std::map<std::string, Overloads> ByFile;
  };
  llvm::StringMap<Namesakes> ByName;
  /// The file, offset and name of each.
  std::set<std::tuple<std::string, unsigned, std::string>> Seen;
};

class Pairing {
public:
  explicit Pairing(const RunRecord &Record);

  /// The path that the base's \p File has now.
  std::string currentFile(const std::string &File) const;
  /// The name that the function or suite \p Name of the base's \p File has now.
  /// Empty unless it was renamed.
  llvm::StringRef newName(const std::string &File,
                          const std::string &Name) const;

  Functions Base;
  Functions Head;
  /// For each function of the base, its place in the head.
  std::vector<std::optional<size_t>> Successors;

private:
  template <class MakeKey> void pairBy(MakeKey KeyOf);
  void pairSimilarTests();

  llvm::StringMap<std::string> Moves;
  std::vector<bool> IsTaken;
  std::map<std::pair<std::string, std::string>, std::string> Renames;
};

} // namespace vacuity::gate

#endif
