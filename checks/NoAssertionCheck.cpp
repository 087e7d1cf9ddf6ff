// Finds tests in which nothing can fail.

#include "checks/core/Check.h"
#include "lib/analysis/NoAssertion.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class NoAssertionCheck : public Check {
public:
  using Check::Check;
  void checkTest(const Test &T) override;
};
} // namespace

void NoAssertionCheck::checkTest(const Test &T) {
  const Function &F = *T.Body;
  if (!assertsNothing(F)) {
    if (!T.IsDisabled && !effectsAround(T).mayFail())
      for (const Node *Section : emptySections(F))
        report(finding(*Section, formatv("this {0} is empty, and nothing is "
                                         "asserted after it",
                                         quoteMacro(*Section)))
                   .note(Section->location(),
                         "write what it is to check, or remove it"));
    return;
  }

  Finding Found = finding(
      T, formatv("test {0} asserts nothing, so it passes unless the code {1}",
                 quote(T.Name),
                 F.ast().getLangOpts().CPlusPlus ? "crashes, hangs or throws"
                                                 : "crashes or hangs"));
  for (const Node &N : F.root().all()) {
    if (!N.has(Role::Assertion) && !N.has(Role::Fail) &&
        !N.has(Role::Succeed) && !N.has(Role::Mock))
      continue;
    const char *Why = N.IsDead ? "is never reached"
                      : N.Use->isCompiledOut()
                          ? "is compiled out, since NDEBUG is defined"
                          : "cannot fail";
    Found.note(N.location(), formatv("this {0} {1}", quoteMacro(N), Why));
    break;
  }
  const std::string Advice = F.files().advice(*T.Owner, T.Owner->NoThrowAdvice);
  if (const StringRef Own = modelOf(F).frameworkOf(F).AssertAdvice;
      !Own.empty())
    Found.note(T.NameLocation,
               formatv("assert on what the code does, as with '{0}'", Own));
  else if (Advice.empty())
    Found.note(T.NameLocation, "assert on what the code does");
  else
    Found.note(T.NameLocation, formatv("assert on what the code does, or use "
                                       "'{0}' if it is only meant not to throw",
                                       Advice));
  report(std::move(Found));
}

VACUITY_DEFINE_FACTORY(NoAssertion)

} // namespace vacuity
