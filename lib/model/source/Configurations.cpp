#include "lib/model/source/Configurations.h"

#include "lib/model/source/RawTokens.h"

#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
enum class LineKind : uint8_t { Code, If, Else, Endif, Define, Other };

/// A line, with those that backslashes join to it.
struct Line {
  LineKind Kind = LineKind::Code;
  size_t Offset = 0;
  bool IsIfZero = false;
  /// Without a directive's name.
  SmallVector<StringRef, 4> Identifiers;
};
} // namespace

/// Clang's scanner for dependency directives cannot serve here: it drops each
/// `#ifdef` and `#else` that holds nothing but code.
static void forEachLine(StringRef Text,
                        function_ref<void(const Line &)> Visit) {
  if (!Text.contains('#'))
    return;
  Line Current;
  for (RawTokens Tokens(Text); Tokens.next();) {
    if (Tokens.startsLine())
      Visit(std::exchange(Current, {}));
    const size_t Offset = Tokens.offset();
    if (const StringRef Name = Tokens.enterDirective(); !Name.empty()) {
      Current.Offset = Offset;
      Current.Kind = StringSwitch<LineKind>(Name)
                         .StartsWith("if", LineKind::If)
                         .StartsWith("el", LineKind::Else)
                         .Case("endif", LineKind::Endif)
                         .Case("define", LineKind::Define)
                         .Default(LineKind::Other);
      Current.IsIfZero = Tokens.restOfLine().split('/').first.rtrim() == "0";
    } else if (!Tokens.identifier().empty()) {
      Current.Identifiers.push_back(Tokens.identifier());
    }
  }
  Visit(Current);
}

std::vector<const char *> conditionalDirectives(StringRef Text) {
  std::vector<const char *> Found;
  forEachLine(Text, [&](const Line &L) {
    if (L.Kind == LineKind::If || L.Kind == LineKind::Else ||
        L.Kind == LineKind::Endif)
      Found.push_back(Text.begin() + L.Offset);
  });
  return Found;
}

std::vector<ConditionalBlock> conditionalBlocks(StringRef Text) {
  std::vector<ConditionalBlock> Closed;
  SmallVector<ConditionalBlock> Open;
  forEachLine(Text, [&](const Line &L) {
    if (L.Kind == LineKind::If)
      Open.push_back({L.Offset, 0, false, L.IsIfZero});
    else if (!Open.empty() && L.Kind == LineKind::Else)
      Open.back().HasElse = true;
    else if (!Open.empty() && L.Kind == LineKind::Endif)
      Closed.emplace_back(Open.pop_back_val()).End = L.Offset;
  });
  return Closed;
}

std::vector<StringRef> conditionalIdentifiers(StringRef Text) {
  std::vector<StringRef> Identifiers;
  // For each open block, whether some configuration compiles it.
  SmallVector<bool> Open;
  forEachLine(Text, [&](const Line &L) {
    if (L.Kind == LineKind::If)
      Open.push_back(!L.IsIfZero);
    else if (Open.empty())
      return;
    else if (L.Kind == LineKind::Else)
      Open.back() = true;
    else if (L.Kind == LineKind::Endif)
      Open.pop_back();
    else if (L.Kind == LineKind::Code && !is_contained(Open, false))
      append_range(Identifiers, L.Identifiers);
  });
  return Identifiers;
}

std::vector<StringRef> identifiersInDefinitions(StringRef Macro,
                                                StringRef Text) {
  std::vector<StringRef> Identifiers;
  forEachLine(Text, [&](const Line &L) {
    if (L.Kind != LineKind::Define || L.Identifiers.empty() ||
        L.Identifiers.front() != Macro)
      return;
    const StringRef Rest =
        Text.substr(L.Identifiers.front().end() - Text.begin());
    const char *Body =
        Rest.starts_with("(") ? Rest.split(')').first.end() : Rest.begin();
    SmallVector<StringRef> Parameters;
    for (const StringRef Name : L.Identifiers)
      if (Name.begin() < Body)
        Parameters.push_back(Name);
      else if (!is_contained(Parameters, Name))
        Identifiers.push_back(Name);
  });
  return Identifiers;
}

} // namespace vacuity
