#include "lib/analysis/state/Restores.h"

#include "lib/analysis/state/StateNames.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

static SmallVector<ValueSource, 2> sourcesOfValue(const StateUse &Use) {
  const Node *Held = Use.At->Owner->nodeOf(rootMentionOf(Use.Value));
  return Held ? sourcesOf(*Held, Trace::PastOutputs)
              : SmallVector<ValueSource, 2>();
}

/// Whether \p E is made from a value, and is not that value: `old + ":/bin"`.
static bool isComputed(const Expr *E) {
  E = withoutCasts(E);
  const std::optional<Call> Called = callOf(E);
  if (Called && Called->Object && Called->Arguments.empty())
    E = withoutCasts(Called->Object);
  const std::optional<Binary> Op = binaryOf(E);
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(E);
  const auto *Made = dyn_cast_or_null<CXXConstructExpr>(E);
  return (Made && Made->getNumArgs() > 1 &&
          classOf(Made->getArg(0)->getType()) == classOf(Made->getType()) &&
          !Made->getArg(1)->isDefaultArgument()) ||
         (Op && Op->Operator != BO_Assign && Op->Operator != BO_Shl) ||
         (Unary && Unary->getOpcode() == UO_LNot) ||
         (Called && any_of(Called->Arguments, [](const Expr *Argument) {
            const StringRef Format = stringOf(Argument).value_or("");
            return Format.contains("%s") && Format != "%s";
          }));
}

static bool savesInto(const StateUse &Save, const StateUse &Use,
                      const ValueDecl *Holder) {
  return Save.Is == StateAction::Save && is_contained(Save.Holders, Holder) &&
         Save.Which.mayBe(Use.Which);
}

/// The variable in the value of \p Use that a save in \p Uses has filled.
static const ValueDecl *holderOf(const StateUse &Use, ArrayRef<StateUse> Uses) {
  const Node *Value = Use.At->Owner->nodeOf(Use.Value);
  if (!Value || isComputed(Use.Value) ||
      any_of(sourcesOfValue(Use), [](const ValueSource &Source) {
        return Source.At && Source.Holder && isComputed(Source.At->expr()) &&
               !Source.Holder->getType()->isBooleanType();
      }))
    return nullptr;
  for (const Node &N : Value->all())
    if (const ValueDecl *Holder = variableOf(N.Code);
        Holder && any_of(Uses, [&](const StateUse &Save) {
          // Code out of sight may return anything, such as a new value.
          return savesInto(Save, Use, Holder) && Save.Which.Family;
        }))
      return Holder;
  return nullptr;
}

static bool isDefault(const StateUse &Use) {
  const Function &F = *Use.At->Owner;
  const StateFamily &Family = *Use.Which.Family;
  const Pattern &Defaults =
      F.unit().once(&Family, [&] { return Pattern(Family.Defaults); });
  if (const std::optional<StringRef> Text = fixedTextOf(Use.Value, F)) {
    // `putenv` has the name and the value in one text.
    const bool HasName = Family.Naming == NamedBy::Text &&
                         callOf(Use.At->Code)->Arguments.size() == 1 &&
                         Text->split('=').first == Use.Which.Name;
    return Defaults.matches(
        ("\"" + (HasName ? Text->split('=').second : *Text) + "\"").str());
  }
  if (const std::optional<int64_t> Bits = constantOf(Use.Value, F.ast());
      Bits && Defaults.matches("0" + toString(APSInt::get(*Bits), 8)))
    return !Family.Defaults.empty();
  return !Family.Defaults.empty() && !isComputed(Use.Value) &&
         (Defaults.matches(textOf(Use.Value->getSourceRange(), F.ast())) ||
          any_of(sourcesOfValue(Use), [&](const ValueSource &Source) {
            return Source.At && Source.At->expr() &&
                   !stringOf(Source.At->expr()) &&
                   Defaults.matches(Source.At->text());
          }));
}

