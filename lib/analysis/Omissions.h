// Looks for signs that a test with no assertion was meant to have one.

#ifndef VACUITY_LIB_ANALYSIS_OMISSIONS_H
#define VACUITY_LIB_ANALYSIS_OMISSIONS_H

#include "lib/model/facts/Model.h"
#include "lib/suppression/Reporter.h"

namespace vacuity {

struct Omission {
  enum class Kind : uint8_t {
    /// These are signs of a mistake.
    CommentedOut,
    Inert,
    Unfinished,
    Empty,
    DroppedAnswer,
    /// Its name or a comment says that it only has to get through.
    Survives,
    /// At is its last call of the subject, if it makes one.
    OnlyCalls,
  };
  Kind Is;
  const Node *At = nullptr;
  /// The line of a comment that shows it.
  llvm::StringRef Remark = {};

  bool showsMistake() const { return Is < Kind::Survives; }
};

/// Whether a word such as "crash" or "unused", or a cast to `void`, is
/// believed.
enum class Marks : uint8_t { Count, Ignore };

/// What best explains that nothing in \p T can fail.
Omission omissionIn(const Test &T, Reporter &Comments, Marks Said);

/// The lines of the comments in \p T and just above it.
std::vector<llvm::StringRef> remarksIn(const Test &T, Reporter &Comments);

/// The qualified names of the subject's functions that \p F calls, itself or
/// through helpers.
std::vector<std::string> subjectCalledBy(const Function &F);

} // namespace vacuity

#endif
