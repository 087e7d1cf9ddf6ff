#include "lib/model/source/Options.h"

#include "lib/model/ast/Declarations.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace vacuity {

static constexpr llvm::StringLiteral DefaultTestFiles =
    "(^|/)([Uu]nit[-_]?)?[Tt]est(s|suite)?/|(^|/)(ut|utests?|regress|clar)/"
    "|(^|/)test(apps|[-_][^/]*)/|[-_]tests?/|[a-z0-9]Tests?/"
    "|(^|/)t/[^/]*$"
    "|(^|/)tests?([-_][^/]*)?\\.[^/]*$"
    "|[-_.](unit)?tests?\\.[^/]*$"
    "|[a-z0-9]Tests?\\.[^/]*$"
    "|(^|[-_/])test[-_]?(util|helper)s?\\.[^/]*$";
/// Each path that it matches holds one of these. They spare most paths the
/// regular expression, which is slow.
static constexpr llvm::StringLiteral DefaultTestHints[] = {"test", "Test", "t/",
                                                           "regress/", "clar/"};

static constexpr std::pair<StringRef, Form> FormNames[] = {
    {"true", Form::True},       {"false", Form::False},
    {"equal", Form::Equal},     {"not-equal", Form::NotEqual},
    {"less", Form::Less},       {"less-equal", Form::LessEqual},
    {"greater", Form::Greater}, {"greater-equal", Form::GreaterEqual}};

StringRef nameOf(Form Claims) {
  const auto *Row = find_if(
      FormNames, [&](const auto &Each) { return Each.second == Claims; });
  return Row == std::end(FormNames) ? "" : Row->first;
}

std::vector<std::string> splitList(StringRef Value) {
  SmallVector<StringRef> Parts;
  Value.split(Parts, ';');
  std::vector<std::string> Items;
  for (const StringRef Part : Parts)
    if (!Part.trim().empty())
      Items.push_back(Part.trim().str());
  return Items;
}

/// Turns each `*` that follows a name's character, or nothing, into `.*`.
static std::string expandStars(StringRef Pattern) {
  std::string Expanded;
  for (const char C : Pattern) {
    if (C == '*' &&
        (Expanded.empty() || !StringRef(".])").contains(Expanded.back())))
      Expanded += '.';
    Expanded += C;
  }
  return Expanded;
}

NameList::NameList(StringRef Option, StringRef Value,
                   std::vector<std::string> &Errors, bool HasForms) {
  for (const std::string &Item : splitList(Value)) {
    StringRef Name = Item;
    Form Claims = Form::Opaque;
    if (const auto [Before, Word] = Name.rsplit('=');
        HasForms && !Word.empty() && isAlpha(Word.front())) {
      const auto *Named = find_if(FormNames, [&, Word = Word](const auto &Row) {
        return Row.first == Word;
      });
      if (Named == std::end(FormNames)) {
        Errors.push_back(
            formatv("invalid form '{0}' in option '{1}'; expected one of {2}",
                    Word, Option,
                    join(make_first_range(make_range(std::begin(FormNames),
                                                     std::end(FormNames))),
                         ", ")));
        continue;
      }
      Name = Before;
      Claims = Named->second;
    }
    const bool Global = Name.consume_front("::");
    const std::string Pattern = expandStars(Name);
    Regex Whole((Global ? "^(" : "(^|::)(") + Pattern + ")$");
    std::string Why;
    if (Item.find_first_of(", ") != std::string::npos)
      Why = "it holds a comma or a space";
    if (!Why.empty() || !Whole.isValid(Why)) {
      Errors.push_back(
          formatv("invalid value '{0}' for option '{1}': {2}; expected names "
                  "or regular expressions, separated by ';'",
                  Item, Option, Why));
      continue;
    }
    Regex LastPart("^(" + Pattern.substr(Pattern.rfind(':') + 1) + ")$");
    Entries.push_back({std::move(Whole), std::move(LastPart), Claims});
  }
}

bool NameList::matches(StringRef Name) const {
  return any_of(Entries, [&](const Entry &E) { return E.Whole.match(Name); });
}

Form NameList::formOf(StringRef Name) const {
  for (const Entry &E : Entries)
    if (E.Claims != Form::Opaque && E.Whole.match(Name))
      return E.Claims;
  return Form::Opaque;
}

bool NameList::mayMatch(StringRef Identifier) const {
  return any_of(Entries, [&](const Entry &E) {
    return !E.LastPart.isValid() || E.LastPart.match(Identifier);
  });
}

bool isNamed(const clang::NamedDecl *D, const NameList &Names) {
  return D && !Names.empty() && Names.matches(qualifiedName(*D));
}

/// An empty or wrong pattern gives a Regex that matches nothing.
static Regex readPattern(ModelOptions::Lookup Get, StringRef Name,
                         StringRef Default, std::vector<std::string> &Errors) {
  const std::string Pattern = Get(Name, Default);
  if (Pattern.empty())
    return {};
  Regex Compiled(Pattern);
  std::string Why;
  if (!Compiled.isValid(Why))
    Errors.push_back(
        formatv("invalid value '{0}' for option 'vacuity.{1}': {2}; expected a "
                "POSIX extended regular expression",
                Pattern, Name, Why));
  return Compiled;
}

static NameList readNames(ModelOptions::Lookup Get, StringRef Name,
                          std::vector<std::string> &Errors,
                          bool HasForms = false) {
  return {("vacuity." + Name).str(), Get(Name, ""), Errors, HasForms};
}

ModelOptions::ModelOptions(Lookup Get)
    : TestMacros(readNames(Get, "TestMacros", Errors)),
      TestFunctions(readNames(Get, "TestFunctions", Errors)),
      RegistrationMacros(readNames(Get, "RegistrationMacros", Errors)),
      AssertionMacros(
          readNames(Get, "AssertionMacros", Errors, /*HasForms=*/true)),
      AssertionFunctions(
          readNames(Get, "AssertionFunctions", Errors, /*HasForms=*/true)),
      SeedFunctions(readNames(Get, "SeedFunctions", Errors)),
      RestoreFunctions(readNames(Get, "RestoreFunctions", Errors)),
      StateFunctions(readNames(Get, "StateFunctions", Errors)),
      TestFiles(readPattern(Get, "TestFiles", DefaultTestFiles, Errors)),
      ExcludeFiles(readPattern(Get, "ExcludeFiles", "", Errors)),
      HasDefaultTestFiles(Get("TestFiles", DefaultTestFiles) ==
                          DefaultTestFiles) {
  const std::string Passing = Get("PassingResult", "0");
  if (StringRef(Passing).trim().getAsInteger(10, PassingResult))
    Errors.push_back(
        "invalid value '" + Passing +
        "' for option 'vacuity.PassingResult'; expected a whole number");
}

bool ModelOptions::isTestPath(StringRef Path) const {
  if (HasDefaultTestFiles && none_of(DefaultTestHints, [&](StringRef Hint) {
        return Path.contains(Hint);
      }))
    return false;
  return TestFiles.isValid() && TestFiles.match(Path);
}

bool ModelOptions::isExcluded(StringRef Path) const {
  return ExcludeFiles.isValid() && ExcludeFiles.match(Path);
}

} // namespace vacuity
