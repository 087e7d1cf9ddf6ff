#include "lib/project/units/Directives.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/TokenKinds.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "clang/Lex/Lexer.h"

using namespace llvm;
namespace scan = clang::dependency_directives_scan;

namespace vacuity {

std::optional<Include> readHeaderName(StringRef Text) {
  const bool IsAngled = Text.starts_with("<");
  if (!IsAngled && !Text.starts_with("\""))
    return std::nullopt;
  return Include{Text.slice(1, Text.find(IsAngled ? '>' : '"', 1)).str(),
                 IsAngled};
}

StringRef takeWord(StringRef &Text) {
  const auto IsLetter = [](char C) {
    return clang::isAsciiIdentifierContinue(C);
  };
  Text = Text.drop_until(IsLetter);
  const StringRef Word = Text.take_while(IsLetter);
  Text = Text.drop_front(Word.size());
  return Word;
}

SmallVector<StringRef> wordsOf(StringRef Text) {
  SmallVector<StringRef> Words;
  for (StringRef Word; !(Word = takeWord(Text)).empty();)
    Words.push_back(Word);
  return Words;
}

/// A macro may stand for `__has_include`, so in a condition any name that opens
/// a list of arguments counts.
static void readProbes(const scan::Directive &D, StringRef Text,
                       SourceFile &File) {
  const bool IsCondition = D.Kind == scan::pp_if || D.Kind == scan::pp_elif;
  for (size_t I = 1; I + 1 < D.Tokens.size(); ++I) {
    if (D.Tokens[I].isNot(clang::tok::l_paren))
      continue;
    const StringRef Callee =
        Text.slice(D.Tokens[I - 1].Offset, D.Tokens[I - 1].getEnd());
    const bool IsProbe = Callee.starts_with("__has_include");
    const StringRef Argument =
        Text.slice(D.Tokens[I + 1].Offset, D.Tokens.back().getEnd());
    if (!IsProbe && !IsCondition)
      continue;
    if (std::optional<Include> Probed = readHeaderName(Argument)) {
      Probed->IsNext = Callee.ends_with_insensitive("next");
      File.Includes.push_back(std::move(*Probed));
    } else if (IsProbe) {
      File.ComputedIncludes.emplace_back(Argument.split(')').first);
    }
  }
}

/// For a mark that is short and begins with a rare character, this is several
/// times as fast as StringRef::find.
static size_t findMark(std::string_view Text, std::string_view Mark,
                       size_t From = 0) {
  return Text.find(Mark, From);
}

/// Clang's scanner passes over `#embed`, and directives that begin with a
/// digraph or a trigraph.
static bool hasUnscannedDirective(StringRef Text) {
  for (const auto &[Word, Before] :
       {std::pair<StringRef, StringRef>{"embed", "#"},
        {"%:", ""},
        {"?\?=", ""}})
    for (size_t At = findMark(Text, Word); At != StringRef::npos;
         At = findMark(Text, Word, At + 1)) {
      StringRef Start = Text.take_front(At).rtrim(" \t");
      if (Start.consume_back(Before) &&
          ((Start = Start.rtrim(" \t")).empty() ||
           clang::isVerticalWhitespace(Start.back())))
        return true;
    }
  return Text.contains("__has_embed(");
}

/// Clang's scanner takes every `/*` for the start of a comment. The
/// preprocessor does not after a lone quote, as in prose under `#if 0`, nor in
/// some directives.
static bool mayMistakeComment(StringRef Text) {
  constexpr StringRef LineEnds = "\r\n";
  size_t End = 0;
  for (size_t At = 0; (At = findMark(Text, "/*", At)) != StringRef::npos;) {
    if (End < At + 2)
      End = std::min(Text.find("*/", At + 2), Text.size());
    if (Text.slice(At, End)
            .drop_until(clang::isVerticalWhitespace)
            .contains('#')) {
      const size_t Start = Text.find_last_of(LineEnds, At) + 1;
      const StringRef Line =
          Text.slice(Start, Text.find_first_of(LineEnds, At));
      const StringRef Before = Text.slice(Start, At);
      if (Before.ltrim().starts_with("#") || Before.count('\'') % 2 != 0 ||
          (Before.contains('"') && Line.count('"') % 2 != 0))
        return true;
    }
    // If this one is in a string, a later line may have another.
    At = std::min(End, Text.find_first_of(LineEnds, At));
  }
  return false;
}

static int nestingOf(const scan::Directive &D) {
  if (D.Kind == scan::pp_endif)
    return -1;
  return D.Kind == scan::pp_if || D.Kind == scan::pp_ifdef ||
         D.Kind == scan::pp_ifndef;
}

static StringRef spellingOf(const scan::Token &T, StringRef Text) {
  return Text.substr(T.Offset, T.Length);
}

/// Reads `#ifdef X`, `#ifndef X`, `#if defined(X)` or `#if !defined(X)`.
static std::optional<MacroTest> readMacroTest(const scan::Directive &D,
                                              StringRef Text) {
  SmallVector<StringRef> Words;
  for (const scan::Token &T : D.Tokens.drop_front(2))
    if (!T.isOneOf(clang::tok::l_paren, clang::tok::r_paren, clang::tok::eod))
      Words.push_back(spellingOf(T, Text));
  const bool IsNegated = !Words.empty() && Words.front() == "!";
  if (D.Kind != scan::pp_if
          ? Words.size() != 1
          : Words.size() != 2U + IsNegated || Words[IsNegated] != "defined")
    return std::nullopt;
  return MacroTest{Words.back().str(), !IsNegated && D.Kind != scan::pp_ifndef};
}

static bool hasGuard(StringRef Text, ArrayRef<scan::Directive> All) {
  if (All.size() < 3 || All[1].Kind != scan::pp_define ||
      All[1].Tokens.size() < 3 ||
      (All[0].Kind != scan::pp_ifndef && All[0].Kind != scan::pp_if))
    return false;
  // Only the mark for the end of the file may follow the guard's #endif.
  int Depth = 0;
  for (const scan::Directive &D : All.drop_back(2))
    if ((Depth += nestingOf(D)) == 0)
      return false;
  return any_of(All[0].Tokens, [&](const scan::Token &T) {
    return spellingOf(T, Text) == spellingOf(All[1].Tokens[2], Text);
  });
}

/// The length of the directives and comments that \p Text begins with.
static size_t preambleOf(StringRef Text) {
  clang::LangOptions Language;
  Language.LineComment = true;
  return clang::Lexer::ComputePreamble(Text, Language).Size;
}

void scanDirectives(StringRef Text, SourceFile &File) {
  Text.consume_front("\xEF\xBB\xBF");
  File.MentionsAnalyzer = Text.contains("__clang_analyzer__");
  File.MentionsCheck = Text.contains("vacuity-");

  SmallVector<scan::Token> Tokens;
  SmallVector<scan::Directive> All;
  // What cannot be scanned may include anything.
  File.IsOpaque = clang::scanSourceForDependencyDirectives(Text, Tokens, All) ||
                  hasUnscannedDirective(Text) || mayMistakeComment(Text);
  const size_t CodeBegins = preambleOf(Text);
  File.IsGuarded = hasGuard(Text, All);
  File.OnlyIncludes = File.OnlyDirectives =
      Text.substr(CodeBegins).trim().empty();

  int Depth = File.IsGuarded ? -1 : 0;
  bool FollowsMacro = false;
  // That of the outermost open block.
  std::optional<MacroTest> Condition;
  size_t BlockBegins = 0;
  size_t BranchCodeBegins = CodeBegins;
  for (const scan::Directive &D : All) {
    if (D.Tokens.empty())
      continue;
    const size_t Begin = D.Tokens.front().Offset;
    const StringRef Line = Text.slice(Begin, D.Tokens.back().getEnd());
    // What follows the hash and the directive's name.
    const StringRef Operand =
        D.Tokens.size() > 2 ? Line.substr(D.Tokens[2].Offset - Begin) : "";
    File.OnlyIncludes &= D.Kind == scan::pp_include;
    switch (D.Kind) {
    case scan::pp_include:
    case scan::pp_include_next:
    case scan::pp_import:
      if (std::optional<Include> Named = readHeaderName(Operand)) {
        File.IsOpaque |= StringRef(Named->Name).contains('\\');
        Named->IsNext = D.Kind == scan::pp_include_next;
        Named->IsLeading =
            D.Kind == scan::pp_include && Depth == 0 && Begin < CodeBegins;
        Named->FollowsMacro = FollowsMacro;
        if (D.Kind == scan::pp_include && Depth == 1 &&
            Begin < BranchCodeBegins)
          Named->Condition = Condition;
        File.Includes.push_back(std::move(*Named));
      } else {
        File.ComputedIncludes.emplace_back(Operand.rtrim());
        File.IsOpaque |= D.Kind == scan::pp_include_next;
      }
      break;
    case scan::cxx_module_decl:
      // `module m;` imports m. `module;` and `module m:part;` import nothing.
      File.IsOpaque |= D.Tokens.size() > 2 && !Line.contains(':');
      break;
    case scan::cxx_import_decl:
    case scan::cxx_export_import_decl:
    case scan::decl_at_import:
    case scan::pp_pragma_import:
    case scan::pp_pragma_include_alias:
      File.IsOpaque = true;
      break;
    case scan::pp_define:
      if (!Operand.empty())
        File.Definitions.push_back(
            {spellingOf(D.Tokens[2], Text).str(),
             Operand.substr(D.Tokens[2].Length).trim().str()});
      [[fallthrough]];
    case scan::pp_undef:
      if (Depth == 0 && File.Includes.empty() && Begin < CodeBegins)
        File.Prologue += Line.rtrim().str() + "\n";
      else
        FollowsMacro |= Depth == 0;
      break;
    case scan::pp_pragma_once:
      File.IsGuarded = true;
      break;
    case scan::pp_else:
      if (Depth == 1 && Condition)
        Condition->WantsDefined = !Condition->WantsDefined;
      // The code of the other branch does not come before this one's headers.
      if (Depth == 1 && BlockBegins < CodeBegins && CodeBegins < Begin)
        BranchCodeBegins = Begin + preambleOf(Text.substr(Begin));
      break;
    case scan::pp_elif:
    case scan::pp_elifdef:
    case scan::pp_elifndef:
      if (Depth == 1)
        Condition.reset();
      break;
    default:
      if (Depth == 0 && nestingOf(D) > 0) {
        Condition = readMacroTest(D, Text);
        BlockBegins = Begin;
        BranchCodeBegins = CodeBegins;
      }
      Depth += nestingOf(D);
      break;
    }
    readProbes(D, Text, File);
  }
}

} // namespace vacuity
