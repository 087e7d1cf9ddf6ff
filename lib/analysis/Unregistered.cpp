#include "lib/analysis/Unregistered.h"

#include "lib/catalog/Library.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/ast/MacroArguments.h"
#include "lib/model/facts/TestConventions.h"
#include "lib/model/source/Configurations.h"
#include "lib/model/source/RawTokens.h"

#include "llvm/ADT/MapVector.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

/// A sample of a test's siblings, from all over the file, shows whether one
/// other file lists most of them.
static constexpr size_t MaxPeers = 16;

static StringRef mainText(const Model &M) {
  const SourceManager &SM = M.ast().getSourceManager();
  return SM.getBufferData(SM.getMainFileID());
}

static bool isInMainFile(const Decl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  return SM.isWrittenInMainFile(SM.getExpansionLoc(D.getLocation()));
}

/// The name by which a list would know \p F: its own, or that in its macro.
static std::string writtenName(const Function &F) {
  const DeclaratorDecl &D = F.declaration();
  if (D.getLocation().isFileID())
    return identifierOf(&D).str();
  const std::vector<MacroArgument> Arguments = argumentsAt(
      F.ast().getSourceManager().getExpansionLoc(D.getLocation()), F.ast());
  return Arguments.size() == 1 ? Arguments.front().Tokens : "";
}

/// Whether \p F would run only if some code named it.
static bool needsListing(const Function &F) {
  const auto *D = dyn_cast<FunctionDecl>(&F.declaration());
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(D);
  if (!D || !F.IsTestCode || !D->getIdentifier() || D->isTemplated() ||
      (Method && Method->isVirtual()) || !isInMainFile(*D) ||
      D->hasAttr<ConstructorAttr>() || D->hasAttr<UsedAttr>() ||
      D->hasAttr<UnusedAttr>() || D->hasAttr<SectionAttr>())
    return false;
  const Test *T = F.AsTest;
  return F.Runs == Duty::Helper ||
         (F.Runs == Duty::Test &&
          (T->IsByName || !modelOf(F).mentionsOf(F).empty()));
}

/// Where \p F is run as a test, if it is.
static const Node *listingOf(const Function &F) {
  for (const Node *Mention : modelOf(F).mentionsOf(F)) {
    const Function &User = *Mention->Owner;
    if (User.Runs == Duty::Test)
      continue;
    if (F.AsTest || (definesTest(identifierOf(&F.declaration())) &&
                     F.parentClass() && User.find(Role::Assertion).empty()))
      return Mention;
  }
  return nullptr;
}

/// Whether code of another configuration may name \p F, also by pasting.
static bool mayBeListedUnseen(const Function &F, ArrayRef<StringRef> Hidden) {
  const StringRef Name = identifierOf(&F.declaration());
  return isNamedUnseen(F.declaration(), modelOf(F)) ||
         any_of(Hidden, [&](StringRef Part) {
           StringRef Rest = Name;
           return (Rest.consume_back(Part) || Rest.consume_front(Part)) &&
                  (definesTest(Rest) ||
                   F.declaration().getLocation().isMacroID());
         });
}

static bool looksLikeTest(const Function &F,
                          ArrayRef<const Function *> Listed) {
  const StringRef Name = identifierOf(&F.declaration());
  const auto FirstWord = [](const Function *Each) {
    const SmallVector<std::string> Words =
        splitWords(identifierOf(&Each->declaration()));
    return Words.empty() ? "" : Words.front();
  };
  const std::string &Common = F.unit().once(Listed.front(), [&] {
    return all_of(Listed,
                  [&](const Function *Each) {
                    return FirstWord(Each) == FirstWord(Listed.front());
                  })
               ? FirstWord(Listed.front())
               : "";
  });
  // Tests that take a runner's argument are told by their type alone.
  const bool IsTyped =
      Listed.front()->AsTest &&
      Listed.front()->AsTest->Owner->TestType.matches(
          F.declaration().getType().getCanonicalType().getAsString()) &&
      !cast<FunctionDecl>(F.declaration()).param_empty();
  return !namesFixture(Name) && !namesTestSupport(Name) &&
         !speaksOfDisabling(Name) && !namesSkip(Name) &&
         (effectsOf(F).mayFail() || returnsVerdict(F) || failsByResult(F)) &&
         (definesTest(Name) || IsTyped ||
          (!Common.empty() && FirstWord(&F) == Common));
}

