// Reads the project's units as the gate does, to find the places for probes.

#ifndef VACUITY_LIB_PROVE_SITES_SURVEY_H
#define VACUITY_LIB_PROVE_SITES_SURVEY_H

#include "checks/core/Session.h"
#include "lib/project/parse/Locator.h"
#include "lib/prove/build/ProjectBuild.h"
#include "lib/prove/evidence/Probe.h"

namespace vacuity::prove {

/// One unit, while it is alive.
class ParsedUnit {
public:
  ParsedUnit(ProjectBuild &Work, const UnitReader &Reader,
             clang::Preprocessor &PP, std::shared_ptr<Session> Shared);

  /// The name of the file at \p Loc if it may be rewritten, or else empty.
  llvm::StringRef fileAt(clang::SourceLocation Loc);
  unsigned offsetOf(clang::SourceLocation Loc) const;
  /// Where the token at \p Loc ends.
  unsigned endOf(clang::SourceLocation Loc) const;
  /// The place in a file before which text can be inserted to precede \p Loc.
  /// It is invalid in the middle of a macro's definition.
  clang::SourceLocation startInFile(clang::SourceLocation Loc) const;
  /// Where \p Range is written, if that is all in \p File.
  std::optional<Span> spanIn(llvm::StringRef File, clang::SourceRange Range);
  Span spanOf(const clang::Decl &D) const;
  /// A probe round \p Where in the function \p Scope, with no text yet.
  Probe probeAt(Span Where, const clang::Decl &Scope);
  /// A probe that runs \p Statements first in \p Body. It has no file if a
  /// macro wrote the braces.
  Probe probeAtStartOf(const clang::CompoundStmt &Body,
                       const clang::Decl &Scope, const llvm::Twine &Statements);
  /// The names that follow a minus sign in any source of the build.
  const llvm::StringSet<> &negatedNames();

  ProjectBuild &Work;
  clang::Preprocessor &PP;
  std::shared_ptr<Session> Shared;
  Locator Names;

private:
  const UnitReader &Reader;
  llvm::DenseMap<clang::FileID, bool> IsRewritable;
  std::optional<llvm::StringSet<>> Negated;
};

struct Survey {
  /// Its replies are cached under this, unless it is empty.
  std::string Name;
  /// Whether to parse the unit at all.
  std::function<bool(const Unit &)> Wants;
  /// Runs in a worker, and its reply is given to Take in this process.
  std::function<std::string(ParsedUnit &, Model &)> Read;
  std::function<void(llvm::StringRef)> Take;
  /// Texts that stand in for files.
  std::map<std::string, std::string> Overlay = {};
};

/// Units that cannot be parsed are added to \p Gaps.
llvm::Error surveyUnits(ProjectBuild &Work, const Survey &How,
                        std::vector<report::Gap> &Gaps);

/// How code in another scope names \p D.
std::string spellingOf(const clang::NamedDecl &D);

/// Why the real path \p Path is not the project's own file, such as that it is
/// generated. Empty if it is the project's own.
llvm::StringRef whyForeign(Workspace &WS, const std::string &Path);
inline bool isOwnFile(Workspace &WS, const std::string &Path) {
  return whyForeign(WS, Path).empty();
}

} // namespace vacuity::prove

#endif
