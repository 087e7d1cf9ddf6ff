#include "lib/model/source/TextScan.h"

#include "lib/catalog/Framework.h"
#include "lib/catalog/Generators.h"
#include "lib/catalog/Library.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {

/// Clang's raw lexer over a copy of some text, which it needs to end in NUL.
class RawTokens {
public:
  explicit RawTokens(StringRef Text)
      : Original(Text), Copy(Text), Language(language()),
        Lex(SourceLocation(), Language, Copy.data(), Copy.data(),
            Copy.data() + Copy.size()) {}

  bool next() {
    Lex.LexFromRawLexer(Current);
    return Current.isNot(tok::eof);
  }
  bool startsDirective() const {
    return Current.is(tok::hash) && Current.isAtStartOfLine();
  }
  /// Empty unless the token is an identifier or a keyword.
  StringRef identifier() const {
    if (Current.isNot(tok::raw_identifier))
      return {};
    return Original.substr(offset() - Current.getLength(), Current.getLength());
  }
  StringRef rest() const { return Original.substr(offset()); }
  StringRef restOfLine() const { return rest().split('\n').first.trim(); }

private:
  static LangOptions language() {
    LangOptions Options;
    Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
    Options.LineComment = true;
    return Options;
  }
  size_t offset() const { return Lex.getBufferLocation() - Copy.data(); }

  StringRef Original;
  std::string Copy;
  LangOptions Language;
  Lexer Lex;
  Token Current;
};

} // namespace

static bool namesGenerator(StringRef Identifier) {
  static const StringSet<> Names = [] {
    const GeneratorTable &Table = generatorTable();
    StringSet<> All;
    const auto Add = [&](const NameSet &Set) {
      for (const auto &Entry : Set.identifiers())
        All.insert(Entry.getKey());
    };
    for (const GeneratorFamily &Family : Table.Families)
      for (const NameSet *Set :
           {&Family.Seeds, &Family.Restores, &Family.Accessor})
        Add(*Set);
    for (const NameSet *Set : {&Table.Engines, &Table.EngineAliases,
                               &Table.SeedMethods, &Table.ScopedSeed})
      Add(*Set);
    return All;
  }();
  return Names.count(Identifier) != 0;
}

static bool includesTestHeader(StringRef Directive,
                               const ModelOptions &Options) {
  if (!Directive.consume_front("include"))
    return false;
  Directive = Directive.ltrim();
  const bool Quoted = Directive.consume_front("\"");
  if (!Quoted && !Directive.consume_front("<"))
    return false;
  const StringRef Path =
      Directive.take_until([](char C) { return C == '"' || C == '>'; });
  return frameworkOfFile(Path) || (Quoted && Options.isTestPath(Path));
}

static void noteFrameworkMacro(StringRef Name, TextEvidence &Evidence) {
  for (const Framework *Candidate : allFrameworks()) {
    const Macro *Found = Candidate->findMacro(Name);
    if (!Found)
      continue;
    if (Found->Is == Role::Test)
      Evidence.DefinesTests = true;
    else if (!Evidence.UsesTestMacros &&
             !libraryTable().LoggingChecks.matches(Name) &&
             (Found->Is == Role::Assertion || Found->Is == Role::Mock ||
              Found->Is == Role::Registration))
      Evidence.UsesTestMacros = true;
  }
}

TextEvidence scanText(StringRef Text, const ModelOptions &Options) {
  TextEvidence Evidence;
  bool HasMain = false;
  bool HasAssert = false;
  bool HasTestFunction = false;
  StringRef Previous;
  for (RawTokens Tokens(Text); Tokens.next(); Previous = Tokens.identifier()) {
    if (Tokens.startsDirective() && !Evidence.IncludesTestHeader)
      Evidence.IncludesTestHeader =
          includesTestHeader(Tokens.restOfLine(), Options);
    const StringRef Name = Tokens.identifier();
    if (Name.empty())
      continue;
    Evidence.MentionsGenerator =
        Evidence.MentionsGenerator || namesGenerator(Name);
    StringRef After = Tokens.rest().ltrim();
    if (!After.consume_front("("))
      continue;

    if (Previous != "define")
      noteFrameworkMacro(Name, Evidence);
    HasMain |= Name == "main";
    HasAssert |= plainProgram().findMacro(Name) != nullptr;
    HasTestFunction |= Previous == "void" &&
                       (After.starts_with(")") || After.starts_with("void)")) &&
                       plainProgram().TestFunctions.matches(Name);
    Evidence.DefinesPlainTests |= Options.TestMacros.mayMatch(Name) ||
                                  Options.TestFunctions.mayMatch(Name);
    Evidence.MentionsGenerator |= Options.SeedFunctions.mayMatch(Name) ||
                                  Options.RestoreFunctions.mayMatch(Name);
    Evidence.UsesTestMacros |= Options.AssertionMacros.mayMatch(Name);
  }
  Evidence.DefinesPlainTests |= HasMain && HasAssert && HasTestFunction;
  Evidence.DefinesTests |= Evidence.DefinesPlainTests;
  return Evidence;
}

bool hasConditionalDirective(StringRef Text) {
  if (!Text.contains('#'))
    return false;
  for (RawTokens Tokens(Text); Tokens.next();)
    if (Tokens.startsDirective())
      for (const StringRef Directive : {"if", "el", "endif"})
        if (Tokens.restOfLine().starts_with(Directive))
          return true;
  return false;
}

std::vector<ConditionalBlock> conditionalBlocks(StringRef Text) {
  std::vector<ConditionalBlock> Closed;
  SmallVector<ConditionalBlock> Open;
  for (RawTokens Tokens(Text); Tokens.next();) {
    const StringRef Line = Tokens.startsDirective() ? Tokens.restOfLine() : "";
    const size_t Here = Text.size() - Tokens.rest().size();
    if (Line.starts_with("if"))
      Open.push_back({Here});
    else if (!Open.empty() && Line.starts_with("el"))
      Open.back().HasElse = true;
    else if (!Open.empty() && Line.starts_with("endif"))
      Closed.emplace_back(Open.pop_back_val()).End = Here;
  }
  return Closed;
}

std::vector<StringRef> conditionalIdentifiers(StringRef Text) {
  std::vector<StringRef> Identifiers;
  if (!Text.contains('#'))
    return Identifiers;
  // For each open block, whether some configuration compiles it.
  SmallVector<bool> Open;
  bool InDirective = false;
  for (RawTokens Tokens(Text); Tokens.next();) {
    if (Tokens.startsDirective()) {
      const StringRef Line = Tokens.restOfLine();
      if (Line.starts_with("if"))
        Open.push_back(Line.split('/').first.rtrim() != "if 0");
      else if (!Open.empty() && Line.starts_with("el"))
        Open.back() = true;
      else if (!Open.empty() && Line.starts_with("endif"))
        Open.pop_back();
      InDirective = true;
    }
    if (!InDirective && !Open.empty() && !is_contained(Open, false) &&
        !Tokens.identifier().empty())
      Identifiers.push_back(Tokens.identifier());
    if (InDirective && Tokens.restOfLine().split('/').first.empty())
      InDirective = false;
  }
  return Identifiers;
}

} // namespace vacuity
