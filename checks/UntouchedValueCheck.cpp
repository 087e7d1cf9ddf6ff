// Finds assertions on values that the subject had no chance to affect.

#include "checks/core/Check.h"
#include "lib/analysis/UntouchedValue.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class UntouchedValueCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;
  void checkTest(const Test &T) override;
};
} // namespace

void UntouchedValueCheck::checkTestCode(const Function &F) {
  if (const Node *Return = constantVerdict(F))
    report(*Return,
           formatv("{0} is zero on every path, so a failure is only printed",
                   quote(Return->firstChild()->text())))
        .advise("set it where a check fails");
  SmallPtrSet<const ValueDecl *, 2> Reported;
  for (const Node *Assertion : F.find(Role::Assertion))
    if (const ValueDecl *Variable = untouchedLocal(*Assertion);
        Variable && Reported.insert(Variable).second)
      report(*Assertion,
             formatv("{0} still holds what the test put there, so {1} "
                     "says nothing of the subject",
                     quote(identifierOf(Variable)), quoteMacro(*Assertion)))
          .note(Variable->getLocation(),
                "store the subject's result in it, or hand it to the "
                "subject");
    else if (const Node *Store = storeJustBefore(*Assertion))
      report(*Assertion,
             formatv("{0} asks for what the test has just stored, so it "
                     "says nothing of the subject",
                     quoteMacro(*Assertion)))
          .note(Store->location(), "call the subject after this store")
          .weakness("assertions ask for what the test has just stored");
}

void UntouchedValueCheck::checkTest(const Test &T) {
  if (const Node *Call = libraryCallOf(T))
    report(*Call->above(Role::Assertion),
           formatv("test {0} uses only the standard library, so it says "
                   "nothing of the subject",
                   quote(T.Name)))
        .note(T.NameLocation, "call the code under test");
  if (const Node *Call = callOfOwnCopy(T))
    report(*Call->above(Role::Assertion),
           formatv("test {0} runs only code of its own file, so it says "
                   "nothing of the subject",
                   quote(T.Name)))
        .note(calleeOf(Call->Code)->getLocation(),
              formatv("call the real code in place of {0}",
                      quote(identifierOf(calleeOf(Call->Code)))));
}

VACUITY_DEFINE_FACTORY(UntouchedValue)

} // namespace vacuity
