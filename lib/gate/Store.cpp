#include "lib/gate/Store.h"

#include "lib/gate/Digest.h"
#include "lib/gate/Encoding.h"
#include "lib/gate/Paths.h"

using namespace llvm;

namespace vacuity::gate {

static constexpr size_t MostRecipesPerGroup = 128;

/// A header filter sees the absolute path, which the key otherwise leaves out.
static std::string filterVerdicts(const Unit &Subject) {
  std::string Verdicts;
  const clang::tidy::ClangTidyOptions &Written = Subject.Settings->Written;
  for (const auto &Pattern :
       {Written.HeaderFilterRegex, Written.ExcludeHeaderFilterRegex})
    if (Pattern && !Pattern->empty() && *Pattern != ".*") {
      const Regex Filter(*Pattern);
      for (const SourceFile *File : Subject.Files.User)
        Verdicts += Filter.match(File->OpenedAs) ? '1' : '0';
    }
  return Verdicts;
}

std::string Store::keyOf(const Unit &Subject) {
  const StringRef Root = Subject.In->Root;
  return digestAll({ProgramDigest, Subject.Compile.key(Root),
                    Subject.Settings->Digest, Subject.Files.digest(Root),
                    filterVerdicts(Subject)});
}

bool Store::preambleInputsHold(StringRef Key, Tree &In) {
  const auto [At, IsNew] = CheckedInputs.try_emplace({&In, Key.str()}, false);
  if (IsNew)
    if (const std::optional<Blob> Inputs = Entries.get(Key))
      At->second = In.Checker.stillHold(Inputs->Bytes);
  return At->second;
}

std::optional<UnitResult> Store::findResult(const Unit &Subject) {
  if (!Entries.isOn())
    return std::nullopt;
  const std::optional<Blob> Entry = Entries.get(keyOf(Subject));
  const std::vector<StringRef> Parts = unpack(Entry ? Entry->Bytes : "", 3);
  UnitResult Result;
  if (Parts.empty() || !Subject.In->Checker.stillHold(Parts[1]) ||
      !(Parts[2].empty() || preambleInputsHold(Parts[2], *Subject.In)) ||
      !fromBytes(Parts[0], Result))
    return std::nullopt;
  return Result;
}

void Store::keepResult(const Unit &Subject, StringRef Result,
                       StringRef Inputs,
                       StringRef PreambleInputs) {
  if (!Entries.isOn())
    return;
  // Kept apart from the preamble, so that a result outlives it.
  const std::string InputsKey =
      PreambleInputs.empty() ? "" : digest(PreambleInputs);
  if (!InputsKey.empty() && KeptInputs.insert(InputsKey).second &&
      !Entries.get(InputsKey))
    Entries.put(InputsKey, PreambleInputs);
  Entries.put(keyOf(Subject), pack({Result, Inputs, InputsKey}));
}

std::string Store::keyOf(const Recipe &Shared, StringRef Group,
                         const Unit &User) {
  IncludeGraph &Graph = User.In->Graph;
  std::vector<const SourceFile *> Headers;
  for (const Recipe::Layer &Layer : Shared.Layers)
    for (const std::string &Id : Layer.Required)
      if (Id.front() != '<')
        Headers.push_back(Graph.file(Id));
  return digestAll(
      {ProgramDigest, Group.str(), toBytes(Shared),
       Graph.closure(Headers, User.Compile).digest(User.In->Root)});
}

SharedPreamble Store::findPreamble(StringRef Key, SharedPreamble Below,
                                   Tree &In) {
  std::optional<Blob> Entry = Entries.get(Key);
  SharedPreamble Found =
      Entry ? Preamble::from(std::move(*Entry), std::move(Below)) : nullptr;
  return Found && In.Checker.stillHold(Found->Inputs) ? Found : nullptr;
}

void Store::keepPreamble(StringRef Key, const Preamble &Built) {
  Entries.put(Key, Built.Packed.Bytes);
}

std::optional<std::vector<Recipe>> Store::findRecipes(StringRef Group) {
  const std::optional<Blob> Entry =
      Entries.get(digestAll({ProgramDigest, Group.str()}));
  std::vector<Recipe> Recipes;
  if (!Entry || !fromBytes(Entry->Bytes, Recipes))
    return std::nullopt;
  return Recipes;
}

void Store::keepRecipes(StringRef Group, ArrayRef<Recipe> NewestLast) {
  Entries.put(digestAll({ProgramDigest, Group.str()}),
              toBytes(NewestLast.take_back(MostRecipesPerGroup).vec()));
}

} // namespace vacuity::gate
