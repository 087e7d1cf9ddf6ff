#include "lib/gate/schedule/ResultCache.h"

#include "lib/support/Digest.h"
#include "lib/support/Encoding.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace vacuity::gate {

static constexpr size_t MostRecipesPerGroup = 128;

/// A header filter sees the absolute path, which the key otherwise leaves out.
static std::string filterVerdicts(const Unit &U) {
  std::string Verdicts;
  const clang::tidy::ClangTidyOptions &Written = U.Config->Written;
  for (const auto &Pattern :
       {Written.HeaderFilterRegex, Written.ExcludeHeaderFilterRegex})
    if (Pattern && !Pattern->empty() && *Pattern != ".*") {
      const Regex Filter(*Pattern);
      for (const SourceFile *File : U.Files.User)
        Verdicts += Filter.match(File->OpenedAs) ? '1' : '0';
    }
  return Verdicts;
}

static std::string readerVerdicts(const Unit &U) {
  if (!U.Reader)
    return U.IsSubject ? "subject" : "";
  std::string Verdicts = U.Reader->Name + U.Config->Digest;
  for (const SourceFile *File : U.Files.all())
    Verdicts += U.Reader->Rewrites(File->Path) ? '1' : '0';
  return Verdicts;
}

static std::string importsOf(const Unit &U) {
  std::vector<std::string> Parts(U.NamedByRunners.begin(),
                                 U.NamedByRunners.end());
  for (const Unit *Provider : U.Providers)
    Parts.push_back(Provider->Result.Summaries);
  return digestAll(Parts);
}

bool ResultCache::keeps(const Unit &U) const {
  return Entries.isOn() && (!U.Reader || !U.Reader->Name.empty());
}

std::string ResultCache::keyOf(const Unit &U) {
  const StringRef Root = U.Tree->Root;
  return digestAll({ProgramDigest, U.Cmd.key(Root), U.Config->AnalysisDigest,
                    U.Files.digest(Root), filterVerdicts(U), readerVerdicts(U),
                    importsOf(U), withoutRoot(join(U.Watched, "\n"), Root)});
}

std::optional<UnitResult> ResultCache::findResult(const Unit &U) {
  if (!keeps(U))
    return std::nullopt;
  const std::optional<Blob> Entry = Entries.get(keyOf(U));
  const std::vector<StringRef> Parts = unpack(Entry ? Entry->Bytes : "", 3);
  UnitResult Result;
  if (Parts.empty() || !U.Tree->Validator.stillHold(Parts[1]) ||
      !fromBytes(Parts[0], Result) ||
      any_of(Result.Exclusions, [&](const Exclusion &Asked) {
        return U.Config->Model.isExcluded(Asked.Path) != Asked.IsExcluded;
      }))
    return std::nullopt;
  const auto [Shared, IsNew] =
      ValidInputs.try_emplace({U.Tree, Parts[2].str()});
  if (const auto Inputs = IsNew ? Entries.get(Parts[2]) : std::nullopt)
    Shared->second = U.Tree->Validator.stillHold(Inputs->Bytes);
  if (!Shared->second)
    return std::nullopt;
  return Result;
}

void ResultCache::keepResult(const Unit &U, StringRef Result, StringRef Inputs,
                             StringRef PreambleInputs) {
  if (!keeps(U))
    return;
  // Kept apart from the preamble, so that a result outlives it.
  const std::string InputsKey = digest(PreambleInputs);
  if (KeptInputs.insert(InputsKey).second && !Entries.get(InputsKey))
    Entries.put(InputsKey, PreambleInputs);
  Entries.put(keyOf(U), pack({Result, Inputs, InputsKey}));
}

std::string ResultCache::keyOf(const PreambleRecipe &Shared, StringRef Group,
                               const Unit &User) {
  IncludeGraph &Graph = User.Tree->Graph;
  std::vector<const SourceFile *> Headers;
  for (const PreambleRecipe::Layer &Layer : Shared.Layers)
    for (const std::string &Id : Layer.Required)
      if (Id.front() != '<')
        Headers.push_back(Graph.file(Id));
  return digestAll({ProgramDigest, Group.str(), toBytes(Shared),
                    Graph.closure(Headers, User.Cmd).digest(User.Tree->Root)});
}

SharedPreamble ResultCache::findPreamble(StringRef Key, SharedPreamble Below,
                                         SourceTree &Tree) {
  std::optional<Blob> Entry = Entries.get(Key);
  SharedPreamble Found =
      Entry ? Preamble::from(std::move(*Entry), std::move(Below)) : nullptr;
  return Found && (!Found->ReadsProject || Found->Root == Tree.Root) &&
                 Tree.Validator.stillHold(Found->Inputs)
             ? Found
             : nullptr;
}

bool ResultCache::findRecipes(StringRef Group,
                              std::vector<PreambleRecipe> &Found) {
  const auto Entry = Entries.get(digestAll({ProgramDigest, Group.str()}));
  return Entry && fromBytes(Entry->Bytes, Found);
}

void ResultCache::keepRecipes(StringRef Group,
                              ArrayRef<PreambleRecipe> NewestLast) {
  Entries.put(digestAll({ProgramDigest, Group.str()}),
              toBytes(NewestLast.take_back(MostRecipesPerGroup).vec()));
}

} // namespace vacuity::gate
