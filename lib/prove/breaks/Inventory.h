// The project's tests, assertions and possible breaks, each with its probe.

#ifndef VACUITY_LIB_PROVE_BREAKS_INVENTORY_H
#define VACUITY_LIB_PROVE_BREAKS_INVENTORY_H

#include "lib/prove/run/Survey.h"

namespace vacuity::prove {

/// A small change to the subject.
struct Break {
  Probe At;
  std::string Function;
  unsigned NameOffset = 0;
  /// The code that gives way to Replacement, which is empty for a statement.
  unsigned Begin = 0;
  unsigned End = 0;
  std::string Replacement;
  /// Whether the function has two results only, so that each is worth a test.
  bool IsPredicate = false;
  /// Whether it is a store that counts as reached only if it changes the value.
  bool IsStore = false;

  bool isOfBody() const { return !Replacement.empty(); }
};

struct TestSite {
  Probe Entry;
  /// Makes the test fail in its framework's own words. It may have no file.
  Probe Control;
  std::string Name;
  std::string Key;
  unsigned NameOffset = 0;
  unsigned KeyOffset = 0;
  /// What selects it in GoogleTestFilter, or nothing.
  std::string Filter;
  /// False if it passes even if it fails, or only then.
  bool CanTurnRed = true;
  /// Whether its author has said that it does not always run.
  bool MayNotRun = false;
  /// Whether it may check the subject without running any of its functions.
  bool UsesSubject = false;
};

/// An assertion, or a place where a test skips.
struct AssertionSite {
  Probe At;
  unsigned End = 0;
  /// The name and the key of its function.
  std::string Owner;
  std::string OwnerKey;
  bool IsSkip = false;
  /// For one in a callback: the offsets of the tests that hand the callback on.
  std::vector<unsigned> PassedBy;
};

struct Inventory {
  std::vector<TestSite> Tests;
  std::vector<Break> Breaks;
  std::vector<AssertionSite> Assertions;
  /// The files that some unit takes for test code.
  std::vector<std::string> TestFiles;

  /// The probes' numbers. Zero stands for no test, and for no break.
  static unsigned idOfTest(size_t Index) { return 1 + Index; }
  unsigned idOfControl(size_t Index) const { return 1 + Tests.size() + Index; }
  unsigned idOfBreak(size_t Index) const {
    return 1 + 2 * Tests.size() + Index;
  }
  unsigned idOfAssertion(size_t Index) const {
    return idOfBreak(Breaks.size()) + Index;
  }
  /// By their numbers.
  std::vector<Probe> probes() const;
};

inline auto fields(Break &B) {
  return std::tie(B.At, B.Function, B.NameOffset, B.Begin, B.End, B.Replacement,
                  B.IsPredicate, B.IsStore);
}
inline auto fields(TestSite &T) {
  return std::tie(T.Entry, T.Control, T.Name, T.Key, T.NameOffset, T.KeyOffset,
                  T.Filter, T.CanTurnRed, T.MayNotRun, T.UsesSubject);
}
inline auto fields(AssertionSite &A) {
  return std::tie(A.At, A.End, A.Owner, A.OwnerKey, A.IsSkip, A.PassedBy);
}
inline auto fields(Inventory &I) {
  return std::tie(I.Tests, I.Breaks, I.Assertions, I.TestFiles);
}

/// Each list is in the order of files and places. Units that cannot be parsed
/// are added to \p Gaps.
llvm::Expected<Inventory> takeInventory(Workbench &Bench,
                                        std::vector<report::Gap> &Gaps);

void findBreaks(ParsedUnit &Unit, Model &M, Inventory &Found);
void findTestSites(ParsedUnit &Unit, Model &M, Inventory &Found);

/// A probe that runs \p Statements first in \p Body. It has no file if a macro
/// wrote the braces.
Probe probeAtStartOf(const clang::CompoundStmt &Body, const clang::Decl &Scope,
                     const llvm::Twine &Statements, ParsedUnit &Unit);

} // namespace vacuity::prove

#endif
