// Which framework macro a token comes from.

#ifndef VACUITY_LIB_MODEL_SOURCE_MACROORIGINS_H
#define VACUITY_LIB_MODEL_SOURCE_MACROORIGINS_H

#include "lib/model/source/FileClassifier.h"

namespace clang {
class Stmt;
} // namespace clang

namespace vacuity {

/// One use of a macro that a table or an option names.
struct Expansion {
  const Macro *Spec = nullptr;
  /// Where the macro's name stands, perhaps within another macro.
  clang::SourceLocation Name;

  explicit operator bool() const { return Spec != nullptr; }
};

/// It reads source locations alone, and no preprocessor events, so that it
/// gives the same answers for code that comes from a precompiled header.
class MacroOrigins {
public:
  MacroOrigins(const clang::SourceManager &SM, FileClassifier &Files,
               const ModelOptions &Options);

  /// The outermost known macro whose definition produced the token at \p Loc.
  /// There is none for what the user wrote, in its arguments or elsewhere.
  Expansion ownerOf(clang::SourceLocation Loc);

  /// Where the token at \p Loc stands among the arguments of \p Use, or an
  /// invalid location if it is no argument of it.
  clang::SourceLocation asArgumentOf(const Expansion &Use,
                                     clang::SourceLocation Loc);

  /// Frees what was remembered about the expansions seen so far.
  void forgetExpansions() { Owners.clear(); }

  /// Whether the token at \p Loc is what some macro of the project, other than
  /// those that wrap \p Use, made of its arguments.
  bool isChosenByMacro(clang::SourceLocation Loc, const Expansion &Use);

  /// The form that a framework's Condition macros give to the argument of
  /// \p Use at \p Loc, if it has passed through any.
  std::optional<Form> conditionOn(const Expansion &Use,
                                  clang::SourceLocation Loc);

  /// The row of a function that \p S calls, or of a struct that it initialises.
  Expansion callAt(const clang::Stmt &S);

private:
  const Macro *specOf(clang::SourceLocation Definition,
                      clang::SourceLocation Name);

  const clang::SourceManager &SM;
  FileClassifier &Files;
  const ModelOptions &Options;
  llvm::DenseMap<clang::FileID, Expansion> Owners;
  llvm::DenseMap<clang::SourceLocation, const Macro *> Specs;
  llvm::StringMap<Macro> Configured;
};

} // namespace vacuity

#endif
