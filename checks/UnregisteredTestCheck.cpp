// Finds tests that exist and never run.

#include "checks/core/Check.h"
#include "lib/analysis/Unregistered.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class UnregisteredTestCheck : public Check {
public:
  using Check::Check;
  void checkUnit(Model &M) override;
  bool isSureOf(const Function & /*F*/) override { return true; }
};
} // namespace

void UnregisteredTestCheck::checkUnit(Model &M) {
  for (const auto &[Body, List, HoldsIf] : unlistedTests(M)) {
    Finding &Found = report(
        Body->root(), formatv("test {0} never runs: nothing lists or calls it",
                              quote(nameOf(*Body))));
    Found.Code = Found.Location;
    Found.HoldsIf = HoldsIf;
    Found.note(List ? List->location() : Found.Location,
               List ? "add it beside this test, or remove it"
                    : "add it where the other tests of this file are listed, "
                      "or remove it");
  }

  for (const auto &[First, Suite, HoldsIf] : uninstantiatedSuites(M)) {
    Finding &Found = report(
        *First, formatv("the tests of {0} never run: it is not instantiated",
                        quote(Suite)));
    Found.HoldsIf = HoldsIf;
    Found.advise("instantiate it with the values to try");
  }

  for (const StringRef Macro :
       macrosHidingTests(M, session().inactiveRanges())) {
    Finding &Found = report(
        M, Macro,
        formatv("these tests never run: nothing in the project defines {0}",
                quote(Macro)));
    Found.HoldsIf.Unused = Macro.str();
    Found.advise("check its spelling, or define it in the build");
  }
}

VACUITY_DEFINE_FACTORY(UnregisteredTest)

} // namespace vacuity
