// Finds assertions that no passing run reaches.

#include "checks/core/Check.h"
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
  case Unreached::Reason::Position:
    return "this is true unless the text starts with what is sought; compare "
           "the position with 'npos'";
  case Unreached::Reason::Settled:
    return "this has settled it; check the result of the call just before";
  case Unreached::Reason::Variant:
    return "check the operator, or the bounds of the loop";
  case Unreached::Reason::EmptyLoop:
    return "nothing is ever put into what this loop goes over";
  }
  llvm_unreachable("unknown reason");
}

static std::string describe(Unreached::Reason Why, const Node &At) {
  if (Why == Unreached::Reason::Settled)
    return formatv("{0} cannot hold here, so this check never fails",
                   quote(*At.condition(), At.ast()));
  if (Why == Unreached::Reason::Variant && !At.expr())
    return "this 'case' is never chosen, so one variant never runs";
  if (Why == Unreached::Reason::Variant)
    return formatv("{0} always comes out the same, so one variant never runs",
                   quote(*At.expr(), At.ast()));
  if (Why == Unreached::Reason::Position)
    return formatv("this {0} is left out when the text is not found",
                   quoteMacro(At));
  return formatv("no passing run reaches this {0}", quoteMacro(At));
}

void UnreachableAssertionCheck::checkTestCode(const Function &F) {
  if (F.AsTest && F.AsTest->IsDisabled)
    return;
  for (const auto &[Why, Assertion, Cause] : unreachedAssertions(F))
    if (Why != Unreached::Reason::Jump ||
        none_of(remarksAt(*Cause, reporter()), speaksOfSkipping))
      report(*Assertion, describe(Why, *Assertion))
          .note(Cause->location(), describe(Why));
}

VACUITY_DEFINE_FACTORY(UnreachableAssertion)

} // namespace vacuity