/// The tests that a macro defines, and that the file names nowhere else, if it
/// names others again.
static std::vector<Unlisted> unlistedMacroTests(Model &M) {
  const SourceManager &SM = M.ast().getSourceManager();
  std::vector<const Test *> Tests;
  StringMap<unsigned> Times;
  for (const Test &T : M.tests())
    if (T.Owner->NeedsListing && SM.isWrittenInMainFile(T.Start) &&
        T.Owner->findMacro(identifierAt(T.Start, SM))) {
      Tests.push_back(&T);
      Times[T.OwnName] = 0;
    }
  for (RawTokens Tokens(Tests.empty() ? "" : mainText(M)); Tokens.next();)
    if (const auto Known = Times.find(Tokens.identifier());
        Known != Times.end())
      ++Known->second;
  std::vector<Unlisted> Found;
  for (const Test *T : Tests)
    if (Times[T->OwnName] == 1)
      Found.emplace_back().Body = T->Body;
  return Found.size() < Tests.size() ? Found : std::vector<Unlisted>();
}

std::vector<Unlisted> unlistedTests(Model &M) {
  struct Siblings {
    std::vector<const Function *> Listed;
    std::vector<const Function *> ListedElsewhere;
    std::vector<const Function *> Unnamed;
  };
  MapVector<std::pair<const Decl *, const clang::Type *>, Siblings> Groups;
  bool HasMain = false;
  for (const Function &F : M.functions()) {
    HasMain |= F.Runs == Duty::Main;
    if (!needsListing(F))
      continue;
    Siblings &Group =
        Groups[{F.parentClass(),
                F.declaration().getType().getCanonicalType().getTypePtr()}];
    const IsListed Elsewhere =
        M.listingElsewhere(cast<FunctionDecl>(F.declaration()));
    if (Elsewhere == IsListed::Yes && F.AsTest)
      Group.ListedElsewhere.push_back(&F);
    else if (M.mentionsOf(F).empty())
      Group.Unnamed.push_back(&F);
    else if (listingOf(F))
      Group.Listed.push_back(&F);
  }

  std::vector<Unlisted> Found = unlistedMacroTests(M);
  std::optional<std::vector<StringRef>> Hidden;
  for (const auto &[Key, Group] : Groups)
    for (const Function *F : Group.Unnamed) {
      const DeclaratorDecl &D = F->declaration();
      const bool IsExported = !F->parentClass() && D.isExternallyVisible();
      const bool IsLeftOut =
          !F->AsTest && !Group.ListedElsewhere.empty() &&
          looksLikeTest(*F, Group.ListedElsewhere) &&
          M.listingElsewhere(cast<FunctionDecl>(D)) == IsListed::No;
      if (Group.Listed.empty()
              ? !IsLeftOut &&
                    (!F->AsTest || !IsExported || Group.Unnamed.size() < 2)
              : !looksLikeTest(*F, Group.Listed) ||
                    (F->parentClass() && isCalledByName(*F->parentClass())))
        continue;
      if (!Hidden)
        Hidden = conditionalIdentifiers(mainText(M));
      if (mayBeListedUnseen(*F, *Hidden) || writtenName(*F).empty())
        continue;
      Unlisted &Lost = Found.emplace_back();
      Lost.Body = F;
      if (IsExported && (Group.Listed.empty() || !HasMain ||
                         !isInMainFile(*cast<FunctionDecl>(D).getFirstDecl())))
        Lost.HoldsIf.Unused = writtenName(*F);
      if (!Group.Listed.empty())
        Lost.List = listingOf(*Group.Listed.front());
      else if (!IsLeftOut)
        for (size_t I = 0; I < Group.Unnamed.size();
             I += divideCeil(Group.Unnamed.size(), MaxPeers))
          if (const Function *Peer = Group.Unnamed[I]; Peer != F)
            Lost.HoldsIf.Peers.push_back(writtenName(*Peer));
    }
  return Found;
}

