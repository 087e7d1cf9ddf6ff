// Declares the few parts of clangd that we use, since its libraries are
// installed without their headers.

#ifndef VACUITY_TOOLS_CLANGD_CLANGD_H
#define VACUITY_TOOLS_CLANGD_CLANGD_H

#include "llvm/ADT/StringRef.h"

#include <memory>

namespace clang::clangd {

struct PublishDiagnosticsParams;

/// Stands for the real class, of which we only ever return a null pointer.
class SymbolIndex {};

int clangdMain(int Argc, char **Argv);

namespace remote {
std::unique_ptr<SymbolIndex> getClient(llvm::StringRef Address,
                                       llvm::StringRef ProjectRoot);
} // namespace remote

} // namespace clang::clangd

#endif
