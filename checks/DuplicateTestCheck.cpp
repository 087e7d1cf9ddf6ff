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
  /// \p Excuse is the cause, if it is a weakness wherever it stands.
  void complain(Finding &Found, SourceLocation Original, StringRef Excuse);
};

} // namespace

void DuplicateTestCheck::complain(Finding &Found, SourceLocation Original,
                                  StringRef Excuse) {
  // A copy that was meant to be edited stands near its original.
  constexpr unsigned NearLines = 60;
  const SourceManager &SM = session().ast().getSourceManager();
  Found.note(Original, "the earlier one is here");
  Found.advise("make it try what it was meant to, or remove it");
  if (SM.getExpansionLineNumber(Found.Location) >
      SM.getExpansionLineNumber(Original) + NearLines)
    Excuse = "tests repeat another that stands far from them";
  if (!Excuse.empty())
    Found.weakness(Excuse.str());
}

void DuplicateTestCheck::checkTestCode(const Function &F) {
  for (const auto &[Copy, Original] : copiedParts(F)) {
    Finding &Found = report(
        *Copy,
        formatv("this {0} repeats an earlier one, so it tries nothing new",
                Copy->Use ? quoteMacro(*Copy) : "row"));
    if (Copy->has(Role::Section))
      Found.Code = {Copy->location(), Copy->children().back()->location()};
    complain(Found, Original->location(),
             Copy->Use ? "" : "tables repeat a row");
  }
}

void DuplicateTestCheck::checkUnit(Model &M) {
  // So many are the work of a generator, or a habit.
  constexpr size_t MostSlips = 4;
  const std::vector<Duplicate> Copies = copiedTests(M);
  for (const auto &[Copy, Original] : Copies) {
    const Test &T = *Copy->Owner->AsTest;
    const Test &Earlier = *Original->Owner->AsTest;
    Finding &Found =
        report(T, formatv("test {0} has the same code as {1}, so it tries "
                          "nothing new",
                          quote(T.Name), quote(Earlier.Name)));
    complain(Found, Earlier.NameLocation,
             Copies.size() > MostSlips
                 ? "tests repeat another, as many in their file do"
                 : "");
  }
}

VACUITY_DEFINE_FACTORY(DuplicateTest)

} // namespace vacuity
