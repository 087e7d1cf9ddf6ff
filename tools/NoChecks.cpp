#include "checks/Module.h"

void vacuity::Module::addCheckFactories(
    clang::tidy::ClangTidyCheckFactories &) {}
