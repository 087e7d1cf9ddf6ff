#include "lib/model/source/TextScan.h"

#include "lib/catalog/Framework.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/States.h"
#include "lib/model/source/RawTokens.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static bool namesGenerator(StringRef Identifier) {
  static const StringSet<> Names = [] {
    const StateTable &Table = stateTable();
    StringSet<> All;
    const auto Add = [&](const NameSet &Set) {
      for (const auto &Entry : Set.identifiers())
        All.insert(Entry.getKey());
    };
    for (const StateFamily &Family : Table.Families)
      if (Family.IsGenerator)
        for (const NameSet *Set :
             {&Family.Sets, &Family.Restores, &Family.Accessor, &Family.Guards})
          Add(*Set);
    for (const NameSet *Set :
         {&Table.Engines, &Table.EngineAliases, &Table.SeedMethods})
      Add(*Set);
    return All;
  }();
  // A project's own function that seeds is named for it, or has a `seed`.
  return Names.count(Identifier) != 0 || Identifier.ends_with("_seed") ||
         Identifier.ends_with("srand");
}

static bool includesTestHeader(StringRef Directive,
                               const ModelOptions &Options) {

  const bool Quoted = Directive.consume_front("\"");
  if (!Quoted && !Directive.consume_front("<"))
    return false;
  const StringRef Path =
      Directive.take_until([](char C) { return C == '"' || C == '>'; });
  const Framework *Owner = frameworkOfFile(Path);
  return (Owner && Owner->isKnownByPath()) ||
         (Quoted && Options.isTestPath(Path));
}

static void noteFrameworkMacro(StringRef Name, TextEvidence &Evidence) {
  for (const Framework *Candidate : allFrameworks()) {
    if (Candidate->Signs.contains(Name) &&
        !is_contained(Evidence.Signs, Candidate)) {
      Evidence.Signs.push_back(Candidate);
      Evidence.UsesTestMacros = true;
    }
    const Macro *Found = Candidate->findMacro(Name);
    if (!Found || Candidate->CommonNames.matches(Name))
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
    if (Tokens.enterDirective() == "include" && !Evidence.IncludesTestHeader)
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
    Evidence.UsesTestMacros |= Options.AssertionMacros.mayMatch(Name) ||
                               Options.RegistrationMacros.mayMatch(Name);
  }
  Evidence.DefinesPlainTests |= HasMain && HasAssert && HasTestFunction;
  Evidence.DefinesTests |= Evidence.DefinesPlainTests;
  return Evidence;
}

} // namespace vacuity
