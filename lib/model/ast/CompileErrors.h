// Remembers where the compiler reports errors.

#ifndef VACUITY_LIB_MODEL_AST_COMPILEERRORS_H
#define VACUITY_LIB_MODEL_AST_COMPILEERRORS_H

#include "clang/Basic/Diagnostic.h"

#include <memory>
#include <vector>

namespace vacuity {

/// Each error, as its own location and those of its notes.
using CompileErrors = std::vector<std::vector<clang::SourceLocation>>;

/// Collects the errors that \p Engine reports from now on, beside its current
/// consumer. After an error, statements can be missing from the AST with no
/// trace, so the AST alone cannot tell which functions to trust.
std::shared_ptr<const CompileErrors>
watchCompileErrors(clang::DiagnosticsEngine &Engine);

} // namespace vacuity

#endif
