// Decides which units share a precompiled preamble, and what goes into it.

#ifndef VACUITY_LIB_GATE_PREAMBLEPLAN_H
#define VACUITY_LIB_GATE_PREAMBLEPLAN_H

#include "lib/gate/Parser.h"

#include <tuple>

namespace vacuity::gate {

/// The headers that a unit reads before any code, in order.
struct Opening {
  struct Header {
    /// A project header's path, or else its name in angle brackets.
    std::string Id;
    /// What follows `#include` to reach it from anywhere.
    std::string Spelling;
    /// The cost of parsing it, in bytes of source. Zero for a standard header,
    /// as those come almost free once one is read.
    size_t Weight = 0;
  };

  std::vector<Header> Headers;
  std::string Prologue;
  std::vector<std::string> Macros;
  /// The cost of the standard headers.
  size_t FixedWeight = 0;
  /// The Macros that a header may read. One that only the source file reads,
  /// such as the name of its target, need not be in the preamble. The order
  /// check catches a wrong guess.
  std::vector<std::string> HeaderMacros = {};

  size_t weight() const;
};

Opening openingOf(const Unit &Subject);

/// Units can share a preamble only if this is equal.
std::string preambleGroupOf(const Unit &Subject);

struct Recipe {
  PreambleSource Source;
  /// The ids of the headers that a unit must include to use it.
  std::vector<std::string> Required;

  /// The weight that it spares \p Unit, or zero if it does not fit.
  size_t savingFor(const Opening &Unit) const;
};

inline auto fields(Recipe &R) {
  return std::tie(R.Source.Text, R.Source.Macros, R.Required);
}

struct Cluster {
  Recipe Shared;
  /// Indices of units.
  std::vector<size_t> Members;
};

/// Plans for units of one group. Some may be left without a preamble.
std::vector<Cluster> planPreambles(llvm::ArrayRef<const Opening *> Units,
                                   size_t FewestMembers);

} // namespace vacuity::gate

#endif
