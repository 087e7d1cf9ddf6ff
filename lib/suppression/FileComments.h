// The comments of one file, and the suppressions among them.

#ifndef VACUITY_LIB_SUPPRESSION_FILECOMMENTS_H
#define VACUITY_LIB_SUPPRESSION_FILECOMMENTS_H

#include "lib/suppression/NoLint.h"

#include "clang/Basic/LangOptions.h"

namespace vacuity {

/// It lexes the text itself, since clangd's preprocessor does not pass on the
/// comments above the first #include. All positions are offsets in the text.
class FileComments {
public:
  struct Comment {
    size_t Offset;
    size_t End;
  };

  /// \p Text must be followed by a NUL, and outlive this object.
  FileComments(llvm::StringRef Text, const clang::LangOptions &Language);

  FileComments(const FileComments &) = delete;
  FileComments &operator=(const FileComments &) = delete;

  /// The text, with a line feed at the end of each line.
  llvm::StringRef text() const { return Text; }
  const std::vector<NoLint> &directives() const { return Directives; }
  /// The same as clang-tidy reads them, for which only a line feed ends a line.
  const std::vector<NoLint> &directivesInClangTidy() const {
    return InClangTidy;
  }

  const Comment *commentAt(size_t Offset) const;
  /// What follows \p Directive on its line and in its comment.
  llvm::StringRef reasonOf(const NoLint &Directive) const;

  /// The line around \p Offset, with the lines that backslashes join to it.
  std::pair<size_t, size_t> logicalLine(size_t Offset) const;
  bool isInMacroDefinition(size_t Offset) const;

  /// What the comments say, without their markers and directives, that are on
  /// the lines from \p First through \p Last, or on lines of their own just
  /// above.
  std::vector<llvm::StringRef> commentsNear(size_t First, size_t Last) const;

  const std::vector<Comment> &comments() const;

private:
  size_t startOfLine(size_t Offset) const {
    return Text.rfind('\n', Offset) + 1;
  }

  llvm::StringRef Text;
  const clang::LangOptions &Language;
  std::vector<NoLint> Directives;
  mutable std::optional<std::vector<Comment>> Comments;
  std::vector<NoLint> InClangTidy;
  /// Holds Text, if that differs from the file's.
  std::string Copy;
};

} // namespace vacuity

#endif
