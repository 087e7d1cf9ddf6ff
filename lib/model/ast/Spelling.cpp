#include "lib/model/ast/Spelling.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

StringRef textOf(SourceRange Range, const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  CharSourceRange InFile = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), SM, AST.getLangOpts());
  if (InFile.isInvalid() && Range.isValid())
    InFile = SM.getExpansionRange(Range);
  return Lexer::getSourceText(InFile, SM, AST.getLangOpts());
}

StringRef identifierAt(SourceLocation Loc, const SourceManager &SM) {
  const auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  StringRef Text = SM.getBufferData(File).substr(Offset);
  // A token at the start of a continued line begins at the backslash.
  while (Text.consume_front("\\"))
    Text = Text.ltrim();
  return Text.take_while([](char C) { return isAsciiIdentifierContinue(C); });
}

SmallVector<SourceLocation> macroUsesBehind(SourceLocation Loc,
                                            const SourceManager &SM) {
  SmallVector<SourceLocation> Uses;
  while (Loc.isMacroID()) {
    if (SM.isMacroArgExpansion(Loc))
      Loc = SM.getImmediateSpellingLoc(Loc);
    else
      Uses.push_back(Loc = SM.getImmediateExpansionRange(Loc).getBegin());
  }
  return Uses;
}

SmallVector<StringRef> macrosBehind(SourceLocation Loc,
                                    const SourceManager &SM) {
  SmallVector<StringRef> Names;
  for (const SourceLocation Use : macroUsesBehind(Loc, SM))
    Names.push_back(identifierAt(Use, SM));
  return Names;
}

} // namespace vacuity
