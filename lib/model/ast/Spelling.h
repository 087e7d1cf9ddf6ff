// How code is written in its file, macros included.

#ifndef VACUITY_LIB_MODEL_AST_SPELLING_H
#define VACUITY_LIB_MODEL_AST_SPELLING_H

#include "clang/AST/ASTContext.h"

namespace vacuity {

/// The text of the file from the first token of \p Range through the last. A
/// macro counts as the text of its use.
llvm::StringRef textOf(clang::SourceRange Range, const clang::ASTContext &AST);

/// The identifier that is spelled at \p Loc.
llvm::StringRef identifierAt(clang::SourceLocation Loc,
                             const clang::SourceManager &SM);

/// The names of the macros whose definitions produced the token at \p Loc, the
/// innermost first. Macros that only took it as an argument are left out.
llvm::SmallVector<llvm::StringRef> macrosBehind(clang::SourceLocation Loc,
                                                const clang::SourceManager &SM);

/// Whether there is such a macro.
inline bool isFromMacro(clang::SourceLocation Loc,
                        const clang::ASTContext &AST) {
  return !macrosBehind(Loc, AST.getSourceManager()).empty();
}

/// Where each of those macros is named.
llvm::SmallVector<clang::SourceLocation>
macroUsesBehind(clang::SourceLocation Loc, const clang::SourceManager &SM);

} // namespace vacuity

#endif
