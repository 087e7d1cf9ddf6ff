#include "lib/prove/pin/Patches.h"

#include "lib/catalog/PinWords.h"

#include "clang/Format/Format.h"
#include "clang/Lex/Lexer.h"
#include "clang/Tooling/Inclusions/HeaderIncludes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using clang::tooling::Replacement;
using clang::tooling::Replacements;

namespace vacuity::prove {

/// This many sites that would each need a handler share a helper.
static constexpr size_t LeastForHelper = 3;
static constexpr StringLiteral HelperName = "thrownMessage";

/// Puts \p Values in the places {0} to {9} of \p Form. They stay as they are.
static std::string fill(StringRef Form, ArrayRef<std::string> Values) {
  std::string Text;
  for (size_t I = 0; I < Form.size(); ++I)
    if (Form[I] == '{' && Form.substr(I + 2).starts_with("}") &&
        isDigit(Form[I + 1])) {
      Text += Values[Form[I + 1] - '0'];
      I += 2;
    } else {
      Text += Form[I];
    }
  return Text;
}

static const PinWords &wordsOf(const PinSite &Site) {
  static const PinWords None;
  return pinWords(Site.Words) ? *pinWords(Site.Words) : None;
}

static bool canUseHandler(const PinSite &Site) {
  return Site.SaysNoMore && !Site.FailStatement.empty();
}

/// Whether what the exception says is all that needs pinning beside its type.
static bool hasMessage(const PinnedSite &P) {
  // Only a handler can ask for a code too.
  return P.Met->text() && P.Met->text()->Of.Access == ".what()" &&
         (P.Met->Pins.size() == 1 || P.Site->Kind != PinSite::Throw ||
          !canUseHandler(*P.Site));
}

static bool hasMatcher(const PinnedSite &P) {
  const PinWords &Words = wordsOf(*P.Site);
  return hasMessage(P) && P.Site->HasMatchers &&
         (!Words.Matches.empty() ||
          (!Words.ThrowsMessage.empty() && P.Met->text()->Words.IsWhole));
}

static bool canUseHelper(const PinnedSite &P) {
  return P.Site->Kind == PinSite::Throw && hasMessage(P) && !hasMatcher(P);
}

std::string whyUnpatchable(const PinnedSite &P) {
  if (P.Site->Kind == PinSite::Callable && !hasMessage(P))
    return "its matcher could only pin a message, and there is no stable one";
  if (P.Site->Kind != PinSite::Throw || hasMessage(P))
    return "";
  if (P.Met->Pins.empty()
          ? P.Site->Expectation.End == 0 && wordsOf(*P.Site).ThrowsType.empty()
          : !canUseHandler(*P.Site))
    return "only a 'try' and 'catch' could pin it, and they cannot replace all "
           "of this assertion";
  return "";
}

namespace {

class Patcher {
public:
  Patcher(StringRef Path, StringRef Text) : Path(Path), Text(Text) {}

  Expected<std::string> run(ArrayRef<PinnedSite> Sites);

private:
  using Lines = std::vector<std::string>;

  std::string say(StringRef Form, const std::string &Value,
                  const std::string &Expected = "") const;
  std::string assertion(const Pin &P, const std::string &Error);
  Lines assertions(const std::string &Error);
  std::string subjectAsBlock() const;
  std::string matcher() const;
  std::string freeName(StringRef Wanted) const;
  void patchThrow(bool SharesHelper);
  void patchHandler();
  void patchResult();
  void addHelper(unsigned Offset);

  StringRef indentAt(unsigned Offset) const;
  std::string joined(const Lines &All, StringRef Indent) const;
  void replace(Span Old, const std::string &New);
  Expected<std::string> apply();