/// Whether the value of \p Use may be a state that was saved elsewhere.
/// \p First is the first change of that state in its function.
static bool mayBeSavedElsewhere(const StateUse &Use, const StateUse &First) {
  const Function &F = *Use.At->Owner;
  const bool IsGenerator = Use.Which.Family->IsGenerator;
  if (isComputed(Use.Value) || fixedTextOf(Use.Value, F) ||
      constantOf(Use.Value, F.ast()))
    return false;
  // Whoever keeps the old buffer puts in a new one.
  if (Use.Which.Family->LendsBuffer && !fateOf(*Use.At).Holders.empty())
    return false;
  const ValueDecl *Holder = rootOf(Use.Value);
  if (!Holder)
    return IsGenerator && !isa<CXXNewExpr>(withoutCasts(Use.Value));
  const bool MayClose = F.Runs == Duty::Helper || &First != &Use;
  if (!isLocal(Holder))
    return (IsGenerator ? !isa<VarDecl>(Holder) || isa<ParmVarDecl>(Holder)
                        : MayClose) ||
           any_of(modelOf(F).functions(), [&](const Function &Other) {
             return &Other != &F && !Other.mentionsOf(Holder).empty() &&
                    any_of(rawStateUsesIn(Other), [&](const StateUse &Save) {
                      return savesInto(Save, Use, Holder) && Save.Which.Family;
                    });
           });
  // A function of the project's may have returned the state before it changed.
  return any_of(sourcesOfValue(Use), [&](const ValueSource &Source) {
    return Source.maker().has(Maker::Helper, Maker::Subject, Maker::Unknown) &&
           (IsGenerator ? Source.At || !isa_and_nonnull<VarDecl>(Source.Holder)
                        : (Source.At ? &First != &Use && Source.At < First.At
                                     : MayClose));
  });
}

/// Whether \p Reset takes away a value that the process had, or that the test
/// has kept in order to put it back.
static bool losesValue(const StateUse &Reset, ArrayRef<StateUse> Uses) {
  const auto Has = [&](auto Wanted) {
    return any_of(Uses, [&](const StateUse &Use) {
      return Use.Which == Reset.Which && Wanted(Use);
    });
  };
  if (Reset.Which.Family->Inherited.empty() || Reset.Which.Name.empty() ||
      Reset.At->above<IfStmt>() || Reset.At->above<ConditionalOperator>() ||
      Has([&](const StateUse &Use) {
        return Use.Is == StateAction::Restore && Use.At <= Reset.At;
      }))
    return false;
  const bool IsRestoredLater =
      Has([](const StateUse &Use) { return Use.Is == StateAction::Restore; });
  return Reset.Which.Family->Inherited.contains(Reset.Which.Name) ||
         Has([&](const StateUse &Save) {
           if (Save.Is != StateAction::Save || Save.IsInCallee ||
               Save.Holders.empty() || Save.At > Reset.At ||
               Has([&](const StateUse &Use) {
                 return Use.changes() && Use.At < Save.At;
               }))
             return false;
           // The test may only have asked whether the variable is set.
           const Fate Old = fateOf(*Save.At);
           return IsRestoredLater ||
                  (Old.Assertions.empty() && Old.Branches.empty());
         });
}

/// False for a restore whose value is no saved state, which is no use at all.
static bool classify(StateUse &Use, ArrayRef<StateUse> Uses) {
  const Function &F = *Use.At->Owner;
  const StateFamily &Family = *Use.Which.Family;
  const bool CanSet = Use.Is == StateAction::Set;
  if (CanSet && !Use.MayRestore) {
    Use.ValueFrom = parameterIn(Use.Value, F);
    return true;
  }
  const StateUse &First = *find_if(Uses, [&](const StateUse &Each) {
    return Each.changes() && Each.Which == Use.Which;
  });
  if (const ValueDecl *Holder = holderOf(Use, Uses)) {
    Use.Is = StateAction::Restore;
    Use.Holders = {Holder};
  } else if (isDefault(Use)) {
    Use.Is = StateAction::Reset;
  } else if (const int From = parameterIn(Use.Value, F); From >= 0 && CanSet) {
    Use.ValueFrom = From;
  } else if ((closes(F) && !Family.IsGenerator) || From >= 0 ||
             (Family.Naming == NamedBy::Text && Use.Which.Name.empty() &&
              Use.NameFrom == StateEffect::NoParameter) ||
             mayBeSavedElsewhere(Use, First)) {
    Use.Is = StateAction::Restore;
  } else {
    return CanSet;
  }
  return true;
}

ArrayRef<StateUse> stateUsesIn(const Function &F) {
  if (rawStateUsesIn(F).empty())
    return {};
  return F.unit().onceUnlessRecursive(&F, [&] {
    const ArrayRef<StateUse> Raw = rawStateUsesIn(F);
    std::vector<StateUse> Uses = Raw.vec();
    for (StateUse &Use : Uses)
      if (Use.changes() && Use.Value && F.takeSteps(Uses.size()) &&
          !classify(Use, Uses))
        Use.Is = StateAction::Read;
    for (StateUse &Use : Uses)
      if (Use.Is == StateAction::Reset && losesValue(Use, Uses)) {
        Use.Is = StateAction::Set;
        Use.LosesValue = true;
        Use.MayRestore = false;
      }
    return Uses;
  });
}

} // namespace vacuity
