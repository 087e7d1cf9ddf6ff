#include "lib/analysis/state/StateEffects.h"

#include "lib/analysis/state/Restores.h"
#include "lib/analysis/state/StateLeaks.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

State stateOf(const StateEffect &Effect) {
  return {Effect.Family ? &stateTable().Families[*Effect.Family] : nullptr,
          Effect.Name};
}

bool isJudgedInPlace(const StateUse &Set) {
  const Function &F = *Set.At->Owner;
  const bool PassesValueOn = Set.ValueFrom != StateEffect::NoParameter;
  if (Set.NameFrom != StateEffect::NoParameter ||
      (PassesValueOn && (Set.MayRestore || !F.IsTestCode)))
    return false;
  // One seed in a helper is one finding. Any other state has a helper to set
  // it and another to put it back, and only their caller knows of both.
  return Set.Which.Family->IsGenerator || !F.IsTestCode ||
         F.Runs != Duty::Helper;
}

static StateEffect effectOf(const StateUse &Use) {
  StateEffect Effect = {Use.Is};
  if (Use.Which.Family)
    Effect.Family = Use.Which.Family - stateTable().Families.data();
  Effect.Name = Use.Which.Name;
  Effect.NameFrom = Use.NameFrom;
  Effect.IsGuess = Use.IsGuess;
  if (Use.Is == StateAction::Set) {
    Effect.ValueFrom = Use.ValueFrom;
    Effect.MayRestore = Use.MayRestore && Use.ValueFrom >= 0;
    Effect.IsJudged = Use.IsJudgedInCallee || isJudgedInPlace(Use);
  }
  return Effect;
}

/// Whether the caller of the function of \p Use can tell that it happened.
static bool reachesCaller(const StateUse &Use, ArrayRef<StateUse> Uses) {
  switch (Use.Is) {
  case StateAction::Set:
    return outlivesFunction(Use);
  case StateAction::Restore:
    return Use.Holders.empty() || !isLocal(Use.Holders.front());
  case StateAction::Reset:
    return true;
  case StateAction::Save: {
    const Fate Saved = fateOf(*Use.At);
    return !Use.IsLate && (Saved.IsReturned || Saved.Escapes ||
                           !all_of(Use.Holders, isLocal) ||
                           (Use.IsInCallee && Use.Holders.empty()));
  }
  case StateAction::Read:
    return none_of(Uses, [&](const StateUse &Other) {
      return Other.changes() && Other.Which == Use.Which;
    });
  }
  llvm_unreachable("an action that is not known");
}

static ArrayRef<StateEffect> anyEffects() {
  static const std::vector<StateEffect> Effects = [] {
    std::vector<StateEffect> Both = {{StateAction::Save},
                                     {StateAction::Restore}};
    Both.front().IsGuess = Both.back().IsGuess = true;
    return Both;
  }();
  return Effects;
}

static std::vector<StateEffect> effectsOfBody(const Function &F) {
  if (F.IsBroken)
    return anyEffects().vec();
  const ArrayRef<StateUse> Uses = stateUsesIn(F);
  std::set<StateEffect> Effects;
  for (const StateUse &Use : Uses)
    if (const StateEffect Effect = effectOf(Use); Effects.count(Effect) == 0 &&
                                                  !isInDeathTest(*Use.At) &&
                                                  reachesCaller(Use, Uses))
      Effects.insert(Effect);
  // `if (value) setenv(...); else unsetenv(...);` is one setter.
  std::vector<StateEffect> Kept;
  copy_if(Effects, std::back_inserter(Kept), [&](const StateEffect &Effect) {
    return (Effect.Is != StateAction::Reset &&
            Effect.Is != StateAction::Restore) ||
           none_of(Effects, [&](const StateEffect &Set) {
             return Set.Is == StateAction::Set &&
                    stateOf(Set) == stateOf(Effect);
           });
  });
  return Kept;
}

/// What the name of a function of the subject says that it may do. A name
/// never makes a change, and can only excuse one.
static std::vector<StateEffect> effectsByName(const FunctionDecl &D) {
  const bool IsOfObject = isa<CXXConstructorDecl, CXXDestructorDecl>(D);
  const SmallVector<std::string> Words =
      splitWords(identifierOf(IsOfObject ? cast<CXXMethodDecl>(D).getParent()
                                         : static_cast<const NamedDecl *>(&D)));
  const bool Gives =
      IsOfObject ? isa<CXXConstructorDecl>(D)
                 : !D.getReturnType()->isVoidType() &&
                       (D.param_empty() || !D.getReturnType()->isIntegerType());
  std::vector<StateEffect> Effects;
  for (const auto &Family : enumerate(stateTable().Families))
    if ((IsOfObject || !Family.value().IsGenerator) &&
        any_of(Words, [&](const std::string &Word) {
          return Family.value().GuardWords.contains(Word);
        })) {
      Effects.push_back(
          {Gives ? StateAction::Save : StateAction::Restore, Family.index()});
      Effects.back().IsGuess = true;
    }
  return Effects;
}

ArrayRef<StateEffect> stateEffectsOf(const FunctionDecl &D, Model &M) {
  if (const Function *F = M.functionOf(D))
    return M.onceUnlessRecursive(F, [&] { return effectsOfBody(*F); });
  return M.once(&D, [&]() -> ArrayRef<StateEffect> {
    const FunctionDecl &Pattern = patternOf(D);
    const auto *Method = dyn_cast<CXXMethodDecl>(&D);
    const Origin Whose = M.files().originOf(D);
    if ((Whose != Origin::TestCode && Whose != Origin::Subject) ||
        Pattern.isImplicit() || Pattern.isDefaulted() || Pattern.isDeleted() ||
        M.isGenerated(Pattern) || (Method && Method->getParent()->isLambda()))
      return {};
    if (const FunctionSummary *Known = M.summaryElsewhere(&D))
      return Known->States;
    if (const FunctionSummary *Known = M.summaryOfSubject(D))
      return Known->States;
    // clangd has not parsed the bodies in headers.
    const FunctionDecl *Definition = Pattern.getDefinition();
    if (Whose == Origin::TestCode ||
        (Definition && M.files().isRead(Definition->getLocation())))
      return anyEffects();
    return M.once(&D, [&] { return effectsByName(D); });
  });
}

} // namespace vacuity
