// Runs the checks on one translation unit, for a caller that wants the results
// as data and not as diagnostics.

#ifndef VACUITY_CHECKS_CORE_UNITANALYSIS_H
#define VACUITY_CHECKS_CORE_UNITANALYSIS_H

#include "lib/suppression/Finding.h"

#include <memory>
#include <string>
#include <vector>

namespace clang {
class ASTContext;
class Decl;
class Preprocessor;
namespace tidy {
class ClangTidyContext;
} // namespace tidy
} // namespace clang

namespace vacuity {

class Check;
class Model;
class OtherUnits;
class Session;

/// Every location is in a file, and is valid while the unit's SourceManager is.
struct UnitOutcome {
  struct Test {
    std::string Name;
    clang::SourceLocation Location;
  };
  /// A place where the analysis stopped at one of its limits.
  struct Limit {
    clang::SourceLocation Location;
    std::string Cause;
  };

  /// The header filters and `vacuity.ExcludeFiles` are already applied.
  std::vector<Finding> Findings;
  std::vector<SuppressedFinding> Suppressed;
  std::vector<Finding> Excused;
  std::vector<Test> Tests;
  std::vector<clang::SourceLocation> Assertions;
  std::vector<Limit> Limits;
};

class UnitAnalysis {
public:
  /// Creates the checks that \p Context enables for its current file. The
  /// context needs no DiagnosticsEngine: nothing is reported through it.
  explicit UnitAnalysis(clang::tidy::ClangTidyContext &Context,
                        OtherUnits *Others = nullptr);
  ~UnitAnalysis();

  /// Wrong option values, each with the option's name and what is allowed.
  std::vector<std::string> configurationErrors() const;

  /// Call this before the unit is parsed.
  void attach(clang::Preprocessor &PP);

  /// Whether a check may read the body of the function \p D. The findings are
  /// the same if every other body is skipped.
  bool needsBody(const clang::Decl &D);
  /// Makes that hold for the whole main file. Call it after attach.
  void readMainFile();
  /// Whether \p D belongs to the standard library.
  bool isLibrary(const clang::Decl &D);

  /// Call this once, after the unit is parsed.
  UnitOutcome run(clang::ASTContext &AST);
  const std::shared_ptr<Session> &session() const { return Shared; }
  /// Call this after run.
  Model &model();
  /// The same, with no check run.
  Model &model(clang::ASTContext &AST);
  /// What the model sees in \p File, or around its \p Line. Call it after run.
  std::string inspect(clang::FileID File, unsigned Line);

private:
  std::shared_ptr<Session> Shared;
  std::vector<std::unique_ptr<Check>> Checks;
};

} // namespace vacuity

#endif
