#include "checks/core/LeakNotes.h"

#include "checks/core/Check.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

void explain(const StateLeak &Leak, Finding &Found) {
  using Kind = StateLeak::Kind;
  if (Leak.Exit && Leak.Exit->Use)
    Found.note(Leak.Exit->location(),
               formatv("{0} returns here, before the state is restored",
                       quoteMacro(*Leak.Exit)));
  else if (Leak.Exit)
    Found.note(Leak.Exit->location(),
               "the function is left here, before the state is restored");
  else if (Leak.Is == Kind::Skipped)
    Found.note(Leak.Restore->location(),
               "not every path comes to this restore");
  else if (Leak.Is == Kind::SavedLate)
    Found.note(
        Leak.Restore->location(),
        formatv("this puts back a state that was saved after the {0}",
                Leak.Set->Which.Family->IsGenerator ? "seed" : "change"));
  else if (Leak.Is == Kind::SameBuffer)
    Found.note(Leak.Restore->location(),
               "this puts back the buffer that the seed was written to");
  else if (Leak.Is == Kind::LosesValue)
    Found.note(Leak.Restore->location(),
               "this removes the value, and does not put the old one back");

  const StateFamily &Family = *Leak.Set->Which.Family;
  const bool HasGuard = Leak.Set->At->ast().getLangOpts().CPlusPlus &&
                        !Family.GuardAdvice.empty();
  Found.advise((HasGuard ? Family.GuardAdvice : Family.Advice).str());
}

bool canDeclareGuard(const StateUse &Set, StringRef Name) {
  const Node &Call = *Set.At;
  const Function &F = *Call.Owner;
  const StringRef Header = Set.Which.Family->OwnGuardHeader;
  return Call.ast().getLangOpts().CPlusPlus11 && F.AsTest && !Header.empty() &&
         Call.Scope == &F.root() && !F.root().text().contains(Name) &&
         F.files().canInclude(Header) && F.find<LabelStmt>().empty();
}

} // namespace vacuity
