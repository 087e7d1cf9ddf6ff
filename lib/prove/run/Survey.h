// Parses the project's units in workers, to find the places for probes.

#ifndef VACUITY_LIB_PROVE_RUN_SURVEY_H
#define VACUITY_LIB_PROVE_RUN_SURVEY_H

#include "checks/core/Session.h"
#include "lib/gate/parse/Locator.h"
#include "lib/prove/run/Probes.h"

namespace vacuity::prove {

/// One unit, while it is alive.
class ParsedUnit {
public:
  ParsedUnit(Workbench &Bench, clang::Preprocessor &PP,
             clang::tidy::ClangTidyContext &Context);

  /// The name of the file at \p Loc if it may be rewritten, or else empty.
  llvm::StringRef fileAt(clang::SourceLocation Loc);
  unsigned offsetOf(clang::SourceLocation Loc) const;
  /// Where the token at \p Loc ends.
  unsigned endOf(clang::SourceLocation Loc) const;
  /// The place in a file before which text can be inserted to precede \p Loc.
  /// It is invalid in the middle of a macro's definition.
  clang::SourceLocation startInFile(clang::SourceLocation Loc) const;
  /// A probe at \p Open in the function \p Scope, with no text yet.
  Probe probeAt(clang::SourceLocation Open, const clang::Decl &Scope);

  Workbench &Bench;
  clang::Preprocessor &PP;
  clang::tidy::ClangTidyContext &Context;
  std::shared_ptr<Session> Shared;
  gate::Locator Names;

private:
  llvm::DenseMap<clang::FileID, bool> IsRewritable;
};

struct Survey {
  /// Whether to parse the unit at all.
  std::function<bool(const gate::Unit &)> Wants;
  /// Runs in a worker, and its reply is given to Take in this process.
  std::function<std::string(ParsedUnit &, Model &)> Read;
  std::function<void(llvm::StringRef)> Take;
  /// Texts that stand in for files.
  std::map<std::string, std::string> Overlay = {};
};

/// Gives the units that could not be parsed.
llvm::Expected<std::vector<report::Gap>> surveyUnits(Workbench &Bench,
                                                     const Survey &How);

/// How code in another scope names \p D.
std::string spellingOf(const clang::NamedDecl &D);

/// Whether the real path \p Path is the project's own file: not generated,
/// copied from elsewhere, or excluded.
bool isOwnFile(gate::Workspace &WS, const std::string &Path);

} // namespace vacuity::prove

#endif
