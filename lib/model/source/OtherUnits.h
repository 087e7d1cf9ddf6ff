// What a unit can learn from the other units of its project.

#ifndef VACUITY_LIB_MODEL_SOURCE_OTHERUNITS_H
#define VACUITY_LIB_MODEL_SOURCE_OTHERUNITS_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace vacuity {

struct FunctionSummary;

/// Whether a runner in another unit has a function among its tests.
enum class IsListed : uint8_t {
  No,
  /// The runner's text could spell its name, as in an inactive `#if`.
  Perhaps,
  Yes,
};

/// The gate has one. clang-tidy and clangd do not.
class OtherUnits {
public:
  virtual ~OtherUnits() = default;

  /// Null if no unit defines \p D, or if several do and they disagree.
  virtual const FunctionSummary *summaryOf(const clang::FunctionDecl &D) = 0;
  /// The same, for the subject. It is known for the sources that name a
  /// generator, and for those that were asked for in an earlier parse.
  virtual const FunctionSummary *
  summaryOfSubject(const clang::FunctionDecl &D) = 0;
  /// Asks for that summary, if the source of \p D has \p Word. It costs the
  /// gate a parse of that source, and a second one of this unit.
  virtual void askForSubject(const clang::FunctionDecl &D,
                             llvm::StringRef Word) = 0;
  virtual IsListed listingOf(const clang::FunctionDecl &D) = 0;
};

} // namespace vacuity

#endif
