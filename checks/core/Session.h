// What the checks share while they analyse one translation unit.

#ifndef VACUITY_CHECKS_CORE_SESSION_H
#define VACUITY_CHECKS_CORE_SESSION_H

#include "checks/core/Policy.h"
#include "lib/model/facts/Model.h"

#include "clang-tidy/ClangTidyCheck.h"

#include <map>
#include <mutex>

namespace vacuity {

class Check;

class Session {
public:
  explicit Session(clang::tidy::ClangTidyContext &Context);

  /// The checks, in no order. Each adds itself, and lives as long as the unit.
  std::vector<Check *> Checks;
  std::vector<std::string> ConfigurationErrors;
  /// What the checks have found. It goes to the reporter in finish().
  std::vector<Finding> Reported;
  /// The gate sets it before the analysis.
  OtherUnits *Others = nullptr;

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Stored) const;

  /// Every check may call these, and the first call counts.
  void attach(clang::Preprocessor &PP);
  Model &analyse(clang::ASTContext &AST);
  /// Runs the checks that look at what the others have found.
  void finish();
  /// Hands the findings to clang-tidy.
  void emit();

  clang::tidy::ClangTidyContext &context() { return Context; }
  bool isAttached() const { return Files.has_value(); }
  clang::ASTContext &ast() { return M->ast(); }
  FileClassifier &files() { return *Files; }
  Reporter &reporter() { return *Findings; }
  bool hasCompileErrors() const { return !Errors->empty(); }
  const std::vector<clang::SourceRange> &inactiveRanges() const {
    return *Inactive;
  }
  /// Whether the user's filters let a finding at \p Loc through. clang-tidy
  /// does not apply them to errors.
  bool isWanted(clang::SourceLocation Loc);

private:
  std::string readOption(llvm::StringRef Name, llvm::StringRef Default);

  clang::tidy::ClangTidyContext &Context;
  std::map<std::string, std::string> OptionValues;
  ModelOptions Options;
  ReportingRules Rules;
  std::optional<FileClassifier> Files;
  std::shared_ptr<const CompileErrors> Errors;
  std::shared_ptr<std::vector<clang::SourceRange>> Inactive;
  std::optional<Model> M;
  std::optional<Reporter> Findings;
  bool IsFinished = false;
  bool IsEmitted = false;
};

/// clang-tidy creates each check by itself, and clangd does so on several
/// threads. The checks that are created for one context, before its unit is
/// parsed, get the same session.
class SessionPool {
public:
  std::shared_ptr<Session> sessionFor(clang::tidy::ClangTidyContext &Context);

private:
  std::mutex Lock;
  std::map<const clang::tidy::ClangTidyContext *, std::weak_ptr<Session>>
      Sessions;
};

/// Turns the compiler's diagnostics off while it lives. In clangd, reading a
/// header that has changed since it was parsed would be reported as an error.
class QuietScope {
public:
  explicit QuietScope(clang::DiagnosticsEngine &Engine)
      : Engine(Engine), WasQuiet(Engine.getSuppressAllDiagnostics()) {
    Engine.setSuppressAllDiagnostics(true);
  }
  ~QuietScope() { Engine.setSuppressAllDiagnostics(WasQuiet); }

private:
  clang::DiagnosticsEngine &Engine;
  bool WasQuiet;
};

} // namespace vacuity

#endif
