#include "lib/gate/project/Directives.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Basic/TokenKinds.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "clang/Lex/Lexer.h"

using namespace llvm;
namespace scan = clang::dependency_directives_scan;

namespace vacuity::gate {

/// Reads `<name>` or `"name"` at the start of \p Text.
static std::optional<Include> readName(StringRef Text) {
  const bool IsAngled = Text.starts_with("<");
  if (!IsAngled && !Text.starts_with("\""))
    return std::nullopt;
  return Include{Text.slice(1, Text.find(IsAngled ? '>' : '"', 1)).str(),
                 IsAngled};
}

static void readHasIncludes(StringRef Line, SourceFile &File) {
  while (!(Line = Line.split("__has_include").second).empty())
    if (std::optional<Include> Probed =
            readName(Line.split('(').second.ltrim()))
      File.Includes.push_back(std::move(*Probed));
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

void scanDirectives(StringRef Text, SourceFile &File) {
  Text.consume_front("\xEF\xBB\xBF");
  File.MentionsAnalyzer = Text.contains("__clang_analyzer__");
  File.MentionsCheck = Text.contains("vacuity-");

  SmallVector<scan::Token> Tokens;
  SmallVector<scan::Directive> All;
  // What cannot be scanned may include anything.
  File.HasComputedInclude =
      clang::scanSourceForDependencyDirectives(Text, Tokens, All);
  clang::LangOptions Language;
  Language.LineComment = true;
  const size_t CodeBegins = clang::Lexer::ComputePreamble(Text, Language).Size;
  File.IsGuarded = hasGuard(Text, All);
  File.OnlyIncludes = File.OnlyDirectives =
      Text.substr(CodeBegins).trim().empty();

  int Depth = File.IsGuarded ? -1 : 0;
  bool FollowsMacro = false;
  // That of the outermost open block.
  std::optional<MacroTest> Condition;
  for (const scan::Directive &D : All) {
    if (D.Tokens.empty())
      continue;
    const size_t Begin = D.Tokens.front().Offset;
    const StringRef Line = Text.slice(Begin, D.Tokens.back().getEnd());
    File.OnlyIncludes &= D.Kind == scan::pp_include;
    switch (D.Kind) {
    case scan::pp_include:
    case scan::pp_include_next:
    case scan::pp_import:
      if (std::optional<Include> Named =
              D.Tokens.size() > 2 ? readName(Text.substr(D.Tokens[2].Offset))
                                  : std::nullopt) {
        Named->IsLeading =
            D.Kind == scan::pp_include && Depth == 0 && Begin < CodeBegins;
        Named->FollowsMacro = FollowsMacro;
        if (D.Kind == scan::pp_include && Depth == 1 && Begin < CodeBegins)
          Named->Condition = Condition;
        File.Includes.push_back(std::move(*Named));
      } else {
        File.HasComputedInclude = true;
      }
      break;
    case scan::pp_define:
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
      break;
    case scan::pp_elif:
    case scan::pp_elifdef:
    case scan::pp_elifndef:
      if (Depth == 1)
        Condition.reset();
      break;
    default:
      if (Depth == 0 && nestingOf(D) > 0)
        Condition = readMacroTest(D, Text);
      Depth += nestingOf(D);
      break;
    }
    readHasIncludes(Line, File);
  }
}

} // namespace vacuity::gate
