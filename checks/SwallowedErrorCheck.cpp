// Finds handlers that let a test pass whatever was thrown.

#include "checks/core/Check.h"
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
  const QualType Type = Catch.as<CXXCatchStmt>()->getCaughtType();
  const std::string Caught = Type.isNull() ? "'...'" : quote(Type, Catch.ast());
  if (!isCatchAll(Catch))
    return formatv("the handler for {0} only prints, so the test passes "
                   "without its remaining assertions",
                   Caught);
  if (How.OwnFailure)
    return formatv("the handler for {0} swallows the test's own failure, so "
                   "the test passes",
                   Caught);
  if (How.Skips)
    return formatv("the handler for {0} turns any error into a skip", Caught);
  return formatv("the handler for {0} lets the test pass whatever was thrown",
                 Caught);
}

void SwallowedErrorCheck::checkTestCode(const Function &F) {
  const Framework &Words = modelOf(F).frameworkOf(F);
  for (const Node *Catch : F.find<CXXCatchStmt>()) {
    const std::optional<Swallowing> How = swallowing(*Catch);
    if (!How)
      continue;
    Finding Found = finding(*Catch, describe(*Catch, *How));
    if (How->OwnFailure)
      Found.note(How->OwnFailure->location(), "this fails by throwing");
    if (How->Accepts)
      Found.note(How->Accepts->location(), "any error satisfies this");
    StringSet<> Types;
    for (const Node *Throw : throwsSeenIn(*Catch->Parent)) {
      const std::string Type = quote(
          Throw->as<CXXThrowExpr>()->getSubExpr()->getType(), Catch->ast());
      if (Throw != How->OwnFailure && Types.insert(Type).second)
        Found.note(Throw->location(), formatv("{0} is thrown here", Type));
    }
    const std::string Advice = F.files().advice(Words, Words.ThrowAdvice);
    if (Advice.empty() || !isCatchAll(*Catch))
      Found.note(Catch->location(),
                 "catch only the error that is expected and assert on it, or "
                 "let the error fail the test");
    else
      Found.note(Catch->location(),
                 formatv("name the error that is expected with '{0}', or let "
                         "the error fail the test",
                         Advice));
    if (isCleanUp(*Catch->Parent))
      Found.weakness("handlers hide the errors of a clean-up",
                     "catch only the library's error, or use its overload "
                     "that does not throw");
    report(std::move(Found));
  }
}

VACUITY_DEFINE_FACTORY(SwallowedError)

} // namespace vacuity
