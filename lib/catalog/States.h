// The kinds of process-wide state, and how each is set, saved and restored.

#ifndef VACUITY_LIB_CATALOG_STATES_H
#define VACUITY_LIB_CATALOG_STATES_H

#include "lib/catalog/Names.h"

#include <vector>

namespace vacuity {

/// How a call says which state of its family it means.
enum class NamedBy : uint8_t {
  /// The family has only one.
  Nothing,
  /// Its first argument is a string or a constant.
  Text,
  /// It is called on a variable with static storage, or is given one first.
  Object,
};

struct StateFamily {
  /// For messages. {0} is the name of one state of the family.
  llvm::StringRef Noun;
  bool IsGenerator = false;
  NamedBy Naming = NamedBy::Nothing;
  /// If there are any, the only objects that count.
  NameSet Objects;

  /// Calls that change it, and those that can put a saved state back. A call
  /// in both sets does one or the other, by the value that it is given.
  NameSet Sets;
  NameSet Restores;
  /// The argument that has that value. A call with fewer has it last.
  unsigned ValueAt = 0;
  /// Calls that put back the state which a process starts with, and a
  /// regular expression for the values that do.
  NameSet Resets;
  llvm::StringRef Defaults;
  /// States that a process usually inherits, so that no default restores them.
  NameSet Inherited;
  /// States that programs change for good, and on which no test relies.
  NameSet Harmless;
  /// Calls whose result stands for the state before the call.
  NameSet Saves;
  /// Those of them that write it to an argument too.
  NameSet SavesToArgument;
  /// Calls that only save if their value is null.
  NameSet AsksWithNull;
  /// Calls that return the new state if they change it.
  NameSet ReturnsNew;
  /// Calls whose outcome depends on the state.
  NameSet Reads;
  /// Whether a saved state lives in a buffer that the next call overwrites.
  bool NeedsCopy = false;
  /// Whether the state is a pointer to a buffer of the caller's.
  bool LendsBuffer = false;
  /// A function that returns the state as an object that can be copied.
  NameSet Accessor;

  /// Classes that restore it when they are destroyed, and words in the names
  /// of the subject's classes and functions that may.
  NameSet Guards;
  NameSet GuardWords;
  /// The guard that a fix-it uses, and its header.
  llvm::StringRef OwnGuard;
  llvm::StringRef OwnGuardHeader;
  /// The calls that the constructor of that guard can stand in for.
  NameSet Replaceable;
  llvm::StringRef Advice;
  /// The advice in C++, if it differs.
  llvm::StringRef GuardAdvice;
};

struct StateTable {
  /// The places in Families of those that the code or the options define: the
  /// engines with static storage, `vacuity.SeedFunctions`, the settings of the
  /// subject, and `vacuity.StateFunctions`.
  enum : uint8_t { Engine, ConfiguredSeed, Setting, ConfiguredState };
  std::vector<StateFamily> Families;
  /// The last part of each name of a call in Families.
  llvm::StringSet<> Calls;

  /// Classes of engines, the names by which they are written, and the methods
  /// that seed one.
  NameSet Engines =
      "{std,boost::random}::{mersenne_twister,linear_congruential,"
      "subtract_with_carry}_engine "
      "{std,boost::random}::{discard_block,independent_bits,shuffle_"
      "order}_engine std::philox_engine TRandom";
  NameSet EngineAliases = "mt19937{,_64} minstd_rand{,0} ranlux{24,48}{,_base} "
                          "knuth_b default_random_engine philox4x{32,64}";
  NameSet SeedMethods = "seed SetSeed";
  /// Functions that exchange the states of two objects.
  NameSet Exchanges = "swap exchange";
  /// Functions and methods that give the text which they are given.
  NameSet SameText = "{,g_,_}strdup std::basic_string::{c_str,data}";
};

const StateTable &stateTable();

} // namespace vacuity

#endif // VACUITY_LIB_CATALOG_STATES_H
