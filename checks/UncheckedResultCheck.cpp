// Finds answers of the subject that the test never looks at.

#include "checks/core/Check.h"
#include "lib/analysis/unchecked-result/Discards.h"
#include "lib/analysis/unchecked-result/ExitStatus.h"
#include "lib/analysis/unchecked-result/Siblings.h"
#include "lib/analysis/unchecked-result/Stores.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class UncheckedResultCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;
  void checkUnit(Model &M) override;

private:
  bool wants(StringRef Kind) const { return is_contained(Kinds, Kind); }
  void complain(const UnreadStore &Store);
  void checkExitStatus(const Function &Main);

  std::vector<std::string> Kinds = kindsOption("stored;comparison;status");
};
} // namespace

void UncheckedResultCheck::complain(const UnreadStore &Store) {
  const Node &Write = *Store.Write;
  const std::string Name = quote(identifierOf(Store.Variable));
  Finding &Found = report(Write, "");
  if (Store.MeantFor)
    Found.MeantFor = Store.MeantFor->location();
  switch (Store.Is) {
  case UnreadStore::Kind::Result:
    Found.Message =
        formatv("the result of {0} is stored in {1}, and never read",
                quote(*Store.What, Write.ast()), Name);
    Found.advise("assert on it, or cast the call to 'void' if any will do");
    if (const FunctionDecl *Callee = calleeOf(Store.What);
        Callee && !Store.MeantFor && assertionAfter(Write) &&
        (!Store.What->getType()->isArithmeticType() ||
         (Callee->hasAttr<WarnUnusedResultAttr>() && Write.Initialises)))
      Found.weakness(
          "results are stored and not read, and the test goes on to assert");
    break;
  case UnreadStore::Kind::PassedOver:
    Found.Message = formatv("{0} is never checked, and the next assertion is "
                            "about an earlier result of the same function",
                            Name);
    Found.note(Store.MeantFor->location(), formatv("assert on {0} here", Name));
    break;
  case UnreadStore::Kind::Flag:
    Found.Message = formatv("{0} is set here, and nothing reads it", Name);
    Found.note(Store.Variable->getLocation(),
               "assert on it, or let it decide the exit status");
    break;
  case UnreadStore::Kind::Setting:
    Found.Message = formatv("this value of {0} is lost before anything uses it",
                            quote(*Store.What, Write.ast()));
    Found.advise("set it where the subject gets it, or set the "
                 "member that was meant");
    break;
  }
}

void UncheckedResultCheck::checkExitStatus(const Function &Main) {
  for (const auto &[At, Counter, Return] : lostVerdicts(Main))
    if (Counter)
      report(Return ? *Return : *At,
             formatv("the program can end with status 0 though {0} has "
                     "counted a failure",
                     quote(identifierOf(Counter))))
          .note(At->location(), "look at the count after this");
    else
      report(*At, formatv("the result of {0} is dropped, so the "
                          "program passes when a test fails",
                          quoteMacro(*At)))
          .advise("return it from 'main'");
}

void UncheckedResultCheck::checkTestCode(const Function &F) {
  if (F.AsTest && F.AsTest->IsDisabled)
    return;
  if (wants("status") && F.Runs == Duty::Main &&
      !F.declaration().getAsFunction()->getReturnType()->isVoidType())
    checkExitStatus(F);
  if (wants("stored"))
    for (const auto &[Call, Sibling, Output] : unreadOutputs(F))
      report(*Call, formatv("nothing reads what this call of {0} "
                            "leaves in {1}",
                            quote(identifierOf(calleeOf(Call->Code))),
                            quote(identifierOf(Output))))
          .note(Sibling->location(), "assert on it, as after this call")
          .weakness("calls leave a value that nothing reads");
  if (wants("stored") &&
      (effectsOf(F).canFail() || returnsVerdict(F) || failsByResult(F)))
    for (const UnreadStore &Store : unreadStores(F))
      complain(Store);
  for (const Node &N : F.root().all().drop_front()) {
    if (wants("comparison") && isDroppedComparison(N))
      report(N, formatv("{0} compares, and nothing looks at the answer",
                        quote(*N.expr(), F.ast())))
          .advise("put the comparison in an assertion");
    else if (wants("status") && isDroppedVerdict(N))
      report(N, formatv("{0} tells of a failure by its result alone, "
                        "which is dropped here",
                        quote(identifierOf(calleeOf(N.Code)))))
          .advise("assert on the result, or return it");
  }
}

void UncheckedResultCheck::checkUnit(Model &M) {
  if (wants("stored"))
    for (const UncheckedCall &Last : uncheckedLastCalls(M))
      report(*Last.Call,
             formatv("no assertion follows this last call of {0}",
                     quote(identifierOf(calleeOf(Last.Call->Code)))))
          .note(Last.Sibling->location(),
                "assert on its outcome, as after this call");
  if (wants("stored"))
    for (const UnreadStore &Store : unreadFlags(M))
      complain(Store);
  if (wants("status"))
    for (const auto &[Call, Judged] : droppedStatuses(M))
      report(*Call, formatv("the status of {0} is dropped, so the test "
                            "goes on if the call fails",
                            quote(identifierOf(calleeOf(Call->Code)))))
          .note(Judged->location(), "it is checked here")
          .advise("assert on it, or cast the call to "
                  "'void' if any will do")
          .weakness("statuses are dropped, and the test goes on");
}

VACUITY_DEFINE_FACTORY(UncheckedResult)

} // namespace vacuity
