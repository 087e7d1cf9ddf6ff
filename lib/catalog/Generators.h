// The process-wide random number generators, and how each is seeded, saved and
// restored.

#ifndef VACUITY_LIB_CATALOG_GENERATORS_H
#define VACUITY_LIB_CATALOG_GENERATORS_H

#include "lib/catalog/Names.h"

namespace vacuity {

struct GeneratorFamily {
  NameSet Seeds;
  NameSet Draws;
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
  NameSet Engines =
      "{std,boost::random}::{mersenne_twister,linear_congruential,"
      "subtract_with_carry}_engine "
      "{std,boost::random}::{discard_block,independent_bits,shuffle_"
      "order}_engine std::philox_engine";
  NameSet EngineAliases = "mt19937{,_64} minstd_rand{,0} ranlux{24,48}{,_base} "
                          "knuth_b default_random_engine philox4x{32,64}";
  NameSet SeedMethods = "seed";
  /// Functions that exchange the states of two engines.
  NameSet Exchanges = "swap exchange";
  /// Words that mark a class whose destructor may restore a generator.
  NameSet GuardWords = "seed rand rand48 random rng prng";
  /// Our own guard, and its header.
  NameSet ScopedSeed = "vacuity::ScopedSeed";
  llvm::StringRef ScopedSeedHeader = "vacuity/scoped_seed.h";
  /// The advice in C++, for a family that the guard restores.
  llvm::StringRef ScopedSeedAdvice =
      "use a local 'std::mt19937', or 'vacuity::ScopedSeed'";
};

const GeneratorTable &generatorTable();

} // namespace vacuity

#endif
