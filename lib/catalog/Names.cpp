#include "lib/catalog/Names.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace vacuity {

std::vector<std::string> expandNames(StringRef Patterns) {
  SmallVector<StringRef> Parts;
  Patterns.split(Parts, ' ', -1, /*KeepEmpty=*/false);
  std::vector<std::string> Names;
  for (StringRef Rest : Parts) {
    std::vector<std::string> Stems = {""};
    while (!Rest.empty()) {
      const auto [Fixed, Braced] = Rest.split('{');
      const auto [Choices, After] = Braced.split('}');
      SmallVector<StringRef> Alternatives;
      Choices.split(Alternatives, ',');
      std::vector<std::string> Longer;
      for (const std::string &Stem : Stems)
        for (const StringRef Alternative : Alternatives)
          Longer.push_back((Stem + Fixed + Alternative).str());
      Stems = std::move(Longer);
      Rest = After;
    }
    append_range(Names, Stems);
  }
  return Names;
}

NameSet::NameSet(const char *Patterns) {
  for (const std::string &Name : expandNames(Patterns)) {
    Names.insert(Name);
    Identifiers.insert(StringRef(Name).substr(Name.rfind(':') + 1));
  }
}

Pattern::Pattern(StringRef Text) {
  if (!Text.empty())
    Compiled.emplace(Text);
}

StringRef Pattern::group(StringRef Text) const {
  SmallVector<StringRef, 2> Groups;
  return Compiled && Compiled->match(Text, &Groups) && Groups.size() > 1
             ? Groups[1]
             : StringRef();
}

static bool isCapital(char C) { return C >= 'A' && C <= 'Z'; }
static bool isSmall(char C) { return C >= 'a' && C <= 'z'; }

SmallVector<std::string> splitWords(StringRef Text) {
  SmallVector<std::string> Words;
  bool InWord = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    if (!isAlnum(Text[I])) {
      InWord = false;
      continue;
    }
    const bool BeforeSmall = I + 1 < Text.size() && isSmall(Text[I + 1]);
    if (!InWord ||
        (isCapital(Text[I]) && (!isCapital(Text[I - 1]) || BeforeSmall)))
      Words.emplace_back();
    Words.back().push_back(toLower(Text[I]));
    InWord = true;
  }
  return Words;
}

bool hasWord(StringRef Text, const NameSet &Words) {
  return any_of(splitWords(Text),
                [&](const std::string &Word) { return Words.contains(Word); });
}

} // namespace vacuity
