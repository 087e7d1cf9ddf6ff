// Finds the sources of test code that a unit may need to know about.

#ifndef VACUITY_LIB_GATE_SELECTION_PROVIDERS_PROVIDERINDEX_H
#define VACUITY_LIB_GATE_SELECTION_PROVIDERS_PROVIDERINDEX_H

#include "lib/gate/selection/providers/Outline.h"
#include "lib/project/units/Workspace.h"

#include <deque>

namespace vacuity::gate {

/// It reads text alone, so that the answer is the same whichever units are
/// parsed, cached or left to another shard. What it misses stays unknown.
class ProviderIndex {
public:
  ProviderIndex(Workspace &WS, SourceTree &Tree);

  struct Needs {
    /// Those that define what the unit uses, or that may list its functions.
    std::vector<const Unit *> Providers;
    std::set<std::string> NamedByRunners;
  };
  Needs needsOf(const Unit &U);
  /// The units of the code under test that define a function \p Name, and
  /// whose text has \p Word.
  std::vector<Unit> subjectsDefining(llvm::StringRef Name,
                                     llvm::StringRef Word);

private:
  /// A source of test code, or one of the subject that names a generator. It
  /// has a unit for each command that builds it.
  struct Entry {
    const SourceFile *File = nullptr;
    std::vector<Source> Builds;
    std::optional<std::deque<Unit>> Units;
  };
  struct Definer {
    const Outline::Definition *What;
    Entry *In;
  };
  /// What the test code of a unit uses, in parts.
  using Code = std::vector<const Uses *>;

  void add(const Source &From);
  bool isTestFile(const SourceFile &File);
  const Outline &outlineOf(const SourceFile &File);
  Code testCodeOf(const Unit &U);
  const std::deque<Unit> &unitsOf(Entry &E);
  void addDefiners(const Unit &U, std::map<llvm::StringRef, Entry *> &Found);
  void addRunners(const Unit &U, Needs &Found);

  Workspace &WS;
  SourceTree &Tree;
  /// By path.
  std::map<std::string, Entry> Entries;
  llvm::StringMap<std::vector<Definer>> Definers;
  /// By a word, the sources of the subject that have it.
  llvm::StringMap<std::vector<const Source *>> Subjects;
  std::vector<Entry *> Programs;
  std::map<const Unit *, Code> OfPrograms;
  std::map<const SourceFile *, Outline> Known;
  llvm::DenseMap<const SourceFile *, bool> AreTestFiles;
};

} // namespace vacuity::gate

#endif
