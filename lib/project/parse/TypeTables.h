// Sizes Clang's tables of types for a unit that includes the C++ library.

#ifndef VACUITY_LIB_PROJECT_PARSE_TYPETABLES_H
#define VACUITY_LIB_PROJECT_PARSE_TYPETABLES_H

namespace clang {
class ASTContext;
} // namespace clang

namespace vacuity {

/// The tables keep no hashes, so each collision and each doubling describes
/// types anew. That takes a twentieth of a parse.
void reserveTypeTables(clang::ASTContext &AST);

} // namespace vacuity

#endif
