#include "checks/core/Fixes.h"

#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static StringRef newlineOf(StringRef Text) {
  return Text.split('\n').first.ends_with("\r") ? "\r\n" : "\n";
}

Fixes appendStatement(const CompoundStmt &Block, StringRef Statement,
                      const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  const SourceLocation Brace = SM.getFileLoc(Block.getRBracLoc());
  if (Block.getRBracLoc().isMacroID() || Block.body_empty() ||
      isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(Block.body_back()))
    return {};
  const auto [File, Offset] = SM.getDecomposedLoc(Brace);
  const StringRef Text = SM.getBufferData(File);
  const size_t LineStart = Text.rfind('\n', Offset) + 1;
  if (!Text.slice(LineStart, Offset).trim().empty())
    return {FixItHint::CreateInsertion(
        Brace, ((Text[Offset - 1] == ' ' ? "" : " ") + Statement + " ").str())};
  const StringRef Indent = Lexer::getIndentationForLine(
      SM.getExpansionLoc(Block.body_back()->getBeginLoc()), SM);
  return {
      FixItHint::CreateInsertion(SM.getComposedLoc(File, LineStart),
                                 (Indent + Statement + newlineOf(Text)).str())};
}

Fixes replaceTokens(SourceRange Range, StringRef Text, const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  for (const SourceLocation Loc : {Range.getBegin(), Range.getEnd()})
    if (SM.getFileLoc(Loc) != SM.getSpellingLoc(Loc))
      return {};
  return {
      FixItHint::CreateReplacement(SourceRange(SM.getFileLoc(Range.getBegin()),
                                               SM.getFileLoc(Range.getEnd())),
                                   Text)};
}

std::optional<Fixes> addInclude(StringRef Header, SourceLocation User,
                                const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  const auto [File, Limit] = SM.getDecomposedLoc(User);
  const StringRef Text = SM.getBufferData(File).take_front(Limit);
  Lexer Lex(SM.getLocForStartOfFile(File), AST.getLangOpts(), Text.begin(),
            Text.begin(), SM.getBufferData(File).end());
  size_t After = 0;
  int Depth = 0;
  // A brace may open `extern "C"` or a namespace.
  for (Token Tok; !Lex.LexFromRawLexer(Tok) && Tok.isNot(tok::l_brace);) {
    if (Tok.isNot(tok::hash) || !Tok.isAtStartOfLine())
      continue;
    const size_t Offset = SM.getFileOffset(Tok.getLocation());
    const StringRef Line = Text.substr(Offset + 1).split('\n').first;
    const StringRef Directive = Line.ltrim();
    Depth += Directive.starts_with("if") - Directive.starts_with("endif");
    if (Depth != 0 || !Directive.starts_with("include"))
      continue;
    if (Directive.contains(Header))
      return Fixes();
    if (!Directive.contains("/*") || Directive.contains("*/"))
      After = Offset + Line.size() + 2;
  }
  if (After == 0)
    return std::nullopt;
  return Fixes{FixItHint::CreateInsertion(
      SM.getComposedLoc(File, After),
      ("#include <" + Header + ">" + newlineOf(Text)).str())};
}

} // namespace vacuity
