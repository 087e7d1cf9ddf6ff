// Finds copies of assertions that were meant to differ.

#include "checks/core/Check.h"
#include "lib/analysis/Duplicates.h"
#include "lib/analysis/Remarks.h"
#include "lib/analysis/UntouchedValue.h"
#include "lib/analysis/tautology/Tautology.h"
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
  for (const auto &[Copy, Original] : repeatedStatements(F)) {
    if ((effectsWithin(*Copy).has(Effect::CallsSubject) &&
         speaksOfRepeating(nameOf(F))) ||
        any_of(remarksAt(*Copy, session().reporter()), speaksOfRepeating) ||
        (Copy->Use && (tautologyIn(*Copy) || untouchedLocal(*Copy))))
      continue;
    Finding Found =
        finding(*Copy, formatv("this {0} repeats an earlier one, and nothing "
                               "that it checks has changed",
                               quoteMacro(*Copy)));
    Found.note(Original->location(), "the earlier one is here");
    Found.note(Copy->location(),
               "make it check what it was meant to, or remove it");
    if (isRecheck({Copy, Original}))
      Found.weakness("assertions check again a value that a call was given");
    report(std::move(Found));
  }
  for (const auto &[Copy, Original] : equalArms(F))
    if (const Node *Assertion = Copy->above(Role::Assertion);
        !Assertion || !tautologyIn(*Assertion))
      report(finding(*Copy, formatv("{0} stands on both sides, so one case is "
                                    "not checked",
                                    quote(*Copy->expr(), F.ast())))
                 .note(Original->location(),
                       "one of the two was meant to differ"));
}

VACUITY_DEFINE_FACTORY(DuplicateAssertion)

} // namespace vacuity