  StringRef Path;
  StringRef Text;
  /// One level of indentation.
  std::string Step = "  ";
  const PinSite *Site = nullptr;
  const MetError *Met = nullptr;
  std::vector<Replacement> Edits;
  std::set<std::string> Headers;
  std::optional<unsigned> HelperOffset;
};

} // namespace

StringRef Patcher::indentAt(unsigned Offset) const {
  return Text.substr(Text.take_front(Offset).rfind('\n') + 1)
      .take_while([](char C) { return C == ' ' || C == '\t'; });
}

std::string Patcher::joined(const Lines &All, StringRef Indent) const {
  return join(All, (Text.detectEOL() + Indent).str());
}

static std::vector<std::string> commentsIn(const std::string &Code) {
  const clang::LangOptions Language =
      clang::format::getFormattingLangOpts(clang::format::getLLVMStyle());
  clang::Lexer Lex({}, Language, Code.data(), Code.data(),
                   Code.data() + Code.size());
  Lex.SetCommentRetentionState(true);
  std::vector<std::string> Comments;
  clang::Token Token;
  do {
    Lex.LexFromRawLexer(Token);
    if (Token.is(clang::tok::comment))
      Comments.emplace_back(Lex.getBufferLocation() - Token.getLength(),
                            Token.getLength());
  } while (Token.isNot(clang::tok::eof));
  return Comments;
}

/// The comments that \p New lacks go before it.
void Patcher::replace(Span Old, const std::string &New) {
  std::vector<std::string> Kept = commentsIn(New);
  std::string Lost;
  for (const std::string &Comment : commentsIn(Old.in(Text).str()))
    if (const auto Same = find(Kept, Comment); Same != Kept.end())
      Kept.erase(Same);
    else
      Lost += StringRef(Comment).starts_with("//")
                  ? joined({Comment, ""}, indentAt(Old.Begin))
                  : Comment + " ";
  Edits.emplace_back(Path, Old.Begin, Old.End - Old.Begin, Lost + New);
}

std::string Patcher::say(StringRef Form, const std::string &Value,
                         const std::string &Expected) const {
  const PinWords &Words = wordsOf(*Site);
  return fill(
      Form, {Value, Expected,
             Site->Prefix + (Site->IsFatal ? Words.Fatal : Words.Lenient).str(),
             Met->Type.empty() ? Site->Type : Met->Type});
}

/// Without its semicolon.
std::string Patcher::assertion(const Pin &P, const std::string &Error) {
  const PinWords &Words = wordsOf(*Site);
  const auto IsTrue = [&](const std::string &Condition) {
    return Words.IsTrue.empty() ? Site->Assertion + "(" + Condition + ")"
                                : say(Words.IsTrue, Condition);
  };
  const auto Equals = [&](StringRef Form, const std::string &Value,
                          const std::string &Expected) {
    return Form.empty() ? IsTrue(Value + " == " + Expected)
                        : say(Form, Value, Expected);
  };
  std::string Value = Error + P.Of.Access;
  const bool IsC = Path.ends_with(".c") || Path.ends_with(".h");
  switch (P.Of.Kind) {
  case Detail::Predicate:
    return IsTrue(Value);
  case Detail::Errno:
    if (!Text.contains("<errno.h>") && !Text.contains("<cerrno>"))
      Headers.insert(IsC ? "errno.h" : "cerrno");
    return Equals(Words.NumberEquals, "errno", P.Value);
  case Detail::Number:
    return Equals(Words.NumberEquals, Value, P.Value);
  case Detail::Enumerator:
    return Equals(IsC ? Words.NumberEquals : Words.ValueEquals, Value, P.Value);
  case Detail::ErrorCode:
  case Detail::OwnErrorCode:
    return Equals(Words.ValueEquals, Value, P.Value);
  default:
    break;
  }
  const std::string Literal = stringLiteral(P.Words.Text);
  const bool IsPointer = P.Of.Kind == Detail::CString;
  if (P.Words.IsWhole && IsPointer && !Words.CStringEquals.empty())
    return say(Words.CStringEquals, Value, Literal);
  if (!P.Words.IsWhole && Site->HasMatchers && !Words.Contains.empty()) {
    if (!Words.ContainsHeader.empty())
      Headers.emplace(Words.ContainsHeader);
    return say(Words.Contains, Value, Literal);
  }
  if (IsPointer)
    Value = "std::string(" + Value + ")";
  if (IsPointer || !P.Words.IsWhole)
    Headers.insert("string");
  return P.Words.IsWhole
             ? Equals(Words.StringEquals, Value, Literal)
             : IsTrue(Value + ".find(" + Literal + ") != std::string::npos");
}

Patcher::Lines Patcher::assertions(const std::string &Error) {
  Lines All;
  for (const Pin &P : Met->Pins)
    All.push_back(assertion(P, Error) + ";");
  return All;
}

static bool isBlock(StringRef Code) {
  return Code.starts_with("{") && Code.ends_with("}");
}

std::string Patcher::subjectAsBlock() const {
  const StringRef Code = Site->Subject.in(Text);
  if (isBlock(Code))
    return Code.str();
  return ("{ " + Code + (Code.ends_with(";") ? " }" : "; }")).str();
}

std::string Patcher::matcher() const {
  const PinWords &Words = wordsOf(*Site);
  const StableText &Message = Met->text()->Words;
  return say(Message.IsWhole ? Words.MessageMatcher : Words.ContainingMatcher,
             "", stringLiteral(Message.Text));
}

/// A name that hides none in the site's function.
std::string Patcher::freeName(StringRef Wanted) const {
  const StringRef Function =
      Text.slice(Site->Watch.Scope.Begin, Site->StatementEnd);
  std::string Name = Wanted.str();
  for (unsigned Number = 2;
       Regex("[^A-Za-z0-9_\"]" + Name + " *[-=;.,(){]").match(Function);
       ++Number)
    Name = Wanted.str() + utostr(Number);
  return Name;
}

void Patcher::patchThrow(bool SharesHelper) {
  const PinWords &Words = wordsOf(*Site);
  const PinnedSite P{Site, Met};
  const std::string Code = Site->Subject.in(Text).str();
  if (StringRef(Met->Type).starts_with("std::") &&
      is_contained(split(messageTable().StandardExceptions, ' '),
                   StringRef(Met->Type).substr(5)))
    Headers.insert("stdexcept");
  if (Met->Pins.empty() && Site->Expectation.End != 0)
    return replace(Site->Expectation, Met->Type);
  if (Met->Pins.empty())
    return replace(Site->Whole, say(Words.ThrowsType, Code));
  if (hasMatcher(P) && !Words.Matches.empty())
    return replace(Site->Whole,
                   say(Words.Matches, "[&] " + subjectAsBlock(), matcher()));
  if (hasMatcher(P)) {
    if (!Words.ThrowsHeader.empty())
      Headers.emplace(Words.ThrowsHeader);
    return replace(Site->Whole, say(Words.ThrowsMessage, Code,
                                    stringLiteral(Met->text()->Words.Text)));
  }
  if (canUseHelper(P) && (SharesHelper || !canUseHandler(*Site))) {
    HelperOffset = HelperOffset.value_or(Site->HelperOffset);
    return replace(
        Site->Whole,
        assertion({{Detail::String, ""}, "", Met->text()->Words},
                  say(HelperName.str() + "<{3}>([&] {0})", subjectAsBlock())));
  }

  const std::string Name = freeName("error");
  const bool IsStatement = isBlock(Code) || StringRef(Code).ends_with(";");
  Lines All{"try {", Step + Code + (IsStatement ? "" : ";"),
            Step + fill(Site->FailStatement,
                        {stringLiteral(say("expected {3}", ""))}),
            say("} catch (const {3} &{0}) {", Name)};
  for (const std::string &Line : assertions(Name))
    All.push_back(Step + Line);
  All.emplace_back("}");
  replace({Site->Whole.Begin, Site->StatementEnd},
          joined(All, indentAt(Site->Whole.Begin)));
}

void Patcher::patchHandler() {
  std::string Name = Site->Variable;
  if (Name.empty()) {
    Name = freeName("error");
    replace({Site->Subject.End, Site->Subject.End},
            (Site->Subject.in(Text).ends_with(" &") ? "" : " ") + Name);
  }
  const StringRef Indent = indentAt(Site->Whole.Begin);
  // A comment in the block stays where it is.
  const unsigned End = Text.take_front(Site->StatementEnd).rtrim().size();
  Lines All{""};
  for (const std::string &Line : assertions(Name))
    All.push_back(Step + Line);
  All.emplace_back();
  replace({End, Site->StatementEnd}, joined(All, Indent));
}

void Patcher::patchResult() {
  const StringRef Indent = indentAt(Site->Whole.Begin);
  const Span Statement{Site->Whole.Begin, Site->StatementEnd};
  const Pin &First = Met->Pins.front();
  std::string Error = Site->Subject.in(Text).str();
  if (StringRef(Error).starts_with("*") ||
      (StringRef(Error).contains(" = ") && !StringRef(Error).ends_with(")")))
    Error = "(" + Error + ")";
  // `EXPECT_EQ(rc, NOT_FOUND)` implies `EXPECT_NE(rc, OK)`, so it replaces it.
  const bool IsImplied = First.Of.Kind != Detail::Errno && !Met->text();
  if (IsImplied && Site->SaysNoMore && count(First.Of.Access, '.') <= 1 &&
      !StringRef(First.Of.Access).starts_with(".error"))
    return replace(Site->Whole, assertion(First, Error));

  Lines All{Statement.in(Text).str()};
  const bool NeedsName = !Site->IsRepeatable && First.Of.Kind != Detail::Errno;
  if (NeedsName) {
    const std::string Name = freeName("result");
    All = {(Path.ends_with(".c") ? "const long " : "const auto ") + Name +
               " = " + Error + ";",
           (Text.slice(Statement.Begin, Site->Subject.Begin) + Name +
            Text.slice(Site->Subject.End, Statement.End))
               .str()};
    Error = Name;
  }
  append_range(All, assertions(Error));
  if (NeedsName || !Site->IsInBlock) {
    for (std::string &Line : All)
      Line.insert(0, Step);
    All.insert(All.begin(), "{");
    All.emplace_back("}");
    return replace(Statement, joined(All, Indent));
  }
  // A comment after the statement stays beside it.
  const StringRef Rest = Text.substr(Statement.End).take_until([](char C) {
    return C == '\r' || C == '\n';
  });
  const unsigned End =
      Statement.End + (Rest.ltrim().starts_with("//") ? Rest.size() : 0);
  All.front().clear();
  replace({End, End}, joined(All, Indent));
}

void Patcher::addHelper(unsigned Offset) {
  if (Text.contains("std::string " + HelperName.str() + "("))
    return;
  // Above the comment that belongs to what is there.
  Offset = Text.take_front(Offset).rfind('\n') + 1;
  while (Offset != 0) {
    const unsigned Above = Text.take_front(Offset - 1).rfind('\n') + 1;
    const StringRef Line = Text.slice(Above, Offset).ltrim();
    if (!Line.starts_with("/") && !Line.starts_with("*"))
      break;
    Offset = Above;
  }
  Headers.insert("string");
  replace({Offset, Offset},
          joined({("// The message of the Error that the call throws, or an "
                   "empty string."),
                  "template <class Error, class Call>",
                  "static std::string " + HelperName.str() + "(Call call) {",
                  Step + "try {", Step + Step + "call();",
                  Step + "} catch (const Error &error) {",
                  Step + Step + "return error.what();", Step + "}",
                  Step + "return \"\";", "}", "", ""},
                 ""));
}

Expected<std::string> Patcher::apply() {
  namespace format = clang::format;
  Expected<format::FormatStyle> Style = format::getStyle(
      "file", Path, "none", Text, nullptr, /*AllowUnknownOptions=*/true);
  if (!Style)
    return Style.takeError();
  // The includes that are there keep their order.
  Style->SortIncludes.Enabled = false;
  Replacements All;
  for (const Replacement &Edit : Edits)
    if (Error E = All.add(Edit))
      return E;
  if (Error E = format::formatReplacements(Text, All, *Style).moveInto(All))
    return E;
  Expected<std::string> Patched = applyAllReplacements(Text, All);
  for (const std::string &Header : Headers) {
    if (!Patched)
      break;
    const auto Insertion =
        clang::tooling::HeaderIncludes(Path, *Patched, Style->IncludeStyle)
            .insert(Header, /*IsAngled=*/true,
                    clang::tooling::IncludeDirective::Include);
    if (Insertion)
      Patched->insert(
          std::max<size_t>(Insertion->getOffset(),
                           Text.starts_with("\xEF\xBB\xBF") ? 3 : 0),
          (Insertion->getReplacementText().rtrim() + Text.detectEOL()).str());
  }
  return Patched;
}

Expected<std::string> Patcher::run(ArrayRef<PinnedSite> Sites) {
  StringRef Least;
  for (const PinnedSite &P : Sites)
    if (const StringRef Indent = indentAt(P.Site->Whole.Begin);
        Least.empty() || (!Indent.empty() && Indent.size() < Least.size()))
      Least = Indent;
  if (!Least.empty())
    Step = Least.take_front(Least.front() == '\t' ? 1 : 4);

  const bool SharesHelper =
      size_t(count_if(Sites, canUseHelper)) >= LeastForHelper;
  for (const PinnedSite &P : Sites) {
    Site = P.Site;
    Met = P.Met;
    if (Site->Kind == PinSite::Throw)
      patchThrow(SharesHelper);
    else if (Site->Kind == PinSite::Callable)
      replace(Site->Expectation, matcher());
    else if (Site->Kind == PinSite::Handler)
      patchHandler();
    else if (Site->Kind == PinSite::Result)
      patchResult();
    else
      replace(Site->Expectation,
              stringLiteral(Regex::escape(Met->text()->Words.Text)));
  }
  if (HelperOffset)
    addHelper(*HelperOffset);
  return apply();
}

Expected<std::string> patchFile(StringRef Path, StringRef Text,
                                ArrayRef<PinnedSite> Sites) {
  return Patcher(Path, Text).run(Sites);
}

} // namespace vacuity::prove
