// The project's tests, assertions, functions and possible breaks.

#ifndef VACUITY_LIB_PROVE_EVIDENCE_SITES_H
#define VACUITY_LIB_PROVE_EVIDENCE_SITES_H

#include "lib/prove/evidence/Probe.h"

#include <array>

namespace vacuity::prove {

/// Indices in the lists of Sites.
using TestId = unsigned;
using BreakId = unsigned;
using FunctionId = unsigned;
using AssertionId = unsigned;

/// Whether some code does anything that a test could see. That may depend on
/// the project's functions that it calls, which other units may define.
struct SideEffects {
  bool AreCertain = false;
  std::vector<std::string> Callees;
};

/// A function of the subject.
struct FunctionSite {
  std::string File;
  Span Whole;
  std::string Name;
  unsigned NameOffset = 0;
  SideEffects Effects;
  /// Whether it frees its first parameter, and else the functions that it gives
  /// it to as their first.
  bool FreesItsObject = false;
  std::vector<std::string> GivesItsObjectTo;
  bool ReturnsValue = false;
  bool ReturnsBool = false;
  bool IsConstexpr = false;
  /// Whether its result is a status, an order, a hash or a time, which tests
  /// rightly compare loosely.
  bool HasLooseResult = false;
  /// The reason to give if it has no break.
  std::string WhyUnbroken;
};

enum class BreakKind : uint8_t { Body, Statement, Result, Condition, Boundary };
inline constexpr std::array<llvm::StringLiteral, 5> BreakKindNames{
    "body", "statement", "result", "condition", "boundary"};

struct TextEdit {
  Span Old;
  std::string New;
};

/// A small change to the subject.
struct Break {
  Probe At;
  BreakKind Kind = BreakKind::Statement;
  /// Where a report shows it.
  unsigned Offset = 0;
  /// What the probe stands for, as a patch.
  std::vector<TextEdit> Edits;
  /// Completes "when ...".
  std::string Description;
  /// Whether it is a store that counts as reached only if it changes the value.
  bool IsStore = false;
  /// Whether it is made only in changed code, since it may not compile for each
  /// use of a template, and each failure costs a build.
  bool NeedsChange = false;
  /// Whether it drops a `throw` or the like, or changes when one runs.
  bool ChangesExit = false;
  /// It is made only if this code has side effects.
  SideEffects Needs = {true, {}};

  /// These are set once all units are read. The name has no line in it.
  FunctionId Function = 0;
  std::string Name;
};

struct TestSite {
  std::string File;
  Span Whole;
  /// It has no file if a macro writes the test's body.
  Probe Entry;
  /// Makes the test fail in its framework's own words. It may have no file.
  Probe Control;
  std::string Name;
  std::string Key;
  unsigned NameOffset = 0;
  unsigned KeyOffset = 0;
  unsigned BodyOffset = 0;
  unsigned Line = 0;
  /// What selects it in GoogleTestFilter, or nothing.
  std::string Filter;
  /// The subject's functions that it calls itself.
  std::vector<std::string> Callees;
  /// Whether it can return at once, and pass.
  bool CanBeLeftOut = false;
  /// False if it passes even if it fails, or only then.
  bool CanTurnRed = true;
  /// Whether its runner expects an exception, a signal or an exit status of it.
  bool ExpectsError = false;
  /// Whether its author has said that it does not always run.
  bool MayNotRun = false;
  /// Whether it may check the subject without running any of its functions.
  bool UsesSubject = false;
  /// Whether it has a way to fail that no probe observes.
  bool MayFailUnobserved = false;
  /// Whether it only says, with a reason, that to get through is enough.
  bool OnlyStatesSuccess = false;
};

enum class AssertionKind : uint8_t {
  Plain,
  /// It hands its operands to a function, in which the failure is observed.
  ByFunction,
  Mock,
  Skip
};

struct AssertionSite {
  Probe At;
  AssertionKind Kind = AssertionKind::Plain;
  unsigned FirstLine = 0;
  unsigned LastLine = 0;
  /// Whether it is a finding if it never runs.
  bool MustRun = false;
  /// The name and the key of its function.
  std::string Owner;
  std::string OwnerKey;
  /// For one in a callback: the offsets of the tests that hand the callback on.
  std::vector<unsigned> PassedBy;
};

/// Each list is in the order of files and places.
struct Sites {
  std::vector<TestSite> Tests;
  std::vector<FunctionSite> Functions;
  std::vector<Break> Breaks;
  std::vector<AssertionSite> Assertions;
  /// The probes that note a failed assertion.
  std::vector<Probe> Observers;
  /// The files that some unit takes for test code.
  std::vector<std::string> TestFiles;
  /// All the project's files that the units include.
  std::vector<std::string> CompiledFiles;

  /// The probes' places in probes(). No probe has zero.
  static unsigned probeOfTest(TestId Test) { return 1 + Test; }
  unsigned probeOfControl(TestId Test) const {
    return probeOfTest(Tests.size()) + Test;
  }
  unsigned probeOfBreak(BreakId Id) const {
    return probeOfControl(Tests.size()) + Id;
  }
  unsigned probeOfAssertion(AssertionId Id) const {
    return probeOfBreak(Breaks.size()) + Id;
  }
  unsigned probeOfObserver(size_t Index) const {
    return probeOfAssertion(Assertions.size()) + Index;
  }
  unsigned probeCount() const { return probeOfObserver(Observers.size()); }

  std::vector<Probe> probes() const;
};

inline auto fields(SideEffects &E) { return std::tie(E.AreCertain, E.Callees); }
inline auto fields(FunctionSite &F) {
  return std::tie(F.File, F.Whole, F.Name, F.NameOffset, F.Effects,
                  F.FreesItsObject, F.GivesItsObjectTo, F.ReturnsValue,
                  F.ReturnsBool, F.IsConstexpr, F.HasLooseResult,
                  F.WhyUnbroken);
}
inline auto fields(TextEdit &E) { return std::tie(E.Old, E.New); }
inline auto fields(Break &B) {
  return std::tie(B.At, B.Kind, B.Offset, B.Edits, B.Description, B.IsStore,
                  B.NeedsChange, B.ChangesExit, B.Needs, B.Function, B.Name);
}
inline auto fields(TestSite &T) {
  return std::tie(T.File, T.Whole, T.Entry, T.Control, T.Name, T.Key,
                  T.NameOffset, T.KeyOffset, T.BodyOffset, T.Line, T.Filter,
                  T.Callees, T.CanBeLeftOut, T.CanTurnRed, T.ExpectsError,
                  T.MayNotRun, T.UsesSubject, T.MayFailUnobserved,
                  T.OnlyStatesSuccess);
}
inline auto fields(AssertionSite &A) {
  return std::tie(A.At, A.Kind, A.FirstLine, A.LastLine, A.MustRun, A.Owner,
                  A.OwnerKey, A.PassedBy);
}
inline auto fields(Sites &S) {
  return std::tie(S.Tests, S.Functions, S.Breaks, S.Assertions, S.Observers,
                  S.TestFiles);
}

} // namespace vacuity::prove

#endif
