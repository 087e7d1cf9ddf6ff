// Finds tests of order that sort the result before they look at it.

#include "checks/core/Check.h"
#include "lib/analysis/OrderCollapse.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class OrderCollapseCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;

private:
  NameList Producers = nameListOption("OrderedProducers");
  NameList Assertions = nameListOption("OrderedAssertions");
};
} // namespace

static Note promiseOf(const OrderCollapse &Collapse, StringRef Producer) {
  switch (Collapse.By) {
  case OrderCollapse::Promise::Producer:
    return {Collapse.Producer->location(),
            formatv("{0} is declared to promise an order", Producer)};
  case OrderCollapse::Promise::TestName:
    return {Collapse.Assertion->Owner->AsTest->NameLocation,
            "the test's name promises an order"};
  default:
    return {Collapse.Assertion->location(), "this assertion is about order"};
  }
}

void OrderCollapseCheck::checkTestCode(const Function &F) {
  for (const OrderCollapse &Collapse :
       orderCollapsesIn(F, {Producers, Assertions})) {
    const std::string Producer =
        quote(calleeOf(Collapse.Producer->Code)->getNameAsString());
    Finding &Found =
        report(*Collapse.Assertion,
               formatv("this assertion passes whatever order {0} gives, since "
                       "the test has reordered the result",
                       Producer));
    Found.Notes.push_back(promiseOf(Collapse, Producer));
    Found.note(
        Collapse.Collapse->location(),
        "the order is lost here; assert on the result as it was returned");
  }
}

VACUITY_DEFINE_FACTORY(OrderCollapse)

} // namespace vacuity
