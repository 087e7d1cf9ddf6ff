// Finds inputs that reach neither the subject nor an assertion.

#include "checks/core/Check.h"
#include "lib/analysis/unused-input/MistypedInputs.h"
#include "lib/analysis/unused-input/UnusedInputs.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {

class UnusedInputCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;
  void checkUnit(Model &M) override;

private:
  void complain(const UnusedInput &Input);
};

} // namespace

void UnusedInputCheck::complain(const UnusedInput &Input) {
  const Function &F = *Input.In;
  const std::string Name = quote(identifierOf(Input.Declaration));
  Finding &Found = report(F.root(), "");
  Found.Code = Found.Location = Input.Declaration->getLocation();
  Found.IsAboutWholeTest = false;
  switch (Input.Is) {
  case UnusedInput::Kind::Parameter:
    Found.Message =
        formatv("{0} ignores {1}, so what its calls pass there is never tried",
                quote(nameOf(F)), Name);
    Found.note(Input.Example->location(), "this call passes another value");
    break;
  case UnusedInput::Kind::Variable:
    Found.Message = formatv(
        "{0} is made, and reaches neither the subject nor an assertion", Name);
    // Where the next assertion has the wrong operand, that is the defect.
    for (const Node *Next :
         within(F.find(Role::Assertion),
                {F.declarationOf(cast<ValueDecl>(Input.Declaration)),
                 F.root().End})
             .take_front())
      Found.MeantFor = Next->location();
    break;
  case UnusedInput::Kind::LoopVariable:
    Found.Message =
        formatv("the loop ignores {0}, so its rounds all try the same", Name);
    break;
  case UnusedInput::Kind::Column:
    Found.Message = formatv(
        "the rows of a table give {0} a value, and nothing reads it", Name);
    break;
  case UnusedInput::Kind::Helper:
    Found.Message = formatv("nothing calls the helper {0}", Name);
    break;
  }
  Found.advise("use it where it was meant, or remove it");
}

void UnusedInputCheck::checkTestCode(const Function &F) {
  if (F.AsTest && F.AsTest->IsDisabled)
    return;
  for (const UnusedInput &Input : unusedInputsIn(F))
    complain(Input);
  for (const Node &N : F.root().all()) {
    if (isXorForPower(N))
      report(N, formatv("{0} is {1}, so the power that it reads as is "
                        "never tried",
                        quote(*N.expr(), F.ast()),
                        constantOf(N.expr(), F.ast()).value_or(0)))
          .advise("'^' is exclusive or; use a shift, or "
                  "write the number out");
    if (const Node *Joined = textThatLacksComma(N)) {
      report(*Joined, "two texts of this list are joined, so neither is tried")
          .advise("add the comma, or put parentheses "
                  "around them if they are one text");
    }
  }
}

void UnusedInputCheck::checkUnit(Model &M) {
  for (const UnusedInput &Input : unusedDeclarations(M))
    complain(Input);
  for (const auto &[Macro, Parameter] : droppedArguments(M)) {
    Finding &Found = report(
        M, Parameter,
        formatv(
            "{0} ignores {1}, so what its uses pass there is never compiled",
            quote(Macro), quote(Parameter)));
    Found.Test = Found.TestKey = Macro.str();
    Found.advise("use it where it was meant, or remove it");
  }
}

VACUITY_DEFINE_FACTORY(UnusedInput)

} // namespace vacuity
