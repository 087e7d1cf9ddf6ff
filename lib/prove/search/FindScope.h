// Works out which tests and breaks the user asked about, by paths or by a
// change.

#ifndef VACUITY_LIB_PROVE_SEARCH_FINDSCOPE_H
#define VACUITY_LIB_PROVE_SEARCH_FINDSCOPE_H

#include "lib/prove/build/ProjectBuild.h"
#include "lib/prove/evidence/Scope.h"
#include "lib/prove/verdict/Coverage.h"

namespace vacuity::prove {

struct ScopeRequest {
  /// The kinds of break to report, if the user named any.
  std::set<BreakKind> Kinds;
  /// The first and the last line of each PATH:LINE, by the real path.
  std::multimap<std::string, std::pair<unsigned, unsigned>> Lines;
  /// The name of the one break to try.
  std::string Break;
  /// Whether to name all the code that has no break, and not only the change's.
  bool Lists = false;
};

/// The code that has no break gets \p Notices, or \p Gaps if the build has it
/// and Clang does not. MayDropTests is left unset.
llvm::Expected<Scope> findScope(ProjectBuild &Work, const Sites &All,
                                const ScopeRequest &Asked,
                                std::vector<report::Notice> &Notices,
                                std::vector<report::Gap> &Gaps);

/// Leaves in \p In the share of one shard, which follows from the sources
/// alone.
void keepShare(Shard Part, const Sites &All, Scope &In);

/// A function that only new tests reach is theirs to notice.
void addNewlyReached(const Sites &All, const Coverage &Covers, Scope &In);

/// Whether the change leaves the build with fewer registrations of tests, or
/// with more ways to leave them out.
bool mayDropTests(Workspace &WS);

} // namespace vacuity::prove

#endif
