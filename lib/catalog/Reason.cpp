#include "lib/catalog/Reason.h"

#include "lib/catalog/Names.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace vacuity {

/// Phrases have `_` between their words.
static constexpr StringLiteral Placeholders =
    "false_positive{s,} false_alarm fix_me to_do n_a no_reason todo fixme xxx "
    "tbd wip hack fix later fp ignore suppress nolint vacuity whatever blah";

/// Words that add nothing to a placeholder: "this is a false positive", or a
/// promise such as "TODO: add real assertions".
static constexpr StringLiteral Fillers =
    "a an the this that it is just here to for now me i we will should must "
    "need{,s} add write implement finish improve revisit remove enable some "
    "real proper{,ly} better more assert{,s,ion,ions} test{,s} check{,s} soon "
    "someday eventually";

/// What other tools read in a comment, and the names of their checks.
static constexpr StringLiteral Markers =
    "(LCOV|GCOVR?)_EXCL_[A-Z_]+|clang-format o(n|ff)|NOSONAR|NOLINT[A-Z]*|"
    "IWYU pragma: *[a-z_]+|cppcheck-suppress[a-z-]*( [A-Za-z]+)?|"
    "(coverity|lgtm|codeql) ?\\[[^]]*\\]|codespell:[a-z-]+|"
    "(abseil|bugprone|cert|clang-(analyzer|diagnostic)|cppcoreguidelines|"
    "google|"
    "hicpp|llvm|misc|modernize|performance|readability|vacuity)"
    "-[A-Za-z0-9.]+-?[A-Za-z0-9.-]*|-W[a-z][a-z-]+";

/// What stands before a number as a tracker's key does, and is none.
static constexpr StringLiteral NoTrackers =
    "TODO FIXME XXX WIP TBD HACK UTF UCS ISO IEEE SHA MD AES CRC CP X86";

/// In scripts that use no spaces, this many characters count as a word.
static constexpr unsigned CharactersPerWord = 2;

static bool isUnspaced(UTF32 C) {
  return (C >= 0x0E00 && C <= 0x109F) || // Thai, Lao, Tibetan, Myanmar
         (C >= 0x1780 && C <= 0x17FF) || // Khmer
         (C >= 0x3041 && C <= 0x9FFF) || // kana, ideographs
         (C >= 0xF900 && C <= 0xFAFF) || (C >= 0xFF66 && C <= 0xFF9F) ||
         (C >= 0x20000 && C <= 0x323AF);
}

static bool isLetter(UTF32 C) {
  if (C < 0x80)
    return isAlnum(static_cast<char>(C));
  const bool IsSymbol = C < 0xC0 || (C >= 0x2000 && C <= 0x2BFF) ||
                        (C >= 0x2E00 && C <= 0x3040) ||
                        (C >= 0xFE00 && C <= 0xFF20) ||
                        (C >= 0x1F000 && C <= 0x1FFFF);
  return !IsSymbol;
}

/// The words of \p Text in lower case, each between spaces.
static std::string spaceOut(StringRef Text) {
  std::string Spaced = " ";
  unsigned InWord = 0;
  const UTF8 *At = Text.bytes_begin();
  while (At != Text.bytes_end()) {
    const UTF8 *Start = At;
    UTF32 C = 0;
    if (convertUTF8Sequence(&At, Text.bytes_end(), &C, strictConversion) !=
        conversionOK) {
      // Take it for Latin-1.
      At = Start + 1;
      C = *Start;
    }
    if (isLetter(C))
      Spaced +=
          StringRef(reinterpret_cast<const char *>(Start), At - Start).lower();
    InWord = isUnspaced(C) ? InWord + 1 : 0;
    if ((!isLetter(C) || InWord == CharactersPerWord) && Spaced.back() != ' ') {
      Spaced += ' ';
      InWord = 0;
    }
  }
  return Spaced.back() == ' ' ? Spaced : Spaced + ' ';
}

static bool erasePhrase(std::string &Spaced, StringRef Phrase) {
  const std::string Wanted = spaceOut(Phrase);
  const size_t Before = Spaced.size();
  if (Wanted.size() > 1)
    for (size_t At = 0; (At = Spaced.find(Wanted, At)) != std::string::npos;)
      Spaced.erase(At, Wanted.size() - 1);
  return Spaced.size() != Before;
}

StringRef reasonIn(StringRef Text) {
  if (!Text.consume_front(":") && !Text.starts_with("--") &&
      !Text.starts_with(" ") && !Text.starts_with("\t"))
    return {};
  return Text.ltrim(" \t:-").rtrim();
}

static unsigned countWords(StringRef Text, StringRef Check) {
  static const Regex Marker(Markers);
  static const std::vector<std::string> Idle = expandNames(Fillers);
  static const std::vector<std::string> Empty = expandNames(Placeholders);
  std::string Own;
  for (SmallVector<StringRef> Found; Marker.match(Text, &Found);
       Text = Text.substr(Found.front().end() - Text.begin()))
    Own.append(Text.begin(), Found.front().begin()) += " nolint ";
  std::string Spaced = spaceOut(Own + Text.str());
  Check.consume_front("vacuity-");
  bool HasPlaceholder = erasePhrase(Spaced, Check);
  for (const std::string &Placeholder : Empty)
    HasPlaceholder |= erasePhrase(Spaced, Placeholder);

  SmallVector<StringRef> All;
  StringRef(Spaced).split(All, ' ', -1, /*KeepEmpty=*/false);
  StringSet<> Different;
  for (const StringRef Word : All)
    if ((Word.size() > 1 || Word == "a" || Word == "i") &&
        !all_of(Word, isDigit) && !(HasPlaceholder && is_contained(Idle, Word)))
      Different.insert(Word);
  return Different.size();
}

static bool hasReference(StringRef Text) {
  static const Regex Reference(
      "[a-z]://[^ /]+|#0*[1-9]|(^|[^A-Za-z0-9])([A-Z][A-Z0-9]+)-0*[1-9]");
  static const std::vector<std::string> Others = expandNames(NoTrackers);
  for (SmallVector<StringRef> Found; Reference.match(Text, &Found);
       Text = Text.substr(Found.front().end() - Text.begin()))
    if (!is_contained(Others, Found[2]))
      return true;
  return false;
}

bool isReason(StringRef Text, StringRef Check, const ReasonRule &Rule) {
  return (hasReference(Text) || countWords(Text, Check) >= Rule.Words) &&
         (Rule.Pattern.empty() || Regex(Rule.Pattern).match(Text));
}

std::string faultOfReason(StringRef Text, StringRef Check,
                          const ReasonRule &Rule) {
  if (Text.trim().empty())
    return "states no reason";
  if (isReason(Text, Check, {Rule.Words}))
    return "states a reason that does not match '" + Rule.Pattern +
           "', as the option 'vacuity.ReasonPattern' asks";
  const unsigned Count = countWords(Text, Check);
  if (Count == 0)
    return "states a placeholder, which is no reason";
  return "states a reason that is too short: it has " + utostr(Count) +
         " of the " + utostr(Rule.Words) + " words that it needs";
}

} // namespace vacuity
