// The tokens of some text, without preprocessing.

#ifndef VACUITY_LIB_MODEL_SOURCE_RAWTOKENS_H
#define VACUITY_LIB_MODEL_SOURCE_RAWTOKENS_H

#include "clang/Basic/CharInfo.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

namespace vacuity {

/// Clang's raw lexer over a copy of some text, which it needs to end in NUL.
class RawTokens {
public:
  explicit RawTokens(llvm::StringRef Text)
      : Original(Text), Copy(Text), Language(language()),
        Lex(clang::SourceLocation(), Language, Copy.data(), Copy.data(),
            Copy.data() + Copy.size()) {}

  bool next() {
    Lex.LexFromRawLexer(Current);
    return Current.isNot(clang::tok::eof);
  }
  /// If the token begins a directive, goes on to its name, and gives that.
  llvm::StringRef enterDirective() {
    return Current.is(clang::tok::hash) && startsLine() && next() ? identifier()
                                                                  : "";
  }
  bool is(clang::tok::TokenKind Kind) const { return Current.is(Kind); }
  bool startsLine() const { return Current.isAtStartOfLine(); }
  /// Empty unless the token is an identifier or a keyword.
  llvm::StringRef identifier() const {
    if (Current.isNot(clang::tok::raw_identifier))
      return {};
    return text();
  }
  llvm::StringRef text() const {
    return Original.substr(offset() - Current.getLength(), Current.getLength());
  }
  llvm::StringRef rest() const { return Original.substr(offset()); }
  llvm::StringRef restOfLine() const {
    return rest().take_until(clang::isVerticalWhitespace).trim();
  }

  /// Where the token ends.
  size_t offset() const { return Lex.getBufferLocation() - Copy.data(); }

private:
  static clang::LangOptions language() {
    clang::LangOptions Options;
    Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
    Options.LineComment = true;
    return Options;
  }

  llvm::StringRef Original;
  std::string Copy;
  clang::LangOptions Language;
  clang::Lexer Lex;
  clang::Token Current;
};

} // namespace vacuity

#endif
