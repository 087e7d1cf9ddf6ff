// Finds process-wide state that a test changes and does not put back.

#include "checks/core/Check.h"
#include "checks/core/Fixes.h"
#include "checks/core/LeakNotes.h"
#include "lib/analysis/state/Heirs.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {

class UnrestoredStateCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;
  bool holdsIfTestMustFail() const override { return true; }
  bool isSureOf(const Function &F) override {
    return rawStateUsesIn(F).empty() || Check::isSureOf(F);
  }
};

} // namespace

/// Declares a guard before the statement of \p Set, in the same block.
static Fixes declareGuard(const StateUse &Set) {
  const StateFamily &Family = *Set.Which.Family;
  const std::string Words = join(splitWords(Set.Which.Name), "_");
  const std::string Name = "old_" + (Words.empty() ? "locale" : Words);
  const Node *Statement = Set.At;
  while (Statement->Parent->Parent && !Statement->Parent->as<CompoundStmt>())
    Statement = Statement->Parent;
  if (!canDeclareGuard(Set, Name) || Statement->isLoop() ||
      Statement->Parent->Parent != &Set.At->Owner->root() ||
      any_of(Set.Which.Name,
             [](char C) { return !isAlnum(C) && C != '_' && C != ':'; }))
    return {};
  const std::string Argument = Family.Naming == NamedBy::Text
                                   ? "\"" + Set.Which.Name + "\""
                                   : Set.Which.Name;
  const ASTContext &AST = Set.At->ast();
  const SourceLocation Start =
      AST.getSourceManager().getExpansionLoc(Statement->range().getBegin());
  std::optional<Fixes> Edits = addInclude(Family.OwnGuardHeader, Start, AST);
  if (!Edits || Statement->Parent->range().getBegin().isMacroID())
    return {};
  append_range(*Edits, insertStatement(Start,
                                       formatv("const {0} {1}{{{2}};",
                                               Family.OwnGuard, Name, Argument)
                                           .str(),
                                       AST));
  return *Edits;
}

static std::string describe(const StateLeak &Leak) {
  const StateUse &Set = *Leak.Set;
  const FunctionDecl *Callee = calleeOf(Set.At->Code);
  const bool IsCall = Callee && !binaryOf(Set.At->Code);
  const bool IsSetter =
      IsCall && (Set.Which.is(StateTable::ConfiguredState) ||
                 (Set.Which.is(StateTable::Setting) && !Set.IsInCallee &&
                  !isNamed(Callee, Set.Which.Family->Sets)));
  std::string State = IsSetter ? "a setting" : Set.Which.Family->Noun.str();
  if (StringRef(State).contains('{'))
    State = formatv(State.c_str(), quote(Set.Which.Name));
  return formatv(
      "{0} changes {1}, and {2}",
      IsCall ? quote(Callee->getNameAsString()) : "this assignment", State,
      Leak.Is == StateLeak::Kind::Skipped ? "not every path puts it back"
                                          : "it is not put back");
}

void UnrestoredStateCheck::checkTestCode(const Function &F) {
  const Model &M = modelOf(F);
  StringSet<> Guarded;
  for (const StateLeak &Leak : stateLeaksIn(F, /*OfGenerators=*/false)) {
    const StateUse &Set = *Leak.Set;
    const ValueDecl *Buffer = danglingBufferOf(Set);
    const bool TriesToRestore = Leak.Is != StateLeak::Kind::NoRestore;
    // A setting may be meant to stay, unless the test shows that it is not.
    if ((Set.Which.is(StateTable::Setting) && !TriesToRestore) ||
        (!Buffer && !TriesToRestore && isSetByEveryTest(Set)) ||
        (!Buffer && M.tests().size() == 1 && M.tests().front().IsByName))
      continue;
    Finding &Found = report(*Set.At, describe(Leak));
    if (Buffer)
      Found.note(Buffer->getLocation(),
                 formatv("{0} ends with the test, and the stream still points "
                         "to it",
                         quote(identifierOf(Buffer))));
    explain(Leak, Found);
    const bool IsMistake = Buffer || TriesToRestore;
    if (const Test *Heir = IsMistake ? nullptr : heirOf(Set))
      Found.note(Heir->NameLocation,
                 formatv("test {0} depends on it", quote(Heir->Name)));
    else if (!IsMistake)
      Found.weakness("changes to process-wide state stay in force, though no "
                     "other test is seen to depend on them");
    // The run is red by then, and the leak can only add to its failures.
    if (!Buffer && Leak.Exit && Leak.Exit->Use && !Leak.Exit->has(Role::Skip) &&
        !Leak.Exit->Use->spec().passesAndLeaves())
      Found.weakness("restores are skipped when an assertion fails").Excuse =
          "";
    // One guard serves both locales.
    if (Guarded.insert((Set.Which.Family->OwnGuard + Set.Which.Name).str())
            .second)
      Found.Fixes = declareGuard(Set);
  }
}

VACUITY_DEFINE_FACTORY(UnrestoredState)

} // namespace vacuity
