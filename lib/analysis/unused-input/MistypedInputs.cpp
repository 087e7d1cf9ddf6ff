#include "lib/analysis/unused-input/MistypedInputs.h"

#include "lib/analysis/Stability.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/ast/MacroArguments.h"
#include "lib/model/source/RawTokens.h"

#include "clang/Lex/Lexer.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

bool isXorForPower(const Node &N) {
  const auto *Op = N.as<BinaryOperator>();
  if (!Op || Op->getOpcode() != BO_Xor || !isLiteral(*N.firstChild()))
    return false;
  const StringRef Base = N.firstChild()->text();
  const StringRef Exponent = N.children().back()->text();
  unsigned Value = 0;
  return (Base == "2" || Base == "10") && !Exponent.starts_with("0") &&
         !Exponent.getAsInteger(10, Value) && Value > 3;
}

const Node *textThatLacksComma(const Node &N) {
  constexpr size_t LeastRows = 4;
  if (!N.as<InitListExpr>() || N.expr()->getType()->isRecordType())
    return nullptr;
  const SourceManager &SM = N.ast().getSourceManager();
  const SmallVector<const Node *> Rows = N.children();
  const Node *Joined = nullptr;
  size_t Longest = 0;
  for (const Node *Row : Rows) {
    const auto *Text = Row->as<clang::StringLiteral>();
    if (!Text && isNull(Row->expr(), N.ast()))
      continue;
    if (!Text || (Text->getNumConcatenated() > 1 && Joined))
      return nullptr;
    if (Text->getNumConcatenated() > 1)
      Joined = Row;
    else
      Longest = std::max<size_t>(Longest, Row->text().size());
  }
  if (!Joined || Rows.size() < LeastRows)
    return nullptr;
  // A text that goes on is long, ends a line, or is indented further.
  const auto &Text = *Joined->as<clang::StringLiteral>();
  const SourceLocation First = Text.getStrTokenLoc(0);
  const SourceLocation Second = Text.getStrTokenLoc(1);
  const StringRef Start = Joined->text().take_until(isVerticalWhitespace);
  return Text.getNumConcatenated() == 2 && First.isFileID() &&
                 Second.isFileID() && Start.size() <= Longest + LeastRows &&
                 Start.size() < 60 && !Start.contains("\\n\"") &&
                 !Start.rtrim().ends_with(" \"") &&
                 SM.getSpellingLineNumber(Second) >
                     SM.getSpellingLineNumber(First) &&
                 Lexer::getIndentationForLine(Second, SM) ==
                     Lexer::getIndentationForLine(First, SM)
             ? Joined
             : nullptr;
}

namespace {

struct MacroText {
  SmallVector<StringRef> Parameters;
  StringSet<> Used;
  unsigned Definitions = 0;
  SmallVector<size_t> Calls;
};

} // namespace

/// The macros with parameters that \p Text defines, and where it uses them.
static MapVector<StringRef, MacroText> macrosIn(StringRef Text) {
  MapVector<StringRef, MacroText> Macros;
  MacroText *Open = nullptr;
  bool IsInHead = false;
  for (RawTokens Tokens(Text); Tokens.next();) {
    if (Tokens.startsLine())
      Open = nullptr;
    if (Tokens.enterDirective() == "define" && Tokens.next() &&
        Tokens.rest().starts_with("(")) {
      Open = &Macros[Tokens.identifier()];
      ++Open->Definitions;
      IsInHead = true;
      continue;
    }
    IsInHead &= !Tokens.is(tok::r_paren);
    const StringRef Name = Tokens.identifier();
    if (Name.empty())
      continue;
    if (Open && IsInHead)
      Open->Parameters.push_back(Name);
    else if (Open)
      Open->Used.insert(Name);
    else if (Macros.count(Name) != 0)
      Macros[Name].Calls.push_back(Name.begin() - Text.begin());
  }
  return Macros;
}

std::vector<DroppedArgument> droppedArguments(Model &M) {
  const SourceManager &SM = M.ast().getSourceManager();
  const StringRef Text = SM.getBufferData(SM.getMainFileID());
  std::vector<DroppedArgument> Found;
  if (M.tests().empty() || !Text.contains("define"))
    return Found;
  // The uses of macros that write a test, an assertion or a call.
  DenseSet<unsigned> Testing;
  for (const Function &F : M.functions())
    for (const Node &N : F.root().all())
      if (N.location().isMacroID() && F.IsTestCode &&
          (N.Use || N.as<CallExpr>() || (!N.Parent && F.AsTest)))
        Testing.insert(SM.getDecomposedExpansionLoc(N.location()).second);

  for (const auto &[Name, Macro] : macrosIn(Text))
    for (size_t I = 0; I < Macro.Parameters.size(); ++I) {
      const StringRef Parameter = Macro.Parameters[I];
      if (Macro.Definitions > 1 || Macro.Used.contains(Parameter) ||
          namesUnwanted(Parameter.ltrim('_')) || Parameter == "_" ||
          M.files().hasOtherBranch(SM.getComposedLoc(
              SM.getMainFileID(), Name.begin() - Text.begin())))
        continue;
      StringSet<> Values;
      bool IsCode = false;
      bool IsLabel = false;
      for (const size_t Offset : Macro.Calls)
        if (const std::vector<MacroArgument> Arguments = argumentsAt(
                SM.getComposedLoc(SM.getMainFileID(), Offset), M.ast());
            I < Arguments.size() && Testing.contains(Offset)) {
          Values.insert(Arguments[I].Tokens);
          IsLabel |= Arguments[I].String.has_value();
          IsCode |= StringRef(Arguments[I].Tokens).contains(");");
        }
      if (!IsLabel && (IsCode || Values.size() > 1))
        Found.push_back({Name, Parameter});
    }
  return Found;
}

} // namespace vacuity