/// The identifiers in the arguments of macros that instantiate, active or not.
static StringSet<> namesInstantiated(StringRef Text, const Framework &Table) {
  StringSet<> Names;
  for (RawTokens Tokens(Text); Tokens.next();)
    if (const StringRef Name = Tokens.identifier();
        !Name.empty() && Name.upper() == Name &&
        Table.Instantiates.matches(Name))
      for (RawTokens Arguments(Tokens.rest().split(')').first);
           Arguments.next();)
        Names.insert(Arguments.identifier());
  return Names;
}

std::vector<Uninstantiated> uninstantiatedSuites(Model &M) {
  const SourceManager &SM = M.ast().getSourceManager();
  std::vector<Uninstantiated> Found;
  // What a wrapper or another file instantiates is not known by name.
  if (any_of(M.headings(), [&](const Expansion &Heading) {
        return !SM.isWrittenInMainFile(Heading.Name);
      }))
    return Found;
  std::optional<StringSet<>> Done;
  for (const Test &T : M.tests()) {
    if (T.Owner->NeedsInstance.empty() || T.IsDisabled ||
        !SM.isWrittenInMainFile(T.Start) ||
        !T.Owner->NeedsInstance.matches(identifierAt(T.Start, SM)))
      continue;
    if (!Done)
      Done = namesInstantiated(mainText(M), *T.Owner);
    const StringRef Suite = StringRef(T.Name).split('.').first;
    if (!Done->insert(Suite).second)
      continue;
    const bool IsOwn = any_of(
        withBases(T.Body->parentClass()), [&](const CXXRecordDecl *Class) {
          return identifierOf(Class) == Suite && isInMainFile(*Class);
        });
    Found.push_back({&T, Suite.str(), {IsOwn ? "" : Suite.str(), {}}});
  }
  return Found;
}

static bool definesTests(StringRef Text) {
  for (RawTokens Tokens(Text); Tokens.next();)
    if (Tokens.startsLine() && Tokens.rest().ltrim().starts_with("(") &&
        any_of(allFrameworks(), [&](const Framework *Table) {
          const Macro *Known = Table->findMacro(Tokens.identifier());
          return Known && Known->Is == Role::Test;
        }))
      return true;
  return false;
}

std::vector<StringRef> macrosHidingTests(Model &M,
                                         ArrayRef<SourceRange> Inactive) {
  static const Pattern Condition =
      "^#[ \t]*if(def[ \t]|[ \t]+defined[ \t(]|[ \t])[ \t]*[A-Za-z0-9_]+[ "
      "\t)\r]*(/[/*].*)?$";
  const SourceManager &SM = M.ast().getSourceManager();
  std::vector<StringRef> Found;
  for (const SourceRange Range : Inactive) {
    if (!SM.isWrittenInMainFile(Range.getBegin()))
      continue;
    const StringRef Text = mainText(M).slice(SM.getFileOffset(Range.getBegin()),
                                             SM.getFileOffset(Range.getEnd()));
    const StringRef Line = Text.take_until(isVerticalWhitespace);
    if (!Condition.matches(Line))
      continue;
    StringRef Name;
    for (RawTokens Tokens(Line); Tokens.next();)
      Name = Tokens.identifier().empty() ? Name : Tokens.identifier();
    const bool HidesAll = none_of(M.tests(), [](const Test &T) {
      return isInMainFile(T.Body->declaration()) && T.Body->Runs != Duty::Main;
    });
    const std::vector<ConditionalBlock> Blocks = conditionalBlocks(Text);
    if ((HidesAll || definesTest(Name)) && !M.files().definesMacro(Name) &&
        !libraryTable().DefinedElsewhere.matches(Name) &&
        !speaksOfDisabling(Name) && !Blocks.empty() &&
        Blocks.back().Begin <= Line.size() && !Blocks.back().HasElse &&
        !Pattern(("(define|undef)[ \t]+" + Name).str().c_str())
             .matches(mainText(M)) &&
        definesTests(Text))
      Found.push_back(Name);
  }
  return Found;
}

} // namespace vacuity
