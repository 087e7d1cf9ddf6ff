// Finds comparisons of memory or text that cover less than they were meant to.

#include "checks/core/Check.h"
#include "lib/analysis/PartialComparison.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {

class PartialComparisonCheck : public Check {
public:
  using Check::Check;
  void checkTestCode(const Function &F) override;
};

} // namespace

/// What is wrong with the length, and the remedy.
static std::pair<const char *, const char *>
wordingOf(PartialComparison::Kind Is) {
  switch (Is) {
  case PartialComparison::Kind::Elements:
    return {"{1} counts elements, and not bytes",
            "multiply it by the size of an element"};
  case PartialComparison::Kind::SizeOfScalar:
    return {"{1} is the size of a pointer or a number, and not of the data",
            "pass the length of the data"};
  case PartialComparison::Kind::OtherBuffer:
    return {"{1} is the size of another, smaller buffer",
            "pass the size of the expected data"};
  case PartialComparison::Kind::ShortOfLiteral:
    return {"the length {1} ends before the expected text does",
            "compare the whole text, or write only the part that counts"};
  case PartialComparison::Kind::SubjectsLength:
    return {"the subject chooses the length {1}, which may be zero",
            "assert on the length first"};
  case PartialComparison::Kind::Narrowed:
    return {"it drops the fraction of {1}",
            "use the assertion for floating-point numbers"};
  }
  llvm_unreachable("unknown kind of partial comparison");
}

void PartialComparisonCheck::checkTestCode(const Function &F) {
  for (const auto &[Is, At, Culprit] : partialComparisons(F)) {
    const auto [Fault, Remedy] = wordingOf(Is);
    const std::string Message =
        "{0} compares only a part: " + std::string(Fault);
    report(*At,
           formatv(Message.c_str(), quoteMacro(*At), quote(*Culprit, F.ast())))
        .note(Culprit->getBeginLoc(), Remedy);
  }
}

VACUITY_DEFINE_FACTORY(PartialComparison)

} // namespace vacuity
