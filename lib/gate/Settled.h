// Spares an edited file the parse of its unedited tests that had no finding.

#ifndef VACUITY_LIB_GATE_SETTLED_H
#define VACUITY_LIB_GATE_SETTLED_H

#include "checks/core/UnitAnalysis.h"
#include "lib/gate/Outline.h"
#include "lib/gate/UnitResult.h"

#include <map>
#include <tuple>

namespace clang {
class SourceManager;
} // namespace clang

namespace vacuity::gate {

/// A test that has no finding, and bears on none.
struct SettledTest {
  /// That of its piece.
  std::string Digest;
  std::string Name;
  /// From the start of its piece.
  unsigned NameOffset = 0;
  std::vector<unsigned> Assertions;
};

/// What one parse of a file leaves for the next.
struct Settled {
  /// The digest of the text outside the tests.
  std::string Rest;
  /// The digest of what else the tests' findings rest on, in the same file.
  std::string Shared;
  std::vector<SettledTest> Tests;
};

inline auto fields(SettledTest &T) {
  return std::tie(T.Digest, T.Name, T.NameOffset, T.Assertions);
}
inline auto fields(Settled &S) { return std::tie(S.Rest, S.Shared, S.Tests); }

/// The text of a file without the tests that are settled.
class Abridgement {
public:
  Abridgement(std::string Text, const ModelOptions &Options,
              const Settled &Earlier);

  llvm::StringRef whole() const { return Whole; }
  /// Everything in it has the offset and the line that it has in the whole.
  llvm::StringRef abridged() const { return Abridged; }
  size_t leftOut() const { return LeftOut.size(); }

  /// Turns \p Result, which describes the \p Outcome of the abridged text, into
  /// that of the whole. Gives nothing if the edit may bear on what was left
  /// out.
  std::optional<Settled> complete(const UnitOutcome &Outcome,
                                  const clang::SourceManager &Sources,
                                  const std::string &File,
                                  UnitResult &Result) const;

private:
  std::string Whole;
  std::string Abridged;
  Outline Parts;
  std::string EarlierShared;
  /// By the number of its piece.
  std::map<size_t, SettledTest> LeftOut;
};

} // namespace vacuity::gate

#endif
