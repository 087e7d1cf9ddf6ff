#include "lib/gate/selection/Provisos.h"

#include "lib/catalog/Framework.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/source/RawTokens.h"
#include "lib/support/Paths.h"

using namespace llvm;

namespace vacuity::gate {

namespace {
enum class Mention : uint8_t { Use, Declaration, Definition, Condition };

/// For each name, the files that use it, and those that give it a body.
struct NameUses {
  StringMap<std::set<StringRef>> Users;
  StringMap<std::set<StringRef>> Definers;
};
} // namespace

static bool needsInstance(StringRef Macro) {
  return any_of(allFrameworks(), [&](const Framework *Table) {
    return Table->NeedsInstance.matches(Macro);
  });
}

/// Whether \p Text is a baseline, or a report in any format that names a test
/// because it never runs.
static bool isOwnOutput(StringRef Text) {
  return Text.contains("vacuity-unregistered-test") ||
         Text.contains(R"("vacuity-baseline")");
}

/// In a file that is not C or C++, such as a build script, any word is a use.
static void forEachMention(StringRef Path, SourceTree &Tree,
                           function_ref<bool(StringRef)> IsWanted,
                           function_ref<void(StringRef, Mention)> Visit) {
  const ErrorOr<vfs::Status> Status = Tree.FS->status(Path);
  if (!Status || !Status->isRegularFile())
    return;
  const auto Buffer = Tree.FS->getBufferForFile(Path);
  const StringRef Text = Buffer ? (*Buffer)->getBuffer() : "";
  const bool IsCode = isCodeFile(Path);
  if (!IsCode && (Text.contains('\0') || isOwnOutput(Text)))
    return;
  bool IsMentioned = false;
  for (StringRef Rest = Text; !Rest.empty() && !IsMentioned;) {
    StringRef Word = takeWord(Rest);
    if (IsCode)
      IsMentioned = IsWanted(Word);
    // A macro may be given as a compiler's flag.
    else if (IsWanted(Word) || (Word.consume_front("D") && IsWanted(Word)))
      Visit(Word, Mention::Use);
  }
  if (!IsMentioned)
    return;
  // The identifiers of the last two tokens, and of the line's directive.
  StringRef Last;
  StringRef BeforeLast;
  StringRef Directive;
  for (RawTokens Tokens(Text); Tokens.next();) {
    if (Tokens.startsLine())
      Directive = Tokens.enterDirective();
    const StringRef Name = Tokens.identifier();
    if (!Name.empty() && IsWanted(Name)) {
      const bool HasBody =
          Tokens.rest().split(')').second.ltrim().starts_with("{");
      if (Directive.starts_with("if") || Directive == "elif")
        Visit(Name, Mention::Condition);
      else if (Directive.empty() && !Last.empty() && Last != "return" &&
               Last != "else" && Last != "do")
        Visit(Name, HasBody && Tokens.rest().ltrim().starts_with("(")
                        ? Mention::Definition
                        : Mention::Declaration);
      else if (Last.empty() && HasBody &&
               (needsInstance(BeforeLast) ||
                (Tokens.rest().starts_with(")") && Name != "void" &&
                 definesTest(BeforeLast))))
        Visit(Name, Mention::Definition);
      else
        Visit(Name, Mention::Use);
    }
    BeforeLast = std::exchange(Last, Directive.empty() ? Name : "");
  }
}

static bool holds(ArrayRef<std::string> Proviso, StringRef Own, NameUses &Uses,
                  const Project &Proj) {
  const auto IsOther = [&](StringRef File) { return File != Own; };
  if (any_of(Uses.Users[Proviso.front()], IsOther))
    return false;
  // A runner that the build generates may be older than the test, and will list
  // it if it is named like the others.
  const auto IsYetToList = [&](StringRef File, StringRef Peer) {
    return Proj.Known.count(File.str()) == 0 &&
           ArrayRef<std::string>(splitWords(Proviso.front())).take_front() ==
               ArrayRef<std::string>(splitWords(Peer)).take_front();
  };
  // A namesake in another program says nothing of this one's runner.
  std::map<StringRef, size_t> PeersUsed;
  for (const std::string &Peer : Proviso.drop_front())
    for (const StringRef File : Uses.Users[Peer])
      if (IsOther(File) && isCodeFile(File) && !IsYetToList(File, Peer) &&
          none_of(Uses.Definers[Peer], IsOther))
        ++PeersUsed[File];
  return Proviso.size() == 1 || any_of(PeersUsed, [&](const auto &Entry) {
           return 2 * Entry.second >= Proviso.size() - 1;
         });
}

static void settleIn(SourceTree &Tree, ArrayRef<Unit *> Units, Workspace &WS) {
  StringSet<> Names;
  for (const Unit *U : Units) {
    for (const report::ReportedFinding &F : U->Result.Findings)
      Names.insert(F.Proviso.begin(), F.Proviso.end());
    for (const report::Suppression &S : U->Result.Suppressions)
      Names.insert(S.Hidden.Proviso.begin(), S.Hidden.Proviso.end());
  }
  if (Names.empty())
    return;
  std::vector<std::string> Files = WS.Proj.everyFile();
  const bool IsKnown = !Files.empty();
  // The build may have generated the runner.
  for (const Source &Each : WS.Sources)
    if (IsKnown && WS.Proj.Known.count(Each.Path) == 0)
      Files.push_back(Each.Path);
  NameUses Uses;
  for (const std::string &File : Files)
    forEachMention(
        File, Tree, [&](StringRef Name) { return Names.contains(Name); },
        [&](StringRef Name, Mention Is) {
          if (Is == Mention::Use || Is == Mention::Definition)
            (Is == Mention::Use ? Uses.Users : Uses.Definers)[Name].insert(
                File);
        });
  for (Unit *U : Units) {
    const auto Falls = [&](const report::ReportedFinding &F) {
      return !F.Proviso.empty() &&
             !(IsKnown && holds(F.Proviso, U->source().Path, Uses, WS.Proj));
    };
    erase_if(U->Result.Findings, Falls);
    erase_if(U->Result.Suppressions,
             [&](const report::Suppression &S) { return Falls(S.Hidden); });
  }
}

void settleProvisos(ArrayRef<Unit *> Units, Workspace &WS) {
  std::map<SourceTree *, std::vector<Unit *>> ByTree;
  for (Unit *U : Units)
    ByTree[U->Tree].push_back(U);
  for (const auto &[Tree, Its] : ByTree)
    settleIn(*Tree, Its, WS);
}

StringSet<> namesUsedOnOneSide(Workspace &WS) {
  StringSet<> Changed;
  for (const std::string &Path : WS.Proj.Diff.Paths) {
    // One bit for each side.
    StringMap<unsigned> Sides;
    const bool IsCode = isCodeFile(Path);
    // Of the words in scripts and prose, only these can be tests or macros.
    const auto IsName = [&](StringRef Word) {
      return IsCode || Word.contains('_');
    };
    for (SourceTree *Tree : {&WS.Head, &*WS.Base})
      forEachMention(Path, *Tree, IsName, [&](StringRef Name, Mention Is) {
        if (Is != Mention::Use)
          return;
        Sides[Name] |= Tree->IsBase ? 1 : 2;
        if (!IsCode && Name.consume_front("D"))
          Sides[Name] |= Tree->IsBase ? 1 : 2;
      });
    for (const auto &Entry : Sides)
      if (Entry.second != 3)
        Changed.insert(Entry.first());
  }
  return Changed;
}

bool definesAnyOf(const StringSet<> &Names, const Unit &U) {
  bool Found = false;
  if (!Names.empty())
    forEachMention(
        U.source().Path, *U.Tree,
        [&](StringRef Name) { return Names.contains(Name); },
        [&](StringRef Name, Mention Is) {
          Found |= Is == Mention::Definition ||
                   (Is == Mention::Condition && Name.contains('_'));
        });
  return Found;
}

} // namespace vacuity::gate
