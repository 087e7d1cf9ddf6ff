// The states in which tests started and ended, and their text format.

#ifndef VACUITY_DETAIL_HISTORY_H
#define VACUITY_DETAIL_HISTORY_H

#include "digest.h"
#include "text.h"

#include <algorithm>
#include <cstdlib>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace vacuity {
namespace detail {

constexpr std::size_t MaxSpansPerKey = 8;
constexpr std::size_t MaxHistoryBytes = std::size_t{4} << 20;

/// The text is the line "vacuity-seed-history 1", and then, oldest first, a
/// line "PROGRAM TEST GENERATOR START END" for each span.
class History {
public:
  static std::string key(const std::string &Program, const std::string &Test,
                         const std::string &Generator) {
    return field(Program) + ' ' + field(Test) + ' ' + field(Generator);
  }

  /// \returns whether the span was new.
  bool add(const std::string &Key, Span New) {
    std::vector<Record> &Kept = Records[Key];
    for (const Record &Old : Kept)
      if (Old.States.Start == New.Start && Old.States.End == New.End)
        return false;
    if (Kept.size() == MaxSpansPerKey)
      Kept.erase(Kept.begin());
    Kept.push_back({New, Added++});
    return true;
  }

  void addAll(const History &Other) {
    for (const Line &Each : Other.oldestFirst())
      add(*Each.first, Each.second.States);
  }

  bool empty() const { return Records.empty(); }

  bool endedSoFromAnotherStart(const std::string &Key, Span Now) const {
    return any(Key, [&](Span Old) {
      return Old.End == Now.End && Old.Start != Now.Start;
    });
  }

  bool endedOtherwise(const std::string &Key, Digest End) const {
    return any(Key, [&](Span Old) { return Old.End != End; });
  }

  /// Leaves out the oldest spans if all would take more than 'MaxBytes'.
  std::string print(std::size_t MaxBytes = MaxHistoryBytes) const {
    std::string Body;
    for (const Line &Each : oldestFirst())
      Body += *Each.first + ' ' + hex(Each.second.States.Start, 16) + ' ' +
              hex(Each.second.States.End, 16) + '\n';
    const std::string Header = "vacuity-seed-history 1\n";
    if (Header.size() + Body.size() > MaxBytes) {
      const std::size_t Excess = Header.size() + Body.size() - MaxBytes;
      Body.erase(0, Body.find('\n', Excess - 1) + 1);
    }
    return Header + Body;
  }

  /// Adds the spans of 'Text': all or, with the cause in 'Error', none. What
  /// editors and checkouts do to white space is accepted.
  bool parse(const std::string &Text, std::string &Error) {
    History Parsed;
    bool HeaderSeen = false;
    std::size_t Position = Text.compare(0, 3, "\xef\xbb\xbf") == 0 ? 3 : 0;
    for (std::size_t Number = 1; Position < Text.size(); ++Number) {
      const std::vector<std::string> Fields = splitLine(Text, Position);
      if (Fields.empty())
        continue;
      if (!HeaderSeen) {
        HeaderSeen = true;
        if (!checkHeader(Fields, Error))
          return false;
      } else if (!Parsed.addLine(Fields)) {
        Error = "is corrupt: line " + std::to_string(Number) +
                " is not 'PROGRAM TEST GENERATOR START END'";
        return false;
      }
    }
    if (empty())
      *this = std::move(Parsed);
    else
      addAll(Parsed);
    return true;
  }

private:
  struct Record {
    Span States;
    std::uint64_t Order;
  };
  using Line = std::pair<const std::string *, Record>;

  static bool isPlain(char Character) {
    return Character > ' ' && Character < '\x7f';
  }

  /// Makes a name one word of ASCII, of bounded length.
  static std::string field(const std::string &Name) {
    constexpr std::size_t MaxLength = 200;
    std::string Word;
    for (const char Character : Name) {
      if (isPlain(Character) && Character != '%')
        Word += Character;
      else
        Word += '%' + hex(static_cast<unsigned char>(Character), 2);
    }
    if (Word.size() <= MaxLength)
      return Word.empty() ? "%" : Word;
    Digest Sum = 1;
    for (const char Character : Word)
      Sum = mix(Sum, static_cast<unsigned char>(Character));
    return Word.substr(0, MaxLength) + "%%" + hex(Sum, 16);
  }

  static std::vector<std::string> splitLine(const std::string &Text,
                                            std::size_t &Position) {
    const char *const Blanks = " \t\r\n";
    std::vector<std::string> Fields;
    while (Position < Text.size()) {
      const std::size_t End =
          std::min(Text.find_first_of(Blanks, Position), Text.size());
      if (End != Position)
        Fields.emplace_back(Text, Position, End - Position);
      Position = End + 1;
      if (Text[End] == '\n')
        break;
    }
    return Fields;
  }

  static bool checkHeader(const std::vector<std::string> &Fields,
                          std::string &Error) {
    if (Fields.size() != 2 || Fields[0] != "vacuity-seed-history") {
      Error = "is corrupt, or is another kind of file: it does not start with "
              "'vacuity-seed-history 1'";
      return false;
    }
    if (Fields[1] != "1") {
      Error = "has format version " + Fields[1].substr(0, 20) +
              ", and this release reads version 1";
      return false;
    }
    return true;
  }

  static bool parseDigest(const std::string &Field, Digest &Value) {
    Value = std::strtoull(Field.c_str(), nullptr, 16);
    return Field.size() == 16 &&
           Field.find_first_not_of("0123456789abcdefABCDEF") ==
               std::string::npos;
  }

  bool addLine(const std::vector<std::string> &Fields) {
    Span States = {Unreadable, Unreadable};
    if (Fields.size() != 5 || !parseDigest(Fields[3], States.Start) ||
        !parseDigest(Fields[4], States.End))
      return false;
    for (std::size_t I = 0; I < 3; ++I)
      if (!std::all_of(Fields[I].begin(), Fields[I].end(), isPlain))
        return false;
    add(Fields[0] + ' ' + Fields[1] + ' ' + Fields[2], States);
    return true;
  }

  template <typename Predicate>
  bool any(const std::string &Key, Predicate Holds) const {
    const auto Found = Records.find(Key);
    return Found != Records.end() &&
           std::any_of(Found->second.begin(), Found->second.end(),
                       [&](const Record &Old) { return Holds(Old.States); });
  }

  std::vector<Line> oldestFirst() const {
    std::vector<Line> Lines;
    for (const auto &Entry : Records)
      for (const Record &Each : Entry.second)
        Lines.emplace_back(&Entry.first, Each);
    std::sort(Lines.begin(), Lines.end(), [](const Line &A, const Line &B) {
      return A.second.Order < B.second.Order;
    });
    return Lines;
  }

  std::unordered_map<std::string, std::vector<Record>> Records{};
  std::uint64_t Added = 0;
};

} // namespace detail
} // namespace vacuity

#endif // VACUITY_DETAIL_HISTORY_H
