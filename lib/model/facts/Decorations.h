// What the macros that define, group and register tests say about them.

#ifndef VACUITY_LIB_MODEL_FACTS_DECORATIONS_H
#define VACUITY_LIB_MODEL_FACTS_DECORATIONS_H

#include "lib/model/source/SourceModel.h"

#include <deque>

namespace vacuity {

struct Test;

/// What tests and suites have in common.
struct Decorated {
  const Framework *Owner = nullptr;
  /// A test's has its suite, where the framework names one: "Suite.Name".
  std::string Name;
  clang::SourceLocation NameLocation;
  /// Where its definition starts, or its first decorator.
  clang::SourceLocation Start;
  /// Whether it is never run, and whether it passes even if it fails.
  bool IsDisabled = false;
  bool MayFail = false;
  /// Whether its macro says why, or the reason is its suite's to give.
  bool IsDescribed = false;
  /// Whether it passes only if something in it fails.
  bool MustFail = false;
  /// Whether the runner expects an exception, a signal or an exit status of it.
  bool IsJudged = false;
  /// Whether its macro gives it a fixture that the model does not follow.
  bool HasUnknownFixture = false;
  /// Free functions that the framework calls before and after a test.
  llvm::SmallVector<const clang::FunctionDecl *, 0> SetUps;
  llvm::SmallVector<const clang::FunctionDecl *, 0> TearDowns;

  /// Takes in what the arguments of \p Use say.
  void decorate(const Expansion &Use, const clang::ASTContext &AST);
  void inherit(const Decorated &Group);
};

/// A macro that names a group of tests, or instantiates one.
struct Suite : Decorated {
  Expansion Invocation;
};

/// The suites among \p Headings, which are the uses of macros for suites and
/// decorators in the order written. It applies them all to \p Tests.
std::deque<Suite> findSuites(SourceModel &Unit,
                             llvm::ArrayRef<Expansion> Headings,
                             std::deque<Test> &Tests);

} // namespace vacuity

#endif
