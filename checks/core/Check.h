// The base of every check.

#ifndef VACUITY_CHECKS_CORE_CHECK_H
#define VACUITY_CHECKS_CORE_CHECK_H

#include "checks/core/Session.h"

#include "llvm/Support/FormatVariadic.h"

namespace vacuity {

struct CheckSetup {
  llvm::StringRef Name;
  clang::tidy::ClangTidyContext &Context;
  std::shared_ptr<Session> Shared;
};

/// A check overrides one of the `check...` methods, asks the model, and calls
/// report(). It never sees a function that holds a compile error.
class Check : public clang::tidy::ClangTidyCheck {
public:
  explicit Check(const CheckSetup &Setup);
  ~Check() override;

  llvm::StringRef name() const { return Name; }
  void analyse(clang::ASTContext &AST);
  /// Whether the check's silence on \p F is sure to mean that there is nothing
  /// to report, whatever is out of sight or is compiled in another
  /// configuration.
  virtual bool isSureOf(const Function &F);
  /// Called once every check has seen every function.
  virtual void checkAfterOthers(Model & /*M*/) {}

  void registerPPCallbacks(const clang::SourceManager &SM,
                           clang::Preprocessor *PP,
                           clang::Preprocessor *ModuleExpanderPP) final;
  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) final;
  void check(const clang::ast_matchers::MatchFinder::MatchResult &Result) final;
  void onEndOfTranslationUnit() final;
  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Stored) final;

protected:
  /// For each function of the test code, tests included.
  virtual void checkTestCode(const Function & /*F*/) {}
  virtual void checkTest(const Test & /*T*/) {}
  virtual void checkSuite(const Suite & /*S*/) {}
  virtual void checkSubject(const Function & /*F*/) {}
  /// For what compares functions with each other. It is not called for a unit
  /// that holds a compile error.
  virtual void checkUnit(Model & /*M*/) {}

  /// Whether its findings hold in a test that passes only if it fails.
  virtual bool holdsIfTestMustFail() const { return false; }

  /// Reads one of the check's own options. Call it in the constructor.
  std::string option(llvm::StringRef Option, llvm::StringRef Default = "");
  NameList nameListOption(llvm::StringRef Option);
  /// The option `Kinds`, which picks among \p All.
  std::vector<std::string> kindsOption(llvm::StringRef All);

  /// Notes and fixes can be added to the finding until the next is reported.
  Finding &report(const Node &At, std::string Message);
  Finding &report(const Test &T, std::string Message);
  Finding &report(const Suite &S, std::string Message);
  /// One about \p Text, which lies in the main file, in the test around it.
  Finding &report(Model &M, llvm::StringRef Text, std::string Message);

  Session &session() const { return *Shared; }
  Reporter &reporter() const { return Shared->reporter(); }

private:
  Finding &reportAt(clang::SourceLocation Where, std::string Message);

  std::string Name;
  std::shared_ptr<Session> Shared;
  std::map<std::string, std::string> OptionValues;
};

/// Code as it is quoted in a message: on one line, and cut if it is long.
std::string quote(llvm::StringRef Code);
std::string quote(const clang::Expr &E, const clang::ASTContext &AST);
std::string quote(clang::QualType Type, const clang::ASTContext &AST);
/// The name of the macro that the user wrote for \p Use.
std::string quoteMacro(const Node &Use);

#define VACUITY_CHECK(Class, Name, Summary)                                    \
  std::unique_ptr<Check> create##Class##Check(const CheckSetup &Setup);
#include "checks/Checks.def"

/// Ends the file of a check, and makes its class known to Checks.def.
#define VACUITY_DEFINE_FACTORY(Class)                                          \
  std::unique_ptr<Check> create##Class##Check(const CheckSetup &Setup) {       \
    return std::make_unique<Class##Check>(Setup);                              \
  }

} // namespace vacuity

#endif
