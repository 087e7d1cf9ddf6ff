// Finds copies of assertions that were meant to differ.

#include "checks/core/Check.h"
#include "lib/analysis/Duplicates.h"
#include "lib/analysis/Remarks.h"
#include "lib/analysis/Stability.h"
#include "lib/catalog/TestNames.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class DuplicateAssertionCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;
};
} // namespace

void DuplicateAssertionCheck::checkTestCode(const Function &F) {
  if (isWrittenBySubject(F))
    return;
  for (const auto &[Copy, Original] : repeatedStatements(F)) {
    if ((effectsWithin(*Copy).has(Effect::CallsSubject) &&
         speaksOfRepeating(nameOf(F))) ||
        any_of(remarksAt(*Copy, reporter()), speaksOfRepeating))
      continue;
    Finding &Found =
        report(*Copy, formatv("this {0} repeats an earlier one, and nothing "
                              "that it checks has changed",
                              quoteMacro(*Copy)));
    Found.note(Original->location(), "the earlier one is here");
    Found.advise("make it check what it was meant to, or remove it");
    if (isRecheck({Copy, Original}))
      Found.weakness("assertions check again a value that a call was given");
  }
  for (const auto &[Copy, Original] : equalArms(F)) {
    Finding &Found = report(
        *Copy, formatv("{0} stands on both sides, so one case is not checked",
                       quote(*Copy->expr(), F.ast())));
    if (const Node *Assertion = Copy->above(Role::Assertion))
      Found.MeantFor = Assertion->location();
    Found.note(Original->location(), "one of the two was meant to differ");
  }
}

VACUITY_DEFINE_FACTORY(DuplicateAssertion)

} // namespace vacuity
