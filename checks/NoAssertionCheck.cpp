// Finds tests in which nothing can fail.

#include "checks/core/Check.h"
#include "lib/analysis/handlers/SwallowedError.h"
#include "lib/model/facts/Unknowns.h"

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

static bool onlySkips(const Function &F) {
  if (!effectsOf(F).has(Effect::Skips))
    return false;
  return !effectsOf(F).has(Effect::CallsSubject) ||
         any_of(F.root().all(), [&](const Node &N) {
           return effectsOf(N).has(Effect::Skips) &&
                  !N.findAbove([](const Node &Above) {
                    return Above.condition() || Above.as<CXXCatchStmt>();
                  });
         });
}

/// A program with no framework may count its failures, or have its output
/// compared.
static bool mayReportInItsOwnWay(const Test &T) {
  Model &M = modelOf(*T.Body);
  const EffectSet Effects = effectsOf(*T.Body);
  if (!T.IsByName || T.Owner != &plainProgram())
    return false;
  return Effects.has(Effect::WritesState, Effect::PrintsVerdict) ||
         (Effects.has(Effect::Prints) &&
          !any_of(M.functions(), [](const Function &F) {
            return !F.find(Role::Assertion).empty();
          }));
}

void NoAssertionCheck::checkTest(const Test &T) {
  const Function &F = *T.Body;
  if (T.IsDisabled || effectsOf(F).mayFail() || effectsAround(T).mayFail() ||
      returnsVerdict(F) || failsByResult(F) || onlySkips(F) ||
      mayReportInItsOwnWay(T) || standsInForOtherConfiguration(T) ||
      any_of(F.find<CXXCatchStmt>(),
             [](const Node *Catch) { return swallowing(*Catch).has_value(); }))
    return;

  Finding Found = finding(
      T, formatv("test {0} asserts nothing, so it passes unless the code {1}",
                 quote(T.Name),
                 F.ast().getLangOpts().CPlusPlus ? "crashes, hangs or throws"
                                                 : "crashes or hangs"));
  for (const Node &N : F.root().all()) {
    if (!N.has(Role::Assertion) && !N.has(Role::Fail) && !N.has(Role::Succeed))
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
