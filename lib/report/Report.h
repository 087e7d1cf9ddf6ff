// What a run of the gate has to say, in no particular format.

#ifndef VACUITY_LIB_REPORT_REPORT_H
#define VACUITY_LIB_REPORT_REPORT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace vacuity::report {

enum ExitStatus { Clean = 0, HasFindings = 1, NotAnalysed = 2 };

/// Every string in this header is valid UTF-8, and every path is relative to
/// the project's root where that is possible.
struct Position {
  std::string File;
  /// Zero for a whole file.
  unsigned Line = 0;
  /// In bytes, as compilers count.
  unsigned Column = 0;
  /// In characters, as editors count.
  unsigned Character = 0;
  unsigned Offset = 0;
};

struct ReportedNote {
  Position At;
  std::string Message;
};

struct Edit {
  Position Begin;
  Position End;
  std::string Text;
  /// Of the file's contents that the edit was made for.
  std::string FileDigest;
};

struct ReportedFinding {
  std::string Check;
  Position At;
  std::string SourceLine;
  /// The lines around it, of which the first has the number ExcerptLine.
  std::string Excerpt;
  unsigned ExcerptLine = 0;
  std::string Message;
  std::string Test;
  /// The name by which baselines and fingerprints know the test, if not Test.
  std::string TestKey;
  /// The code that the finding is about, without its layout and comments.
  std::string Code;
  /// A digest of the text that follows, which tells copies apart.
  std::string Context;
  /// Whether something tried to hide the finding without stating a reason.
  bool WasHidden = false;
  bool IsError = false;
  /// Whether it shows a sign of a mistake. Otherwise it is a weakness.
  bool IsDefect = true;
  /// Weaknesses with the same cause are shown together, with one remedy. The
  /// cause follows their number: "tests end in 'verify'".
  std::string Cause;
  std::string Remedy;
  /// The functions that would settle it if they were known to assert.
  std::vector<std::string> Callees;
  /// Whether it gives the run status 1.
  bool Fails = true;
  std::vector<ReportedNote> Notes;
  std::vector<Edit> Fix;
  std::string Fingerprint;
  /// What GitHub's code scanning knows its line by. Empty if that is not known.
  std::string LineHash;
  /// Until the gate has read the other files: a name that none of them may use
  /// if the finding is to hold, then names of which one must use half.
  std::vector<std::string> Proviso;

  const std::string &testKey() const {
    return TestKey.empty() ? Test : TestKey;
  }
  llvm::StringRef rank() const { return IsDefect ? "defect" : "weakness"; }
  llvm::StringRef level() const { return IsError ? "error" : "warning"; }
};

struct Suppression {
  ReportedFinding Hidden;
  Position Comment;
  std::string Reason;
};

/// Something that was asked for and not analysed.
struct Gap {
  /// Empty if the whole run failed.
  std::string File;
  std::string Cause;
  /// Whether it is a file with tests that the build leaves out.
  bool IsUnbuilt = false;
};

/// Something that a reviewer should see.
struct Notice {
  std::string Kind;
  std::string File;
  std::string Message;
  /// These are for a weakened test, which alone can fail the run.
  unsigned Line = 0;
  std::string Test = {};
  bool Fails = false;

  Position position() const { return {File, Line, 1, 1}; }
};

/// Opens the note that has a command, which follows the one with the remedy.
inline constexpr llvm::StringLiteral RetryLead = "to try it again: ";

inline constexpr llvm::StringLiteral WeakenedTest = "weakened-test";

/// A break of the subject that made one of a test's own assertions fail.
struct Proof {
  std::string Test;
  Position TestAt;
  /// Of the break. Its name is empty where the change was undone.
  Position At;
  std::string Description;
  std::string Break;
  Position Assertion;

  std::string sentence() const {
    return "test '" + Test + "' fails at " + Assertion.File + ":" +
           std::to_string(Assertion.Line) + " when " + Description;
  }
};

struct ListedBreak {
  std::string Name;
  Position At;
  std::string Kind;
  std::string Description;
  std::vector<Edit> Edits = {};
  /// Empty if it was only listed.
  std::string Outcome = {};
  std::vector<std::string> Tests = {};
  /// These are for a break that was tried by itself.
  std::string Patch = {};
  std::vector<std::string> ReachedBy = {};
  std::string Output = {};

  bool isNoticed() const {
    return Outcome == "noticed" || Outcome == "crashed" ||
           Outcome == "timed-out";
  }
  bool isMissed() const {
    return Outcome == "unnoticed" || Outcome == "unreached";
  }
};

/// A file that has listed breaks.
struct BrokenFile {
  std::string Digest;
  /// Its bytes, which need not be UTF-8. A JSON report does not hold them.
  std::string Text = {};
};

/// What `vacuity prove` was asked for.
enum class Subject : uint8_t { Findings, ListOfBreaks, OneBreak };

struct Counts {
  unsigned Files = 0;
  unsigned Tests = 0;
  unsigned Assertions = 0;
  /// Files with no test code and no seed call.
  unsigned Skipped = 0;
  unsigned Excluded = 0;
  /// Files that the change cannot have affected.
  unsigned Unaffected = 0;
  /// Findings that the base or the baseline already has.
  unsigned OldFindings = 0;
};

/// A home-made macro, and the form by which an option could name it for
/// clang-tidy. That is empty if a use of it fits none.
using LearntAssertion = std::pair<std::string, std::string>;

struct Report {
  /// The commit that was compared with, if any. The findings and suppressions
  /// are then the new ones.
  std::string Base;
  /// The defects come first.
  std::vector<ReportedFinding> Findings;
  std::vector<Suppression> Suppressions;
  std::vector<Gap> Gaps;
  std::vector<Notice> Notices;
  /// Only from `vacuity prove`.
  std::optional<std::vector<Proof>> Proofs;
  std::vector<ListedBreak> Breaks;
  std::map<std::string, BrokenFile> Sources;
  /// For `vacuity init`. No format shows them.
  std::set<LearntAssertion> Learnt;
  Subject About = Subject::Findings;
  Counts Counted;

  ExitStatus status() const;
  /// One line that says what was found, and how much was analysed.
  std::string summary() const;
};

/// Findings of one rank and check that have the same cause.
struct Group {
  std::vector<const ReportedFinding *> Findings;

  const ReportedFinding &first() const { return *Findings.front(); }
  /// "148 expectations accept any exception, in 2 tests".
  std::string title() const;
};

/// The groups of defects, then those of weaknesses; among each, the largest
/// first. An error, and a weakness with no cause, are grouped as defects are:
/// by their check alone.
std::vector<Group> groupByCause(llvm::ArrayRef<ReportedFinding> Findings);

/// "1 file", "2 files".
std::string countOf(size_t Count, llvm::StringRef Noun);

inline constexpr size_t MostListed = 5;

/// "a, b, c, d, e and 2 more". Given the \p Count of all, the first MostListed
/// names are enough.
std::string listSome(llvm::ArrayRef<std::string> Names, uint64_t Count = 0);

} // namespace vacuity::report

#endif
