// A shared preamble reads headers earlier than a unit would, and in another
// order. This tells whether any conditional could have come out differently.

#ifndef VACUITY_LIB_GATE_PREAMBLE_PREAMBLEVALIDATOR_H
#define VACUITY_LIB_GATE_PREAMBLE_PREAMBLEVALIDATOR_H

#include "clang/Lex/PPCallbacks.h"

#include <memory>
#include <string>
#include <tuple>
#include <vector>

namespace vacuity::gate {

/// Where the text of a preamble pretends to lie, below the project's root.
constexpr llvm::StringLiteral PreambleFolder = ".vacuity-preamble/";

/// Files are named by their index in Files.
struct PreambleTrace {
  struct File {
    std::string Name;
    std::vector<unsigned> Includes;
    /// The macros that its conditionals name, separated by spaces. One from the
    /// top of the preamble whose value they read comes again, after "=".
    std::string Tests;
    /// Whether one of those conditionals is outside a system header.
    bool IsTestedByUser = false;
  };
  /// If a unit reads Later, it must have read one of Earlier by then.
  struct Order {
    unsigned Later = 0;
    std::vector<unsigned> Earlier;
    /// It also holds if the unit reads none of Earlier at all.
    bool IsOptional = false;
  };

  /// The first stands for the command line.
  std::vector<File> Files;
  /// What a unit must include by itself.
  std::vector<unsigned> Required;
  std::vector<Order> Orders;
};

inline auto fields(PreambleTrace::File &F) {
  return std::tie(F.Name, F.Includes, F.Tests, F.IsTestedByUser);
}
inline auto fields(PreambleTrace::Order &O) {
  return std::tie(O.Later, O.Earlier, O.IsOptional);
}
inline auto fields(PreambleTrace &L) {
  return std::tie(L.Files, L.Required, L.Orders);
}

/// Whether `<Name>` is a header of the C++ standard library. A preamble
/// may hold one that a unit does not include.
bool isStandardHeader(llvm::StringRef Name);

/// Watches a preamble being built, and adds to the \p Trace of the layers
/// below.
std::unique_ptr<clang::PPCallbacks> recordTrace(clang::Preprocessor &PP,
                                                PreambleTrace &Trace);

/// Watches a unit that uses the preamble, and sets \p Conflict to the reason if
/// it should not have.
std::unique_ptr<clang::PPCallbacks> validatePreamble(clang::Preprocessor &PP,
                                                     const PreambleTrace &Trace,
                                                     std::string &Conflict);

} // namespace vacuity::gate

#endif
