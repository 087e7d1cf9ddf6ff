// The clang-tidy module that offers every check.

#ifndef VACUITY_CHECKS_CORE_MODULE_H
#define VACUITY_CHECKS_CORE_MODULE_H

#include "clang-tidy/ClangTidyModule.h"
#include "llvm/ADT/ArrayRef.h"

namespace vacuity {

struct CheckInfo {
  /// The full name, such as "vacuity-tautology".
  llvm::StringRef Name;
  /// What it finds, as a noun phrase in lower case.
  llvm::StringRef Summary;
};

/// Every check, sorted by name.
llvm::ArrayRef<CheckInfo> allChecks();

/// The check whose name is spelled most like \p Name.
llvm::StringRef nearestCheck(llvm::StringRef Name);

/// The value of `vacuity.NAME`. clang-tidy's --dump-config drops every option
/// that does not start with the name of an enabled check. So it is also stored,
/// and read, as `CHECK.vacuity.NAME`.
std::string readSharedOption(clang::tidy::ClangTidyContext &Context,
                             llvm::StringRef Name, llvm::StringRef Default);

class Module : public clang::tidy::ClangTidyModule {
public:
  void
  addCheckFactories(clang::tidy::ClangTidyCheckFactories &Factories) override;
};

} // namespace vacuity

#endif
