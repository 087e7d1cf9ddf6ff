// Sets and patterns of names, and the words of an identifier.

#ifndef VACUITY_LIB_CATALOG_NAMES_H
#define VACUITY_LIB_CATALOG_NAMES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

#include <optional>
#include <string>
#include <vector>

namespace vacuity {

/// The names in \p Patterns, which are separated by spaces and may use braces
/// as a shell does: "{EXPECT,ASSERT}_TRUE FAIL" holds three.
std::vector<std::string> expandNames(llvm::StringRef Patterns);

/// A fixed set of names, which may be qualified ("std::sort").
class NameSet {
public:
  /// \p Patterns is written as for expandNames.
  NameSet(const char *Patterns = "");

  bool contains(llvm::StringRef Name) const { return Names.count(Name) != 0; }

  bool empty() const { return Names.empty(); }

  /// Whether a member ends in \p Identifier. It saves building a qualified
  /// name.
  bool mayContain(llvm::StringRef Identifier) const {
    return Identifiers.count(Identifier) != 0;
  }

  const llvm::StringSet<> &identifiers() const { return Identifiers; }

private:
  llvm::StringSet<> Names;
  llvm::StringSet<> Identifiers;
};

/// A regular expression. An empty one matches nothing.
class Pattern {
public:
  Pattern(const char *Text = "") : Pattern(llvm::StringRef(Text)) {}
  explicit Pattern(llvm::StringRef Text);

  bool empty() const { return !Compiled; }
  bool matches(llvm::StringRef Text) const {
    return Compiled && Compiled->match(Text);
  }

  /// What its first group matches in \p Text, or nothing.
  llvm::StringRef group(llvm::StringRef Text) const;

private:
  std::optional<llvm::Regex> Compiled;
};

/// The words of an identifier or sentence, in lower case: "kHTTPStatus_OK" is
/// k, http, status, ok.
llvm::SmallVector<std::string> splitWords(llvm::StringRef Text);

bool hasWord(llvm::StringRef Text, const NameSet &Words);

} // namespace vacuity

#endif
