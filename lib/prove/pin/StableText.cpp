#include "lib/prove/pin/StableText.h"

#include "lib/catalog/PinWords.h"
#include "lib/prove/sandbox/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Errno.h"

#include <sys/utsname.h>
#include <unistd.h>

using namespace llvm;

namespace vacuity::prove {

/// It stands for a part that is left out.
static constexpr char Gap = '\0';

static bool isLetter(char C) { return isAlnum(C) || !isASCII(C); }

/// The names of this machine and its user, and the values of its environment.
static std::vector<std::string> localWords() {
  std::vector<std::string> Words;
  if (utsname System{}; uname(&System) == 0)
    append_values(Words, System.nodename,
                  StringRef(System.nodename).split('.').first.str());
  // The user's database may need libraries that a static program cannot load.
  const std::string Users = contentsOf("/etc/passwd");
  for (const StringRef Line : split(Users, '\n'))
    if (Line.split(':').second.split(':').second.split(':').first ==
        utostr(getuid()))
      Words.emplace_back(Line.split(':').first);
  for (char **Each = environ; *Each; ++Each)
    // A shorter value, such as "1" or "C", stands in many messages by chance.
    if (const StringRef Value = StringRef(*Each).split('=').second;
        Value.size() > 2)
      Words.emplace_back(Value);
  erase(Words, "");
  return Words;
}

/// \p Message with one Gap for each stretch that is not stable.
static std::string masked(StringRef Message) {
  std::string Text = Message.str();
  const auto Hide = [&](StringRef Part) {
    std::fill_n(Text.begin() + (Part.data() - Message.data()), Part.size(),
                Gap);
  };
  for (const StringRef Written : messageTable().Unstable) {
    const Regex Unstable(Written);
    SmallVector<StringRef> Found;
    for (StringRef Rest = Message;
         !Rest.empty() && Unstable.match(Rest, &Found);
         Rest = Rest.substr(Found[0].end() - Rest.begin()))
      Hide(Found[0]);
  }
  for (const auto &[Number, Name] : errnoNames())
    if (const std::string Words = sys::StrError(Number);
        Message.contains(Words))
      Hide(Message.substr(Message.rfind(Words), Words.size()));
  static const std::vector<std::string> Local = localWords();
  for (const std::string &Word : Local)
    for (size_t At = Message.find(Word); At != StringRef::npos;
         At = Message.find(Word, At + 1))
      if (none_of(Message.take_front(At).take_back(), isLetter) &&
          none_of(Message.substr(At + Word.size(), 1), isLetter))
        Hide(Message.substr(At, Word.size()));
  Text.erase(std::unique(Text.begin(), Text.end(),
                         [](char A, char B) { return A == Gap && B == Gap; }),
             Text.end());
  return Text;
}

bool isSameMessage(StringRef One, StringRef Other) {
  return masked(One) == masked(Other);
}

/// Whole words, and every other character by itself.
static SmallVector<StringRef> tokensOf(StringRef Text) {
  SmallVector<StringRef> Tokens;
  for (; !Text.empty(); Text = Text.substr(Tokens.back().size()))
    Tokens.push_back(isLetter(Text.front()) ? Text.take_while(isLetter)
                                            : Text.take_front());
  return Tokens;
}

/// The run of tokens with the most letters that both have.
static std::string commonPart(StringRef One, StringRef Other) {
  const SmallVector<StringRef> Ours = tokensOf(One);
  const SmallVector<StringRef> Theirs = tokensOf(Other);
  StringRef Best;
  // The length of the run that ends with each of their tokens.
  std::vector<size_t> Lengths(Theirs.size() + 1);
  for (const StringRef Token : Ours) {
    size_t Longest = 0;
    for (size_t I = Theirs.size(); I > 0; --I) {
      Lengths[I] = Token == Theirs[I - 1] && Token.front() != Gap
                       ? Lengths[I - 1] + Token.size()
                       : 0;
      Longest = std::max(Longest, Lengths[I]);
    }
    if (const StringRef Run(Token.end() - Longest, Longest);
        count_if(Run, isLetter) > count_if(Best, isLetter))
      Best = Run;
  }
  return Best.str();
}

StableText stableTextOf(ArrayRef<std::string> Messages) {
  constexpr size_t LongestMessage = 1000;
  constexpr long LeastLetters = 3;
  if (Messages.empty())
    return {};
  const auto Shortened = [](StringRef Text) {
    return masked(Text.take_front(LongestMessage));
  };
  std::string Text = Shortened(Messages.front());
  if (Text == Messages.front() && all_equal(Messages))
    return {Text, true};
  for (const std::string &Each : Messages)
    Text = commonPart(Text, Shortened(Each));
  const StringRef Part = StringRef(Text).trim(" \t\r\n:;,.='\"`([");
  return {count_if(Part, isLetter) < LeastLetters ? "" : Part.str(), false};
}

std::string lastWordsOf(StringRef Output) {
  SmallVector<StringRef> Lines;
  SplitString(Output, Lines, "\r\n");
  for (const StringRef Line : reverse(Lines)) {
    SmallVector<StringRef> Found;
    if (none_of(messageTable().LastWords, [&](StringRef Written) {
          return Regex(Written).match(Line, &Found);
        }))
      Found = {Line, Line};
    if (Found.size() > 1 && any_of(Found[1], isLetter))
      return Found[1].trim().str();
  }
  return "";
}

std::string stringLiteral(StringRef Text) {
  const UTF8 *Start = Text.bytes_begin();
  const bool IsUtf8 = isLegalUTF8String(&Start, Text.bytes_end());
  std::string Literal = "\"";
  for (const unsigned char C : Text) {
    // Two question marks may begin a trigraph.
    if (C == '"' || C == '\\' || (C == '?' && Literal.back() == '?'))
      Literal += {'\\', char(C)};
    else if (C == '\n' || C == '\t')
      Literal += C == '\n' ? "\\n" : "\\t";
    else if (isPrint(C) || (IsUtf8 && !isASCII(C)))
      Literal += C;
    else
      Literal +=
          {'\\', char('0' + C / 64), char('0' + C / 8 % 8), char('0' + C % 8)};
  }
  return Literal + "\"";
}

} // namespace vacuity::prove
