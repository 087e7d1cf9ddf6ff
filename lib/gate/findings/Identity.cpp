#include "lib/gate/findings/Identity.h"

#include "lib/support/Digest.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;

namespace vacuity::gate {

static std::string joinContinuedLines(StringRef Code) {
  std::string Joined;
  while (!Code.empty())
    if (!Code.consume_front("\\\n") && !Code.consume_front("\\\r\n")) {
      if (Code.front() != '\r')
        Joined += Code.front();
      Code = Code.drop_front();
    }
  return Joined;
}

std::string normaliseCode(StringRef Code) {
  const std::string Text = joinContinuedLines(Code);
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  clang::Lexer Raw(clang::SourceLocation(), Language, Text.data(), Text.data(),
                   Text.data() + Text.size());

  std::string Normal;
  bool AfterString = false;
  clang::Token Token;
  for (Raw.LexFromRawLexer(Token); Token.isNot(clang::tok::eof);
       Raw.LexFromRawLexer(Token)) {
    StringRef Spelling(Raw.getBufferLocation() - Token.getLength(),
                       Token.getLength());
    if (AfterString && Token.is(clang::tok::string_literal) &&
        Spelling.consume_front("\""))
      Normal.pop_back();
    else if (!Normal.empty() &&
             clang::isAsciiIdentifierContinue(Normal.back()) &&
             clang::isAsciiIdentifierContinue(Spelling.front()))
      Normal += ' ';
    Normal += Spelling;
    AfterString = clang::tok::isStringLiteral(Token.getKind());
  }
  if (!Normal.empty())
    return Normal;
  // The finding is about a comment.
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  return join(Words, " ");
}

std::string identityOf(StringRef Check, StringRef Test, StringRef Code) {
  return digestAll({Check.str(), Test.str(), Code.str()});
}

std::string identityOf(const report::ReportedFinding &F) {
  return identityOf(F.Check, F.testKey(), F.Code);
}

MatchKey matchKeyOf(const report::ReportedFinding &F) {
  return {identityOf(F), F.At.File, F.Context, F.WasHidden};
}

std::vector<std::optional<size_t>> match(ArrayRef<MatchKey> Now,
                                         ArrayRef<MatchKey> Before) {
  // The closest likeness goes first, so that of two copies the new one is left.
  enum Likeness { SameContext, SameFile, Anywhere };
  std::vector<std::optional<size_t>> Matches(Now.size());
  std::vector<bool> Used(Before.size());
  for (const Likeness Level : {SameContext, SameFile, Anywhere}) {
    const auto KeyOf = [&](const MatchKey &S, bool WasHidden) {
      return std::make_tuple(
          StringRef(S.Identity), Level <= SameFile ? StringRef(S.File) : "",
          Level == SameContext ? StringRef(S.Context) : "", WasHidden);
    };
    std::multimap<std::tuple<StringRef, StringRef, StringRef, bool>, size_t>
        Free;
    for (const auto &[I, Old] : enumerate(Before))
      if (!Used[I] && (Level != Anywhere || Old.MayHaveMoved))
        Free.emplace(KeyOf(Old, Old.WasHidden), I);

    for (const bool OnceHidden : {false, true})
      for (const auto &[I, New] : enumerate(Now)) {
        const auto [At, End] =
            Free.equal_range(KeyOf(New, New.WasHidden || OnceHidden));
        if (Matches[I] || At == End)
          continue;
        Matches[I] = At->second;
        Used[At->second] = true;
        Free.erase(At);
      }
  }
  return Matches;
}

} // namespace vacuity::gate
