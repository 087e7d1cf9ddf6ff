// What a check reports.

#ifndef VACUITY_LIB_SUPPRESSION_FINDING_H
#define VACUITY_LIB_SUPPRESSION_FINDING_H

#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/SourceLocation.h"

#include <optional>
#include <string>
#include <vector>

namespace vacuity {

struct Note {
  clang::SourceLocation Location;
  std::string Message;
};

/// What the other files of the project must show for a finding to hold. Only
/// the gate can tell.
struct Proviso {
  /// No other file uses this name. Empty if the finding holds as it is.
  std::string Unused;
  /// If there are any, one other source file uses half of these.
  std::vector<std::string> Peers;
};

/// What a finding has in common with others that may be what the author meant.
struct Weakness {
  /// Follows a number: "tests end in 'verify'".
  std::string Cause;
  std::string Remedy;
  /// The functions that would settle it if they were known to assert.
  std::vector<std::string> Callees = {};
};

/// Once it has passed through the Reporter, every location of a finding is in
/// a file, never inside a macro.
struct Finding {
  std::string Check;
  clang::SourceLocation Location;
  /// The code that the finding is about, as a token range: an assertion, a
  /// call, the head of a handler or loop, a test's name.
  clang::SourceRange Code;
  std::string Message;
  /// The enclosing test's name. Outside a test, the enclosing function's or
  /// variable's.
  std::string Test;
  /// The name by which baselines and fingerprints know that test.
  std::string TestKey;
  bool IsAboutWholeTest = false;
  /// The assertion that was meant to use what this finding is about.
  clang::SourceLocation MeantFor;
  /// Whether something tried to hide the finding without stating a reason.
  bool IsError = false;
  /// Empty for a defect, which shows a sign of a mistake.
  std::optional<Weakness> AsWeakness;
  /// The words that keep it from being a defect: they make it a weakness, or
  /// else no finding. In code that a change adds they must be a reason.
  std::optional<std::string> Excuse;
  Proviso HoldsIf;
  std::vector<Note> Notes;
  /// Edits that belong together. One that adds an #include is the same for
  /// every finding of a file that needs it.
  std::vector<clang::FixItHint> Fixes;

  bool isOnlyExcused() const { return Excuse && !AsWeakness; }
  /// Ranks it as a weakness, whose remedy is \p Remedy or else the last note.
  Finding &weakness(std::string Cause, std::string Remedy = "") {
    AsWeakness = {std::move(Cause),
                  Remedy.empty() ? Notes.back().Message : std::move(Remedy)};
    return *this;
  }
  Finding &note(clang::SourceLocation Where, std::string Text) {
    Notes.push_back({Where, std::move(Text)});
    return *this;
  }
  /// A note at the finding's own place.
  Finding &advise(std::string Text) { return note(Location, std::move(Text)); }
};

/// A finding that a comment hides with a stated reason.
struct SuppressedFinding {
  Finding Hidden;
  clang::SourceLocation Comment;
  std::string Reason;
};

} // namespace vacuity

#endif
