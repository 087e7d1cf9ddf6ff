// Finds assertions that no passing run reaches.

#include "checks/core/Check.h"
#include "lib/analysis/NoAssertion.h"
#include "lib/analysis/Remarks.h"
#include "lib/analysis/Unreachable.h"
#include "lib/catalog/TestNames.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class UnreachableAssertionCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;
};
} // namespace

static const char *describe(Unreached::Reason Why) {
  switch (Why) {
  case Unreached::Reason::Jump:
    return "this always leaves before it";
  case Unreached::Reason::Failure:
    return "this always leaves or fails before it";
  case Unreached::Reason::Throw:
    return "this is expected to throw before it; move the assertion out";
  case Unreached::Reason::Condition:
    return "this condition always comes out the same";
  case Unreached::Reason::EmptyLoop:
    return "nothing is ever put into what this loop goes over";
  }
  llvm_unreachable("unknown reason");
}

void UnreachableAssertionCheck::checkTestCode(const Function &F) {
  if ((F.AsTest && F.AsTest->IsDisabled) || assertsNothing(F))
    return;
  for (const auto &[Why, Assertion, Cause] : unreachedAssertions(F))
    if (Why != Unreached::Reason::Jump ||
        none_of(remarksAt(*Cause, session().reporter()), speaksOfSkipping))
      report(finding(*Assertion, formatv("no passing run reaches this {0}",
                                         quoteMacro(*Assertion)))
                 .note(Cause->location(), describe(Why)));
}

VACUITY_DEFINE_FACTORY(UnreachableAssertion)

} // namespace vacuity
