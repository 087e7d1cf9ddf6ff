// Finds assertions that cannot fail.

#include "checks/core/Check.h"
#include "checks/core/Fixes.h"
#include "lib/analysis/Remarks.h"
#include "lib/analysis/tautology/Operands.h"
#include "lib/analysis/tautology/Tautology.h"
#include "lib/catalog/Library.h"
#include "lib/catalog/TestNames.h"
#include "lib/model/facts/Unknowns.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class TautologyCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;
  bool holdsIfTestMustFail() const override { return true; }
  bool isSureOf(const Function &F) override {
    return !F.declaration().isTemplated() &&
           !effectsOf(F).has(Effect::CompiledOut) &&
           !variesWithConfiguration(F);
  }
};

struct Wording {
  const char *Fault;
  const char *Remedy;
};
} // namespace

static Wording wordingOf(const Tautology &Fault) {
  const QualType Type = Fault.Culprit->getType();
  switch (Fault.Is) {
  case Tautology::Kind::Self:
    // Not a number, or a null string, may still fail it.
    return {Type->isFloatingType() ||
                    (Type->isPointerType() &&
                     Type->getPointeeType()->isAnyCharacterType())
                ? "{0} compares {1} with itself, so a wrong value passes"
                : "{0} cannot fail: it compares {1} with itself",
            "compare it with the value that is expected"};
  case Tautology::Kind::Unsigned:
    return {"{0} cannot fail on this comparison: {1} is unsigned, and never "
            "below zero",
            "compare it with the value that is expected, or with a real bound"};
  case Tautology::Kind::Array:
    return {"{0} cannot fail: {1} is an array, and never null",
            "assert on what the array holds"};
  case Tautology::Kind::Address:
    return {"{0} cannot fail: {1} is the address of an object, and never null",
            "assert on the object's value"};
  case Tautology::Kind::String:
    return {"{0} cannot fail: its condition is the string {1}",
            "assert the condition itself, and give the string as a message"};
  case Tautology::Kind::OrTrue:
    return {"{0} cannot fail: {1} decides its condition",
            "remove the constant, or skip the test with a reason"};
  case Tautology::Kind::Position:
    return {"{0} passes when nothing is found: {1} is a position, and 'npos' "
            "is true",
            "compare the position with 'npos'"};
  case Tautology::Kind::Assignment:
    return {"{0} cannot fail: {1} assigns a constant", "compare with '=='"};
  case Tautology::Kind::AssignsAgain:
    return {"{0} compares nothing: {1} assigns",
            "compare with '==', or assign before the assertion"};
  case Tautology::Kind::OrConstant:
    return {"{0} cannot fail: the constant {1} stands alone, and is true",
            "repeat the comparison for each value that is allowed"};
  case Tautology::Kind::Exhaustive:
    return {"{0} cannot fail: {1} comes out the same for every value",
            "check whether '&&' and '||' are mixed up"};
  case Tautology::Kind::Range:
    return {"{0} cannot fail: every value that {1} can have passes",
            "compare it with the value that is expected"};
  case Tautology::Kind::Enumerators:
    return {"{0} passes for every enumerator that {1} can be",
            "compare it with the value that is expected"};
  case Tautology::Kind::Bits:
    return {"{0} cannot fail: {1} comes out the same for every value",
            "check whether '&' is meant"};
  case Tautology::Kind::Uncalled:
    return {"{0} cannot fail: {1} is a function, and is not called",
            "call it, and assert on its result"};
  case Tautology::Kind::Matcher:
    return {"{0} cannot fail: {1} matches everything",
            "match the value that is expected"};
  case Tautology::Kind::OneSided:
    return {"{0} passes for unequal operands too: it takes the result of {1} "
            "for a status",
            "assert that the result is zero"};
  case Tautology::Kind::SameArguments:
    return {"{0} compares {1} with itself, and not with its counterpart",
            "take one argument from each of the helper's parameters"};
  case Tautology::Kind::Twin:
    return {"{0} compares {1} with itself, and never asks the same of the "
            "other variable of that type",
            "take one side from the other variable"};
  case Tautology::Kind::Settled:
    return {"{0} cannot fail: an earlier check has settled {1}, which has not "
            "changed since",
            "assert on the result of the call just before it"};
  case Tautology::Kind::PointerForStatus:
    return {"{0} cannot fail: it takes the pointer {1} for a status",
            "pass the status first"};
  }
  llvm_unreachable("unknown kind of tautology");
}

static Fixes fixOf(const Tautology &Fault, const Node &Assertion) {
  const ASTContext &AST = Assertion.ast();
  // Some operators bind less tightly than `==`.
  if (Fault.Is == Tautology::Kind::Assignment &&
      !isa<clang::BinaryOperator, ConditionalOperator>(
          binaryOf(Fault.Culprit)->Right->IgnoreImpCasts()) &&
      Assertion.Owner->nodeOf(Fault.Culprit) &&
      Assertion.contains(*Assertion.Owner->nodeOf(Fault.Culprit)))
    return replaceTokens(binaryOf(Fault.Culprit)->Location, "==", AST);
  // Only as the whole condition is the position sure to need no parentheses. To
  // look past some characters may be to ask whether there are any.
  if (Fault.Is != Tautology::Kind::Position ||
      libraryTable().SkippingSearches.matches(
          identifierOf(calleeOf(Fault.Culprit))) ||
      Assertion.Use->Claims != Form::True ||
      Assertion.Use->Operands.front()->Code != Fault.Culprit)
    return {};
  return replaceTokens(Fault.Culprit->getEndLoc(),
                       ") != " + notFoundBy(calleeOf(Fault.Culprit)).str(),
                       AST);
}

void TautologyCheck::checkTestCode(const Function &F) {
  for (const Node *Assertion : F.find(Role::Assertion)) {
    const std::optional<Tautology> Fault = tautologyIn(*Assertion);
    // Under a memory checker, to read a value is to test it.
    if (!Fault ||
        (Fault->Is == Tautology::Kind::Self &&
         any_of(remarksAt(*Assertion, reporter()), speaksOfMemoryChecker)))
      continue;
    const Wording Words = wordingOf(*Fault);
    Finding &Found =
        report(*Assertion, formatv(Words.Fault, quoteMacro(*Assertion),
                                   quote(*Fault->Culprit, Assertion->ast())));
    Found.note(Fault->Culprit->getBeginLoc(), Words.Remedy);
    if (Fault->Since)
      Found.note(Fault->Since->location(), "it is settled here");
    if (isHalfOfRange(*Fault, *Assertion))
      Found.weakness("ranges have a lower bound that every value meets",
                     "remove the lower bound, or give a real one");
    Found.Fixes = fixOf(*Fault, *Assertion);
  }
}

VACUITY_DEFINE_FACTORY(Tautology)

} // namespace vacuity
