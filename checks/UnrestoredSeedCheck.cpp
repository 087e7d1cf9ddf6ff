// Finds process-wide generators that are seeded and not restored.

#include "checks/core/Check.h"
#include "checks/core/Fixes.h"
#include "checks/core/LeakNotes.h"
#include "lib/analysis/state/Heirs.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class UnrestoredSeedCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;
  bool holdsIfTestMustFail() const override { return true; }
  bool isSureOf(const Function &F) override {
    return rawStateUsesIn(F).empty() || Check::isSureOf(F);
  }
  void checkSubject(const Function &F) override { checkTestCode(F); }
};
} // namespace

static std::string describe(const StateUse &Seed) {
  const char *Victims = Seed.At->Owner->IsTestCode
                            ? "the earlier state is not put back"
                            : "all later draws in the process repeat";
  if (!Seed.Which.Name.empty() && !Seed.IsInCallee)
    return formatv(
        "the process-wide generator {0} is seeded here, and {1}",
        quote(
            StringRef(Seed.Which.Name).substr(Seed.Which.Name.rfind(':') + 1)),
        Victims);
  const bool IsCall = callOf(Seed.At->Code) && !binaryOf(Seed.At->Code);
  return formatv("{0} seeds the process-wide generator, and {1}",
                 IsCall ? quote(calleeOf(Seed.At->Code)->getNameAsString())
                        : "this assignment",
                 Victims);
}

/// The guard seeds two generators, so it can only replace a test's one seed.
static Fixes useScopedSeed(const StateUse &Seed) {
  const Node &Call = *Seed.At;
  const StateFamily &Family = *Seed.Which.Family;
  constexpr StringRef Guard = "seed_guard";
  if (!canDeclareGuard(Seed, Guard) || !Seed.Value ||
      Call.Parent->Parent != &Call.Owner->root() ||
      Call.location().isMacroID() ||
      !isNamed(calleeOf(Call.Code), Family.Replaceable) ||
      count_if(rawStateUsesIn(*Call.Owner),
               [](const StateUse &Use) {
                 return Use.Is != StateAction::Read && !Use.IsInCallee &&
                        Use.Which.Family->IsGenerator;
               }) != 1 ||
      // `guard(unsigned(x))` would declare a function.
      isa<CXXFunctionalCastExpr, CXXScalarValueInitExpr,
          CXXUnresolvedConstructExpr, CXXOperatorCallExpr>(
          Seed.Value->IgnoreImplicit()))
    return {};
  std::optional<Fixes> Edits =
      addInclude(Family.OwnGuardHeader, Call.location(), Call.ast());
  if (!Edits)
    return {};
  append_range(
      *Edits, replaceTokens(Call.as<CallExpr>()->getCallee()->getSourceRange(),
                            (Family.OwnGuard + " " + Guard).str(), Call.ast()));
  return *Edits;
}

void UnrestoredSeedCheck::checkTestCode(const Function &F) {
  for (const StateLeak &Leak : stateLeaksIn(F, /*OfGenerators=*/true)) {
    const StateUse &Seed = *Leak.Set;
    const Test *Heir = heirOf(Seed);
    // To store a number in a variable is a seed only if someone draws from it.
    if (!Heir && Seed.MayRestore && Seed.Value->getType()->isArithmeticType() &&
        !Seed.IsInCallee)
      continue;
    Finding &Found = report(*Seed.At, describe(Seed));
    explain(Leak, Found);
    if (Heir)
      Found.note(Heir->NameLocation,
                 formatv("test {0} draws from it", quote(Heir->Name)));
    else if (Leak.Is != StateLeak::Kind::SameBuffer &&
             Leak.Is != StateLeak::Kind::SavedLate)
      Found.weakness(
          "seeds stay in force, though no other test is seen to draw");
    Found.Fixes = useScopedSeed(Seed);
  }
}

VACUITY_DEFINE_FACTORY(UnrestoredSeed)

} // namespace vacuity
