// Adds the checks to the clang-tidy or clangd that this file is linked into.

#include "checks/core/Module.h"

static const clang::tidy::ClangTidyModuleRegistry::Add<vacuity::Module>
    Registration("vacuity-module", "Finds tests that prove nothing.");
