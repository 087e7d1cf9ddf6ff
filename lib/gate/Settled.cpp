#include "lib/gate/Settled.h"

#include "lib/gate/Digest.h"
#include "lib/report/Escape.h"
#include "lib/suppression/NoLint.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace clang;
using namespace llvm;

namespace vacuity::gate {

Abridgement::Abridgement(std::string Text, const ModelOptions &Options,
                         const Settled &Earlier)
    : Whole(std::move(Text)), Abridged(Whole), Parts(outlineOf(Whole, Options)),
      EarlierShared(Earlier.Shared) {
  if (Earlier.Rest != Parts.Rest)
    return;
  StringMap<const SettledTest *> Known;
  for (const SettledTest &T : Earlier.Tests)
    Known[T.Digest] = &T;
  // Whether a suppression is stale depends on the code that it covers.
  std::vector<NoLint> Ours = parseNoLints(Whole);
  erase_if(Ours, [](const NoLint &Directive) {
    return !Directive.Checks || !Directive.Checks->contains("vacuity-");
  });
  // The first test shows that the file has tests, and where its code begins.
  for (const auto &[I, Part] :
       drop_begin(enumerate(Parts.Pieces), Parts.Pieces.empty() ? 0 : 1))
    if (const SettledTest *T = Known.lookup(Part.Digest);
        T && none_of(Ours, [&Part = Part](const NoLint &Directive) {
          return Directive.First <= Part.Last && Part.First <= Directive.Last;
        })) {
      LeftOut[I] = *T;
      leaveOut(Part, Abridged);
    }
}

/// The same for two names of which a framework may make the same identifier.
static std::string lettersOf(StringRef Name) {
  std::string Letters;
  copy_if(Name, std::back_inserter(Letters),
          [](char C) { return C != '.' && C != '_'; });
  return Letters;
}

/// Those of the sorted \p Offsets that lie in \p Part, from its start.
static std::vector<unsigned> within(const Outline::Piece &Part,
                                    ArrayRef<unsigned> Offsets) {
  std::vector<unsigned> Inside;
  for (const auto *At = lower_bound(Offsets, Part.First);
       At != Offsets.end() && *At <= Part.Last; ++At)
    Inside.push_back(*At - Part.First);
  return Inside;
}

static std::vector<unsigned> placesOfFindings(const UnitResult &Result,
                                              StringRef File) {
  std::vector<unsigned> Offsets;
  for (const report::Finding &F : Result.Findings)
    if (F.At.File == File)
      Offsets.push_back(F.At.Offset);
  for (const report::Suppression &S : Result.Suppressions)
    if (S.Hidden.At.File == File)
      Offsets.push_back(S.Hidden.At.Offset);
  sort(Offsets);
  return Offsets;
}

/// By the offsets of their first and last tokens. Null where a range holds
/// several tests.
static std::map<std::pair<size_t, size_t>, const UnitOutcome::Test *>
testsOfMainFile(const UnitOutcome &Outcome, const SourceManager &Sources) {
  std::map<std::pair<size_t, size_t>, const UnitOutcome::Test *> Tests;
  for (const UnitOutcome::Test &T : Outcome.Tests)
    if (Sources.isWrittenInMainFile(T.Range.getBegin()) &&
        Sources.isWrittenInMainFile(T.Range.getEnd()))
      if (const auto [At, IsNew] =
              Tests.try_emplace({Sources.getFileOffset(T.Range.getBegin()),
                                 Sources.getFileOffset(T.Range.getEnd())},
                                &T);
          !IsNew)
        At->second = nullptr;
  return Tests;
}

std::optional<Settled> Abridgement::complete(const UnitOutcome &Outcome,
                                             const SourceManager &Sources,
                                             const std::string &File,
                                             UnitResult &Result) const {
  std::vector<unsigned> Assertions;
  for (const FoundAssertions &InFile : Result.Assertions)
    if (InFile.File == File)
      Assertions = InFile.Offsets;
  erase_if(Result.Assertions,
           [&](const FoundAssertions &InFile) { return InFile.File == File; });
  for (const auto &[I, T] : LeftOut) {
    const unsigned Start = Parts.Pieces[I].First;
    Result.Tests.push_back({T.Name, File, Start + T.NameOffset});
    for (const unsigned Offset : T.Assertions)
      Assertions.push_back(Start + Offset);
  }
  sort(Assertions);

  StringMap<unsigned> Namesakes;
  for (const FoundTest &T : Result.Tests)
    ++Namesakes[lettersOf(T.Name)];
  const std::vector<unsigned> Findings = placesOfFindings(Result, File);
  auto Parsed = testsOfMainFile(Outcome, Sources);
  Settled Now{Parts.Rest, Outcome.Shared, {}};
  // Which of the tests that are not alone follow each other matters too.
  size_t PastBound = SIZE_MAX;
  for (const auto &[I, Part] : enumerate(Parts.Pieces)) {
    const UnitOutcome::Test *T = Parsed[{Part.First, Part.Last}];
    if (const auto Old = LeftOut.find(I); Old != LeftOut.end()) {
      // The compiler might refuse the second.
      if (Namesakes[lettersOf(Old->second.Name)] > 1)
        return std::nullopt;
      Now.Tests.push_back(Old->second);
    } else if (!T || !T->IsAlone) {
      Now.Shared += (I == PastBound ? "," : ";") + Part.Digest;
      PastBound = I + 1;
    } else if (const std::string Name = report::toUtf8(T->Name);
               !T->IsNeeded && within(Part, Findings).empty() &&
               Namesakes[lettersOf(Name)] == 1) {
      Now.Tests.push_back(
          {Part.Digest, Name,
           unsigned(Sources.getFileOffset(T->Location) - Part.First),
           within(Part, Assertions)});
    }
  }
  Now.Shared = digest(Now.Shared);
  if (!LeftOut.empty() && Now.Shared != EarlierShared)
    return std::nullopt;

  if (!Assertions.empty())
    Result.Assertions.push_back({File, std::move(Assertions)});
  return Now;
}

} // namespace vacuity::gate
