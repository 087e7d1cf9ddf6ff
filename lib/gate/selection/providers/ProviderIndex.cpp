#include "lib/gate/selection/providers/ProviderIndex.h"

#include "lib/catalog/TestNames.h"
#include "lib/gate/selection/NearestSource.h"
#include "lib/support/Files.h"
#include "lib/support/Paths.h"

#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace vacuity::gate {

static bool mayBeTest(const Outline::Definition &D) {
  return D.Scope.empty() && !D.HasSeveralParameters &&
         !namesTestSupport(D.Name) && !namesFixture(D.Name);
}

static bool calls(ArrayRef<const Uses *> Code, StringRef Name) {
  return any_of(Code, [&](const Uses *U) { return U->Called.contains(Name); });
}

static bool mentions(ArrayRef<const Uses *> Code, StringRef Name) {
  return any_of(Code, [&](const Uses *U) { return U->has(Name); });
}

/// Whether \p Code has \p Name, or two pieces to paste it from.
static bool maySpell(ArrayRef<const Uses *> Code, StringRef Name) {
  if (mentions(Code, Name))
    return true;
  if (none_of(Code, [](const Uses *U) { return U->PastesTokens; }))
    return false;
  const auto Has = [&](StringRef Piece) {
    return mentions(Code, Piece) || mentions(Code, Piece.trim('_'));
  };
  for (size_t Cut = 1; Cut < Name.size(); ++Cut)
    if (Has(Name.take_front(Cut)) && Has(Name.drop_front(Cut)))
      return true;
  return false;
}

ProviderIndex::ProviderIndex(Workspace &WS, SourceTree &Tree)
    : WS(WS), Tree(Tree) {
  for (Source From : WS.Sources) {
    if (Tree.IsBase && WS.originOf(From.Path) != From.Path)
      From.Path = From.Input = WS.originOf(From.Path);
    add(From);
  }
  if (Tree.IsBase) {
    const NearestSource Nearest(WS.Sources, [&](const Source &Each) {
      return WS.isChanged(Each.Path);
    });
    for (const std::string &Path : WS.Proj.Diff.Paths)
      if (isSourceFile(Path) && Entries.count(Path) == 0 &&
          !WS.Head.FS->exists(Path))
        if (const Source *Example = Nearest.of(Path))
          add({Path, Path, Example->Build});
  }
  for (auto &[Path, E] : Entries) {
    const Outline &Its = outlineOf(*E.File);
    if (Its.HasMain && isTestFile(*E.File))
      Programs.push_back(&E);
    // A runner needs to know nothing about the tests and suites that it calls.
    for (const Outline::Definition &D : Its.Definitions)
      if (!mayBeTest(D) || !namesRunner(D.Name))
        Definers[D.Name].push_back({&D, &E});
  }
}

void ProviderIndex::add(const Source &From) {
  const Configuration &Config = WS.configFor(From.Path);
  if (!isCompiledAsC(From) || !Config.Errors.empty() ||
      WS.isExcluded(From.Path))
    return;
  if (const SourceFile *File = Tree.Graph.file(From.Path);
      File && (Config.Model.isTestPath(WS.shown(From.Path)) ||
               Tree.Graph.evidence(*File, Config.Model).MentionsGenerator)) {
    Entries[From.Path].File = File;
    Entries[From.Path].Builds.push_back(From);
  }
}

bool ProviderIndex::isTestFile(const SourceFile &File) {
  const auto [At, IsNew] = AreTestFiles.try_emplace(&File);
  if (IsNew)
    At->second = isUnder(File.Path, Tree.Root) &&
                 WS.configFor(File.Path).Model.isTestPath(WS.shown(File.Path));
  return At->second;
}

const Outline &ProviderIndex::outlineOf(const SourceFile &File) {
  const auto [At, IsNew] = Known.try_emplace(&File);
  if (IsNew)
    At->second = gate::outlineOf(fileBytes(*Tree.FS, File.Path));
  return At->second;
}

/// A macro counts only if it is used, or every file that includes a harness's
/// header would need all of the harness.
ProviderIndex::Code ProviderIndex::testCodeOf(const Unit &U) {
  SmallVector<const Outline *> Files;
  for (const SourceFile *File : U.Files.User)
    if (isTestFile(*File))
      Files.push_back(&outlineOf(*File));
  if (!Files.empty() && !isTestFile(U.source()))
    Files.push_back(&outlineOf(U.source()));
  SetVector<const Uses *, Code> Parts;
  for (const Outline *File : Files)
    Parts.insert(&File->InCode);
  StringMap<SmallVector<const Uses *, 1>> Macros;
  for (const Outline *File : Files)
    for (const auto &Macro : File->InMacros)
      Macros[Macro.first()].push_back(&Macro.second);
  for (size_t I = 0; I < Parts.size(); ++I)
    for (const StringSet<> *Names : {&Parts[I]->Called, &Parts[I]->Named})
      for (const StringRef Name : Names->keys())
        if (const auto At = Macros.find(Name); At != Macros.end())
          Parts.insert_range(At->second);
  return Parts.takeVector();
}

