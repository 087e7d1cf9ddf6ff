#include "checks/core/Fixes.h"

#include "lib/compat/LLVMVersions.h"
#include "lib/support/Lines.h"
#include "lib/suppression/NoLint.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static StringRef newlineOf(StringRef Text) {
  return Text.take_front(Text.find('\n')).contains('\r') ? Text.detectEOL()
                                                         : "\n";
}

Fixes appendStatement(const CompoundStmt &Block, StringRef Statement,
                      const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  const SourceLocation Brace = SM.getFileLoc(Block.getRBracLoc());
  if (Block.getRBracLoc().isMacroID() ||
      isa_and_nonnull<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(
          Block.body_back()))
    return {};
  const auto [File, Offset] = SM.getDecomposedLoc(Brace);
  const StringRef Text = SM.getBufferData(File);
  const size_t LineStart = Text.find_last_of("\r\n", Offset) + 1;
  if (Block.body_empty() || !Text.slice(LineStart, Offset).trim().empty())
    return {FixItHint::CreateInsertion(
        Brace, ((Text[Offset - 1] == ' ' ? "" : " ") + Statement + " ").str())};
  const StringRef Indent = Lexer::getIndentationForLine(
      SM.getExpansionLoc(Block.body_back()->getBeginLoc()), SM);
  return {
      FixItHint::CreateInsertion(SM.getComposedLoc(File, LineStart),
                                 (Indent + Statement + newlineOf(Text)).str())};
}

/// What stands before \p Loc on its line.
static StringRef startOfLine(SourceLocation Loc, const SourceManager &SM) {
  const auto [File, Offset] = SM.getDecomposedLoc(Loc);
  const StringRef Before = SM.getBufferData(File).take_front(Offset);
  return Before.substr(Before.find_last_of("\r\n") + 1);
}

Fixes insertStatement(SourceLocation Next, StringRef Statement,
                      const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  const StringRef Indent = startOfLine(Next, SM);
  const StringRef Newline = newlineOf(SM.getBufferData(SM.getFileID(Next)));
  return {FixItHint::CreateInsertion(
      Next, Indent.trim().empty() ? (Statement + Newline + Indent).str()
                                  : (Statement + " ").str())};
}

FixItHint startSuppression(SourceLocation At, StringRef Check,
                           const SourceManager &SM) {
  const StringRef Text = SM.getBufferData(SM.getFileID(At));
  const StringRef Start = startOfLine(At, SM);
  const StringRef Above = Text.take_front(Start.data() - Text.data()).rtrim();
  const std::string Rest = ("(" + Check + "): ").str();
  // A new line could land in a string, a comment or a macro, or could part
  // another suppression from its line.
  if (Start.contains('"') || Start.contains("*/") || Above.ends_with("\\") ||
      Above.substr(Above.find_last_of("\r\n") + 1).contains(NoLint::Keyword))
    return FixItHint::CreateInsertion(
        At, ("/* " + NoLint::Keyword + Rest + "*/ ").str());
  return FixItHint::CreateInsertion(
      At.getLocWithOffset(-static_cast<int>(Start.size())),
      (Start.take_while(isSpace) + "// " + NoLint::Keyword + "NEXTLINE" + Rest +
       newlineOf(Text))
          .str());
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
  const StringRef Text = SM.getBufferData(File);
  // In a category of its own, it comes after the other includes.
  tooling::IncludeStyle Style;
  Style.IncludeCategories = {{("^<" + Header).str(), 2, 2, true},
                             {".*", 1, 1, true}};
  const auto Insertion = compat::insertAngled(
      tooling::HeaderIncludes(SM.getFilename(User), withLineFeeds(Text), Style),
      Header);
  if (!Insertion)
    return Fixes();
  if (Insertion->getOffset() > Limit)
    return std::nullopt;
  return Fixes{FixItHint::CreateInsertion(
      SM.getComposedLoc(File, Insertion->getOffset()),
      (Insertion->getReplacementText().rtrim() + newlineOf(Text)).str())};
}

} // namespace vacuity
