// Finds handlers that let a test pass whatever was thrown.

#include "checks/core/Check.h"
#include "checks/core/Fixes.h"
#include "lib/analysis/handlers/SwallowedError.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class SwallowedErrorCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;
  bool isSureOf(const Function &F) override {
    return F.find<CXXCatchStmt>().empty() || Check::isSureOf(F);
  }
};
} // namespace

static std::string describe(const Node &Catch, const Swallowing &How) {
  const QualType Type = How.Caught;
  const std::string Caught = Type.isNull() ? "'...'" : quote(Type, Catch.ast());
  if (How.Failure)
    return formatv("the handler for {0} swallows the test's own failure, so "
                   "the test passes",
                   Caught);
  if (!How.CatchesAll)
    return formatv("the handler for {0} only prints, so the test passes "
                   "without its remaining assertions",
                   Caught);
  if (How.Skips)
    return formatv("the handler for {0} turns any error into a skip", Caught);
  return formatv("the handler for {0} lets the test pass whatever was thrown",
                 Caught);
}

static void rank(const Node &Catch, const Swallowing &How, Finding &Found) {
  const Function &F = *Catch.Owner;
  if (isCleanUp(*Catch.Parent) && How.Hides == Swallowing::Stake::Step)
    Found.weakness("handlers hide the errors of a clean-up",
                   "catch only the library's error, or use its overload that "
                   "does not throw");
  else if (How.Hides == Swallowing::Stake::WhichError)
    Found.weakness("handlers take any error for the one that is expected");
  // The step only prepares or tidies up, unless the test has nothing else.
  else if (How.Hides == Swallowing::Stake::Step &&
           (!F.AsTest || effectsOf(F).mayFail()))
    Found.weakness("handlers hide the errors of a step that asserts nothing");
}

void SwallowedErrorCheck::checkTestCode(const Function &F) {
  const Framework &Words = modelOf(F).frameworkOf(F);
  for (const Node *Catch : F.find<CXXCatchStmt>()) {
    const std::optional<Swallowing> How = swallowing(*Catch);
    if (!How)
      continue;
    Finding &Found = report(*Catch, describe(*Catch, *How));
    if (How->Failure)
      Found.note(How->Failure->location(), "this fails by throwing");
    if (How->Instance)
      Found.note(How->Instance->location(), "this call chooses that type");
    if (How->Accepts)
      Found.note(How->Accepts->location(),
                 F.Runs == Duty::Main && How->Accepts->as<ReturnStmt>()
                     ? "the program then ends with status 0"
                     : "any error satisfies this");
    StringSet<> Types;
    for (const Node *Throw : throwsSeenIn(*Catch->Parent)) {
      const std::string Type = quote(
          Throw->as<CXXThrowExpr>()->getSubExpr()->getType(), Catch->ast());
      if (Throw != How->Failure && Types.insert(Type).second)
        Found.note(Throw->location(), formatv("{0} is thrown here", Type));
    }
    const std::string Advice = F.files().advice(Words, Words.ThrowAdvice);
    const bool EndsProgram = F.Runs == Duty::Main && !F.AsTest &&
                             How->Hides == Swallowing::Stake::Assertions;
    if (EndsProgram) {
      Found.advise("return a failure, or remove the handler");
      // In a runner's loop, to return would skip the other tests.
      if (!Catch->findAbove([](const Node &N) { return N.isLoop(); }))
        Found.Fixes = appendStatement(*blockOf(*Catch).as<CompoundStmt>(),
                                      "return 1;", F.ast());
    } else if (Advice.empty() || !How->CatchesAll)
      Found.advise("catch only the error that is expected and assert on it, or "
                   "let the error fail the test");
    else
      Found.advise(formatv("name the error that is expected with '{0}', or let "
                           "the error fail the test",
                           Advice));
    rank(*Catch, *How, Found);
  }
}

VACUITY_DEFINE_FACTORY(SwallowedError)

} // namespace vacuity