const std::deque<Unit> &ProviderIndex::unitsOf(Entry &E) {
  if (!E.Units) {
    E.Units.emplace();
    for (const Source &From : E.Builds)
      if (std::optional<Unit> U = WS.tryUnitFor(From, Tree))
        E.Units->push_back(std::move(*U));
  }
  return *E.Units;
}

void ProviderIndex::addDefiners(const Unit &U,
                                std::map<StringRef, Entry *> &Found) {
  const Code Used = testCodeOf(U);
  const auto Consider = [&](StringRef Name, bool IsCalled) {
    const auto Namesakes = Definers.find(Name);
    if (Namesakes == Definers.end())
      return;
    SmallVector<Entry *> Sources;
    for (const auto &[What, In] : Namesakes->second)
      // A runner names the tests that it lists.
      if (What->Scope.empty() ? IsCalled || !mayBeTest(*What)
                              : mentions(Used, What->Scope))
        Sources.push_back(In);
    // Files with tests are many, and a change to one should not cost them all.
    const auto HasTests = [&](const Entry *E) {
      return Tree.Graph.evidence(*E->File, WS.configFor(E->File->Path).Model)
          .DefinesTests;
    };
    if (none_of(
            Sources,
            [&](const Entry *E) { return E->File->Path == U.source().Path; }) &&
        !all_of(Sources, HasTests))
      for (Entry *E : Sources)
        Found[E->File->Path] = E;
  };
  for (const Uses *Part : Used) {
    for (const StringRef Name : Part->Called.keys())
      Consider(Name, /*IsCalled=*/true);
    for (const StringRef Name : Part->Named.keys())
      Consider(Name, /*IsCalled=*/false);
  }
}

void ProviderIndex::addRunners(const Unit &U, Needs &Found) {
  if (Programs.empty() || !isTestFile(U.source()) ||
      outlineOf(U.source()).HasMain)
    return;
  const Outline *Own = &outlineOf(U.source());
  SmallVector<StringRef> Unused;
  for (const Outline::Definition &D : Own->Definitions)
    if (mayBeTest(D) && !Own->InCode.has(D.Name) &&
        !plainProgram().TestFunctions.matches(D.Name))
      Unused.push_back(D.Name);
  if (Unused.empty())
    return;
  for (Entry *Program : Programs)
    for (const Unit &Runner : unitsOf(*Program)) {
      Code &Used = OfPrograms[&Runner];
      if (Used.empty())
        Used = testCodeOf(Runner);
      // A program that calls into the file has its helpers there.
      const bool CallsIt =
          any_of(Own->Definitions, [&](const Outline::Definition &D) {
            return calls(Used, D.Name);
          });
      bool SpellsAny = false;
      for (const StringRef Name : Unused)
        if ((!CallsIt || endsInTest(Name)) && maySpell(Used, Name)) {
          Found.NamedByRunners.insert(Name.str());
          SpellsAny = true;
        }
      if (SpellsAny)
        Found.Providers.push_back(&Runner);
    }
}

std::vector<Unit> ProviderIndex::subjectsDefining(StringRef Name,
                                                  StringRef Word) {
  const auto [At, IsNew] = Subjects.try_emplace(Word);
  if (IsNew)
    for (const Source &From : WS.Sources)
      if (const SourceFile *File = Tree.Graph.file(From.Path);
          File && isCompiledAsC(From) && !isTestFile(*File) &&
          Tree.Graph.mentions(*File, Word) && !WS.isExcluded(From.Path))
        At->second.push_back(&From);
  std::vector<Unit> Found;
  for (const Source *From : At->second)
    if (any_of(outlineOf(*Tree.Graph.file(From->Path)).Definitions,
               [&](const Outline::Definition &D) { return D.Name == Name; }))
      if (std::optional<Unit> U = WS.tryUnitFor(*From, Tree))
        Found.push_back(std::move(*U));
  return Found;
}

ProviderIndex::Needs ProviderIndex::needsOf(const Unit &U) {
  std::map<StringRef, Entry *> Sources;
  if (!Definers.empty())
    addDefiners(U, Sources);
  Needs Found;
  for (const auto &[Path, E] : Sources) {
    // A source that several programs build is linked where the flags are alike.
    const std::deque<Unit> &All = unitsOf(*E);
    const auto IsAlike = [&](const Unit &Each) {
      return Each.Cmd.Macros == U.Cmd.Macros && Each.Cmd.Flags == U.Cmd.Flags;
    };
    const bool HasAlike = any_of(All, IsAlike);
    for (const Unit &Each : All)
      if (!HasAlike || IsAlike(Each))
        Found.Providers.push_back(&Each);
  }
  addRunners(U, Found);
  return Found;
}

} // namespace vacuity::gate
