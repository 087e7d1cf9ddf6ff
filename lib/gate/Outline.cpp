#include "lib/gate/Outline.h"

#include "lib/catalog/Framework.h"
#include "lib/gate/Digest.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace vacuity::gate {
namespace {

struct Word {
  tok::TokenKind Kind;
  size_t Begin;
  size_t End;
  bool StartsLine;
};

} // namespace

/// The last is the end of the file.
static std::vector<Word> wordsOf(const std::string &Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = true;
  Lexer Raw(SourceLocation(), Language, Text.data(), Text.data(),
            Text.data() + Text.size());
  std::vector<Word> Words;
  Token Next;
  do {
    Raw.LexFromRawLexer(Next);
    const size_t End = Raw.getBufferLocation() - Text.data();
    Words.push_back({Next.getKind(), End - Next.getLength(), End,
                     Next.isAtStartOfLine() || Next.is(tok::eof)});
  } while (Next.isNot(tok::eof));
  return Words;
}

static bool definesTest(StringRef Name, const ModelOptions &Options) {
  return Options.TestMacros.mayMatch(Name) ||
         any_of(allFrameworks(), [&](const Framework *Each) {
           const Macro *Found = Each->findMacro(Name);
           return Found && Found->Is == Role::Test;
         });
}

/// Just past the bracket that closes the one at \p At. A directive on the way
/// gives nothing.
static std::optional<size_t> pastBrackets(ArrayRef<Word> Words, size_t At,
                                          tok::TokenKind Open,
                                          tok::TokenKind Close) {
  if (Words[At].Kind != Open)
    return std::nullopt;
  for (int Depth = 0; !is_contained({tok::eof, tok::hash}, Words[At].Kind);
       ++At)
    if ((Depth += (Words[At].Kind == Open) - (Words[At].Kind == Close)) == 0)
      return At + 1;
  return std::nullopt;
}

Outline outlineOf(const std::string &Text, const ModelOptions &Options) {
  const StringRef All = Text;
  const std::vector<Word> Words = wordsOf(Text);
  Outline Found;
  std::vector<std::string> Stretches;
  size_t Taken = 0;
  for (size_t At = 1; At < Words.size(); ++At) {
    const Word &Name = Words[At];
    if (!Name.StartsLine || Name.Kind != tok::raw_identifier ||
        !definesTest(All.slice(Name.Begin, Name.End), Options))
      continue;
    const std::optional<size_t> Block =
        pastBrackets(Words, At + 1, tok::l_paren, tok::r_paren);
    const std::optional<size_t> Past =
        Block ? pastBrackets(Words, *Block, tok::l_brace, tok::r_brace)
              : std::nullopt;
    if (!Past || !Words[*Past].StartsLine)
      continue;

    const size_t From = Words[At - 1].End;
    if (From > Taken)
      Stretches.push_back(digest(All.slice(Taken, From)));
    Taken = Words[*Past].Begin;
    Found.Pieces.push_back(
        {Name.Begin, Words[*Past - 1].End - 1,
         digestAll({utostr(Stretches.size()), All.slice(From, Taken).str()})});
    At = *Past - 1;
  }
  Stretches.push_back(digest(All.substr(Taken)));
  Found.Rest = digestAll(Stretches);
  return Found;
}

void leaveOut(const Outline::Piece &Part, std::string &Text) {
  for (const Word &W :
       wordsOf(Text.substr(Part.First, Part.Last + 1 - Part.First)))
    for (size_t At = Part.First + W.Begin; At < Part.First + W.End; ++At)
      if (Text[At] != '\n' && Text[At] != '\r')
        Text[At] = ' ';
  // Else a comment beside it would come to stand next to another test.
  Text[Part.First] = Text[Part.Last] = ';';
}

} // namespace vacuity::gate
