// Finds tests that are copies of others under another name.

#include "checks/core/Check.h"
#include "lib/analysis/DuplicateTests.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {

class DuplicateTestCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;
  void checkUnit(Model &M) override;

private:
  void complain(Finding Found, SourceLocation Original);
};

} // namespace

void DuplicateTestCheck::complain(Finding Found, SourceLocation Original) {
  // A copy that was meant to be edited stands near its original.
  constexpr unsigned NearLines = 60;
  const SourceManager &SM = session().ast().getSourceManager();
  Found.note(Original, "the earlier one is here");
  Found.note(Found.Location, "make it try what it was meant to, or remove it");
  if (SM.getExpansionLineNumber(Found.Location) >
      SM.getExpansionLineNumber(Original) + NearLines)
    Found.weakness("tests repeat another that stands far from them");
  report(std::move(Found));
}

void DuplicateTestCheck::checkTestCode(const Function &F) {
  for (const auto &[Copy, Original] : copiedParts(F)) {
    Finding Found = finding(
        *Copy,
        formatv("this {0} repeats an earlier one, so it tries nothing new",
                Copy->Use ? quoteMacro(*Copy) : "row"));
    if (Copy->has(Role::Section))
      Found.Code = {Copy->location(), Copy->children().back()->location()};
    complain(std::move(Found), Original->location());
  }
}

void DuplicateTestCheck::checkUnit(Model &M) {
  for (const auto &[Copy, Original] : copiedTests(M)) {
    const Test &T = *Copy->Owner->AsTest;
    const Test &Earlier = *Original->Owner->AsTest;
    complain(
        finding(T, formatv("test {0} has the same code as {1}, so it tries "
                           "nothing new",
                           quote(T.Name), quote(Earlier.Name))),
        Earlier.NameLocation);
  }
}

VACUITY_DEFINE_FACTORY(DuplicateTest)

} // namespace vacuity
