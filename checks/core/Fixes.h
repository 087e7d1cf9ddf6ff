// Edits to the user's text. Each is empty where it would not be certain.

#ifndef VACUITY_CHECKS_CORE_FIXES_H
#define VACUITY_CHECKS_CORE_FIXES_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"

#include <vector>

namespace vacuity {

using Fixes = std::vector<clang::FixItHint>;

/// Adds \p Statement at the end of \p Block, laid out like the one before it.
Fixes appendStatement(const clang::CompoundStmt &Block,
                      llvm::StringRef Statement, const clang::ASTContext &AST);

/// Adds \p Statement before the one that starts at \p Next, in a file.
Fixes insertStatement(clang::SourceLocation Next, llvm::StringRef Statement,
                      const clang::ASTContext &AST);

/// Adds a comment that suppresses \p Check at \p At, in a file, and that lacks
/// only its reason.
clang::FixItHint startSuppression(clang::SourceLocation At,
                                  llvm::StringRef Check,
                                  const clang::SourceManager &SM);

/// Replaces the tokens in \p Range, unless a macro's definition holds them.
Fixes replaceTokens(clang::SourceRange Range, llvm::StringRef Text,
                    const clang::ASTContext &AST);

/// Adds `#include <Header>` after the leading includes of the file that holds
/// \p User. An empty list if the file has it, and nothing if there is no place.
std::optional<Fixes> addInclude(llvm::StringRef Header,
                                clang::SourceLocation User,
                                const clang::ASTContext &AST);

} // namespace vacuity

#endif
