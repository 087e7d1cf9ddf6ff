#include "tools/vacuity/init/ConfigurationEditor.h"

#include "lib/project/units/Configuration.h"
#include "lib/support/Failure.h"
#include "lib/support/Files.h"
#include "lib/support/Lines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace vacuity::gate {

static std::string asScalar(StringRef Value) {
  return "'" + join(split(Value, '\''), "''") + "'";
}

/// The form that every version of clang-tidy reads.
static std::string asEntry(StringRef Key, StringRef Value) {
  return ("{key: " + Key + ", value: " + asScalar(Value) + "}").str();
}

namespace {

/// Where the parts of a configuration lie in its text.
struct Outline {
  Outline(StringRef Text, StringRef Key) : Text(Text) {
    SourceMgr Sources;
    Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
    yaml::Stream Stream(Text, Sources);
    auto *Root = dyn_cast_or_null<yaml::MappingNode>(Stream.begin()->getRoot());
    if (!Root)
      return;
    for (yaml::KeyValueNode &Entry : *Root) {
      if (!FirstKey && Entry.getKey())
        FirstKey = offsetOf(Entry.getKey()->getSourceRange().Start);
      if (scalarOf(Entry.getKey()) == "CheckOptions") {
        Options = afterColon(Entry);
        readOptions(Entry.getValue(), Key);
      }
    }
    if (!FirstKey)
      FirstKey = Text.rfind('}');
  }

  StringRef Text;
  /// In `{}`, where it would be.
  std::optional<size_t> FirstKey;
  /// Just after the colon of `CheckOptions`.
  std::optional<size_t> Options;
  /// From the colon before the option's value to the end of that.
  std::optional<std::pair<size_t, size_t>> Value;

private:
  size_t offsetOf(SMLoc At) const { return At.getPointer() - Text.data(); }
  size_t afterColon(yaml::KeyValueNode &Entry) const {
    return Text.find(':', offsetOf(Entry.getKey()->getSourceRange().End)) + 1;
  }
  std::pair<size_t, size_t> valueOf(yaml::KeyValueNode &Entry) const {
    const size_t Begin = afterColon(Entry);
    const StringRef Written =
        Text.slice(Begin, offsetOf(Entry.getValue()->getSourceRange().End));
    return {Begin, Begin + (isa<yaml::NullNode>(Entry.getValue())
                                ? 0
                                : Written.rtrim().size())};
  }
  static std::string scalarOf(yaml::Node *N) {
    SmallString<64> Storage;
    const auto *Scalar = dyn_cast_or_null<yaml::ScalarNode>(N);
    return Scalar ? Scalar->getValue(Storage).str() : "";
  }

  void readOptions(yaml::Node *All, StringRef Key) {
    if (auto *Map = dyn_cast_or_null<yaml::MappingNode>(All)) {
      for (yaml::KeyValueNode &Entry : *Map)
        if (scalarOf(Entry.getKey()) == Key)
          Value = valueOf(Entry);
    } else if (auto *List = dyn_cast_or_null<yaml::SequenceNode>(All)) {
      for (yaml::Node &Item : *List)
        if (auto *Pair = dyn_cast<yaml::MappingNode>(&Item))
          readPair(*Pair, Key);
    }
  }

  void readPair(yaml::MappingNode &Pair, StringRef Key) {
    bool IsIt = false;
    std::optional<std::pair<size_t, size_t>> Its;
    for (yaml::KeyValueNode &Field : Pair)
      if (scalarOf(Field.getKey()) == "value")
        Its = valueOf(Field);
      else
        IsIt |= scalarOf(Field.getValue()) == Key;
    if (IsIt)
      Value = Its;
  }
};

} // namespace

/// The first character from \p At on that is no space and in no comment.
static size_t nextToken(StringRef Text, size_t At) {
  while ((At = Text.find_first_not_of(" \t\r\n", At)) != StringRef::npos &&
         Text[At] == '#')
    At = Text.find('\n', At);
  return std::min(At, Text.size());
}

