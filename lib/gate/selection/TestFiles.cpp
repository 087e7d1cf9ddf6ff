#include "lib/gate/selection/TestFiles.h"

#include "lib/catalog/Framework.h"
#include "lib/gate/selection/providers/Outline.h"
#include "lib/model/source/RawTokens.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"

using namespace llvm;

namespace vacuity::gate {

bool TestFiles::isFramework(const SourceFile &File) {
  const auto [At, IsNew] = Frameworks.try_emplace(&File);
  if (IsNew)
    At->second = frameworkOfFile(File.OpenedAs) != nullptr;
  return At->second;
}

bool TestFiles::hasFramework(const Closure &Files) {
  return any_of(Files.all(),
                [&](const SourceFile *File) { return isFramework(*File); });
}

bool TestFiles::mayHaveFindings(const SourceFile &File, const Unit &U) {
  const auto [At, IsNew] = Matters.try_emplace({&File, U.Config}, false);
  if (!IsNew)
    return At->second;
  const ModelOptions &Model = U.Config->Model;
  const std::string Path = WS.shown(File.Path);
  if (U.Config->excludes(Path))
    return false;
  if (File.MentionsCheck || Model.isTestPath(Path) ||
      (File.OpenedAs != File.Path && Model.isTestPath(WS.shown(File.OpenedAs))))
    return At->second = true;
  const TextEvidence &Found = U.Tree->Graph.evidence(File, Model);
  return At->second = Found.suggestsTestCode() || Found.MentionsGenerator;
}

bool TestFiles::mayHaveFindings(const Unit &U) {
  const auto Matter = [&](const SourceFile *File) {
    return mayHaveFindings(*File, U);
  };
  if (any_of(U.Files.User, Matter))
    return true;
  // Whatever brings a framework in makes test code of the source.
  const Closure Deep = U.scanDeeply();
  return Deep.IsOpaque || any_of(Deep.User, Matter) || hasFramework(Deep);
}

bool TestFiles::looksLikeTestCode(const SourceFile &File) {
  if (File.OnlyDirectives || isFramework(File) || WS.isExcluded(File.Path))
    return false;
  const ModelOptions &Model = WS.configFor(File.Path).Model;
  if (Model.isTestPath(WS.shown(File.Path)))
    return true;
  const TextEvidence &Found = WS.Head.Graph.evidence(File, Model);
  return Found.DefinesTests || Found.UsesTestMacros;
}

bool TestFiles::lacksTests(const Unit &U) {
  // The result does not count calls of the configured functions.
  const NameList &Functions = U.Config->Model.AssertionFunctions;
  const auto NamesOne = [&](const SourceFile *File) {
    return any_of(wordsOf(fileBytes(*U.Tree->FS, File->Path)),
                  [&](StringRef Word) { return Functions.mayMatch(Word); });
  };
  const auto OnlyStartsFramework = [&] {
    const Outline Its = outlineOf(fileBytes(*U.Tree->FS, U.source().Path));
    return Its.HasMain && Its.Blocks == 1 && hasFramework(U.scanDeeply());
  };
  return U.Result.Failure.empty() &&
         (U.Result.Tests.empty() ||
          (U.Result.Assertions.empty() &&
           (Functions.empty() || none_of(U.Files.User, NamesOne)))) &&
         looksLikeTestCode(U.source()) && !OnlyStartsFramework();
}

TestFiles::Expansion TestFiles::expandBody(StringRef Body,
                                           const ModelOptions &Model) {
  // It may end in the name of a macro that takes arguments.
  const std::string Text = Body.str() + "(";
  const TextEvidence Found = scanText(Text, Model);
  Expansion Sum{Found.DefinesTests, Found.UsesTestMacros};
  for (const StringRef Word : wordsOf(Text))
    if (StringRef(Text)
            .substr(Word.end() - Text.data())
            .ltrim()
            .starts_with("("))
      Sum.add(expandMacro(Word, Model));
  return Sum;
}

TestFiles::Expansion TestFiles::expandMacro(StringRef Name,
                                            const ModelOptions &Model) {
  // The first entry ends a cycle of macros.
  const auto [At, IsNew] = Expansions[&Model].try_emplace(Name);
  Expansion &Sum = At->second;
  if (!IsNew)
    return Sum;
  Sum.Asserts = plainProgram().findMacro(Name) != nullptr;
  for (const auto &[File, Body] : WS.Head.Graph.definitionsOf(Name))
    if (!isSourceFile(File->Path) && !isFramework(*File))
      Sum.add(expandBody(Body, Model));
  return Sum;
}

/// Blanks out the directives of \p Text, and gives the names that the rest
/// calls.
static StringSet<> removeDirectives(std::string &Text) {
  StringSet<> Called;
  StringRef Previous;
  bool InDirective = false;
  for (RawTokens Tokens(Text); Tokens.next();) {
    if (Tokens.startsLine())
      InDirective = Tokens.is(clang::tok::hash);
    if (const size_t Size = Tokens.text().size(); InDirective)
      std::fill_n(&Text[Tokens.offset() - Size], Size, ' ');
    else if (Tokens.is(clang::tok::l_paren))
      Called.insert(Previous);
    Previous = InDirective ? "" : Tokens.identifier();
  }
  return Called;
}

bool TestFiles::hasTests(const SourceFile &File) {
  if (isFramework(File))
    return false;
  // To define a macro that makes tests is not to have any.
  std::string Code = fileBytes(*WS.Head.FS, File.Path);
  const StringSet<> Called = removeDirectives(Code);

  const ModelOptions &Model = WS.configFor(File.Path).Model;
  const bool IsSource = isSourceFile(File.Path);
  const bool IsTestSource = IsSource && Model.isTestPath(WS.shown(File.Path));
  // A plain test counts as one only in a program that asserts, as this may be.
  const TextEvidence Found =
      scanText(IsTestSource ? "main(); assert();\n" + Code : Code, Model);
  Expansion Sum;
  for (const StringRef Name : Called.keys())
    Sum.add(expandMacro(Name, Model));
  for (const auto &[Name, Body] : File.Definitions)
    if (Called.contains(Name))
      Sum.add(expandBody(Body, Model));
  return Found.DefinesTests || Sum.DefinesTests ||
         (IsSource && Found.UsesTestMacros) || (IsTestSource && Sum.Asserts);
}

} // namespace vacuity::gate
