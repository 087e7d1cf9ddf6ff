// The process-wide random number generators, and how each is seeded, saved and
// restored.

#ifndef VACUITY_LIB_CATALOG_GENERATORS_H
#define VACUITY_LIB_CATALOG_GENERATORS_H

#include "lib/catalog/Names.h"

namespace vacuity {

struct GeneratorFamily {
  NameSet Seeds;
  /// Calls whose result stands for the state before the call.
  NameSet Saves;
  /// Calls that put back the state that their first argument holds.
  NameSet Restores;
  /// Whether a saved state lives in a buffer that the next call overwrites.
  bool NeedsCopy = false;
  /// A function that returns the generator as an object that can be copied.
  NameSet Accessor;
  /// Whether vacuity::ScopedSeed restores it.
  bool HasScopedSeed = false;
  /// The calls that vacuity::ScopedSeed's constructor can stand in for.
  NameSet Replaceable;
  llvm::StringRef Advice;
};

struct GeneratorTable {
  std::vector<GeneratorFamily> Families;
  /// Class templates of engines, the names by which they are written, and the
  /// method that seeds one.
  NameSet Engines;
  NameSet EngineAliases;
  NameSet SeedMethods;
  /// Functions that exchange the states of two engines.
  NameSet Exchanges;
  /// Words that mark a class whose destructor may restore a generator.
  NameSet GuardWords;
  /// Our own guard, and its header.
  NameSet ScopedSeed;
  llvm::StringRef ScopedSeedHeader;
  /// The advice in C++, for a family that the guard restores.
  llvm::StringRef ScopedSeedAdvice;
};

const GeneratorTable &generatorTable();

} // namespace vacuity

#endif