/// \p Text at the same offsets, in a form that the YAML parser takes whatever
/// the encoding.
static std::string plainFormOf(StringRef Text) {
  std::string Plain = withLineFeeds(Text);
  const size_t Start = Text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  std::replace_if(
      Plain.begin() + Start, Plain.end(), [](char C) { return !isASCII(C); },
      'x');
  return Plain;
}

static void setOption(std::string &Text, StringRef Key, StringRef Value) {
  const std::string Newline = StringRef(Text).detectEOL().str();
  const std::string Old = plainFormOf(Text);
  const Outline Parts(Old, Key);
  const StringRef View = Old;
  if (Parts.Value) {
    const auto [Begin, End] = *Parts.Value;
    Text.replace(Begin, End - Begin, " " + asScalar(Value));
    return;
  }
  if (!Parts.Options) {
    const StringRef Before = View.take_front(Parts.FirstKey.value_or(0));
    // Only the first document counts.
    const size_t End = std::min(
        View.find("\n...", Before.size()),
        Parts.FirstKey ? View.find("\n---", Before.size()) : StringRef::npos);
    const std::string Indent(Before.size() - Before.rtrim(' ').size(), ' ');
    if (Parts.FirstKey && Before.rtrim().ends_with("{"))
      Text.insert(
          *Parts.FirstKey,
          "CheckOptions: [" + asEntry(Key, Value) +
              (View.substr(Before.size()).starts_with("}") ? "]" : "], "));
    else
      Text.insert(End == StringRef::npos ? Text.size() : End + 1,
                  Indent + "CheckOptions:" + Newline + Indent + "  - " +
                      asEntry(Key, Value) + Newline);
    return;
  }

  const size_t First = nextToken(View, *Parts.Options);
  const StringRef Rest = View.substr(First);
  const std::string Mapped = Key.str() + ": " + asScalar(Value);
  if (Rest.starts_with("[") || Rest.starts_with("{")) {
    const bool IsEmpty =
        StringRef("]}").contains(Old[nextToken(View, First + 1)]);
    Text.insert(First + 1,
                (Rest.front() == '[' ? asEntry(Key, Value) : Mapped) +
                    (IsEmpty ? "" : ", "));
    return;
  }
  const size_t Column = First - (View.rfind('\n', First) + 1);
  const bool IsList = Rest.starts_with("- ") || Rest.starts_with("-\n") ||
                      Rest.starts_with("-\r");
  Text.insert(View.find('\n', *Parts.Options) + 1,
              std::string(Column, ' ') +
                  (IsList ? "- " + asEntry(Key, Value) : Mapped) + Newline);
}

/// All that \p Text says once \p Options are set. Empty if it is invalid.
static std::string meaningOf(StringRef Text, const OptionValues &Options) {
  auto Parsed = expectedToOptional(parseLeniently(Text));
  if (!Parsed)
    return "";
  for (const auto &[Key, Value] : Options)
    Parsed->CheckOptions[Key] = StringRef(Value);
  return clang::tidy::configurationAsText(*Parsed);
}

Expected<std::string> withOptions(std::string Text,
                                  const OptionValues &Options) {
  // No version of clang-tidy reads UTF-16.
  if (hasUTF16ByteOrderMark({Text.data(), Text.size()}))
    Text = decodeText(Text);
  if (!Text.empty() && Text.back() != '\n' && Text.back() != '\r')
    Text += StringRef(Text).detectEOL();
  const std::string Wanted = meaningOf(Text, Options);
  std::string Entries;
  for (const auto &[Key, Value] : Options) {
    if (!Wanted.empty())
      setOption(Text, Key, Value);
    Entries += " " + asEntry(Key, Value);
  }
  if (Wanted.empty() || meaningOf(Text, {}) != Wanted)
    return failure("cannot edit .clang-tidy as it is written; add these to its "
                   "'CheckOptions', and run 'vacuity init' again:" +
                   Entries);
  return Text;
}

} // namespace vacuity::gate
