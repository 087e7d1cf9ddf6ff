// Small questions about Clang's AST that have nothing to do with testing.

#ifndef VACUITY_LIB_MODEL_SYNTAX_H
#define VACUITY_LIB_MODEL_SYNTAX_H

#include "lib/catalog/Names.h"
#include "lib/model/Options.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"

#include <optional>
#include <string>

namespace vacuity {

/// Empty for operators, constructors and other things with no plain name.
llvm::StringRef identifierOf(const clang::NamedDecl *D);

/// Without inline namespaces and template arguments: "std::basic_string::find".
std::string qualifiedName(const clang::NamedDecl &D);

/// All of these accept null.
bool isNamed(const clang::NamedDecl *D, const NameSet &Names);
bool isNamed(const clang::NamedDecl *D, const NameList &Names);
bool hasAnnotation(const clang::Decl *D, llvm::StringRef Text);

/// The template that \p D was instantiated from, or \p D.
const clang::FunctionDecl &patternOf(const clang::FunctionDecl &D);
/// The same for a class: its definition, or null if it has none.
const clang::CXXRecordDecl *patternOf(const clang::CXXRecordDecl *D);

/// The class of \p Type, through references and, where it depends on a template
/// parameter, as its primary template.
const clang::CXXRecordDecl *classOf(clang::QualType Type);

/// The patterns of \p Class and of all its bases, the most derived first.
llvm::SmallVector<const clang::CXXRecordDecl *>
withBases(const clang::CXXRecordDecl *Class);

/// The type arguments of a template specialization, packs included.
llvm::SmallVector<clang::QualType> typeArguments(clang::QualType Type);
llvm::SmallVector<clang::QualType>
typeArguments(llvm::ArrayRef<clang::TemplateArgument> Arguments);

/// \p E as it is written: without parentheses, temporaries, and the casts,
/// copies and conversions that the compiler adds.
const clang::Expr *asWritten(const clang::Expr *E);
/// The same, and without explicit casts, copies and std::move.
const clang::Expr *withoutCasts(const clang::Expr *E);

/// A call or a construction, seen alike.
struct Call {
  /// Null for a call through a pointer, or one that a template leaves open.
  const clang::FunctionDecl *Callee = nullptr;
  /// What a method or member operator is called on.
  const clang::Expr *Object = nullptr;
  /// Without Object, and without default arguments.
  llvm::ArrayRef<const clang::Expr *> Arguments;

  /// Whether the callee can change what argument \p Index names or points to.
  bool canWrite(unsigned Index) const;
};
std::optional<Call> callOf(const clang::Stmt *S);
const clang::FunctionDecl *calleeOf(const clang::Stmt *S);

/// A built-in or overloaded binary operator.
struct Binary {
  clang::BinaryOperatorKind Operator;
  const clang::Expr *Left;
  const clang::Expr *Right;
  clang::SourceLocation Location;
  /// Null if it is built in.
  const clang::FunctionDecl *Overload;
};
std::optional<Binary> binaryOf(const clang::Stmt *S);

/// The variable, or member of `this`, that \p S is.
const clang::ValueDecl *variableOf(const clang::Stmt *S);
/// The variable of which \p E is a part or a view: `v` in `&v.at(1).x`.
const clang::ValueDecl *rootOf(const clang::Expr *E);
/// Whether \p D is a variable that lives and dies within one call.
bool isLocal(const clang::ValueDecl *D);

std::optional<int64_t> constantOf(const clang::Expr *E,
                                  const clang::ASTContext &AST);
std::optional<bool> truthOf(const clang::Expr *E, const clang::ASTContext &AST);
/// The text of a string literal, or of a constant that holds one.
std::optional<llvm::StringRef> stringOf(const clang::Expr *E);
bool isNull(const clang::Expr *E, clang::ASTContext &AST);

/// Whether both are the same operations on the same declarations.
bool sameCode(const clang::Stmt *A, const clang::Stmt *B,
              const clang::ASTContext &AST);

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

} // namespace vacuity

#endif
