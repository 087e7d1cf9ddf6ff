// Finds paths on which a test passes without asserting.

#include "checks/core/Check.h"
#include "lib/analysis/Remarks.h"
#include "lib/analysis/unasserted-path/UnassertedPath.h"

using namespace clang;
using namespace llvm;

namespace vacuity {

namespace {
class UnassertedPathCheck : public Check {
public:
  using Check::Check;
  void checkTest(const Test &T) override;
  void checkTestCode(const Function &F) override;
};
} // namespace

void UnassertedPathCheck::checkTest(const Test &T) {
  // A program may well have other jobs, or return to say that it cannot run.
  if (T.Body->Runs == Duty::Main)
    return;
  const Framework &Words = modelOf(*T.Body).frameworkOf(*T.Body);
  const ASTContext &AST = T.Body->ast();
  for (const EarlyReturn &Early : earlyReturns(T)) {
    const Node &Return = *Early.Return;
    Finding &Found = report(
        Return, formatv("test {0} passes here before it has asserted anything",
                        quote(T.Name)));
    Found.note(Early.Branch->location(),
               formatv("{0} decides this at run time",
                       quote(*Early.Branch->condition(), AST)));
    Found.note(Early.Skipped->location(), "this is never checked then");
    const std::string Advice = T.Body->files().advice(Words, Words.SkipAdvice);
    if (Advice.empty())
      Found.advise("assert what holds in this case, or that it does not occur");
    else
      Found.advise(
          formatv("assert what holds in this case, or skip visibly with '{0}'",
                  Advice));
    if (Return.unit().once(Early.Branch, [&] {
          return Early.Branch->text().contains_insensitive("skip");
        }))
      Found.weakness("tests say that they skip, and count as passed").Excuse =
          reporter().bestReason(wordsIn(*Early.Branch, reporter()), name());
  }
  if (const std::optional<EmptyLoop> Empty = loopWithAllAssertions(T)) {
    const char *Wording =
        Empty->HasOthers
            ? "test {0} asserts nothing if {1} and the other ranges yield "
              "nothing: all its assertions are in loops"
            : "test {0} asserts nothing if {1} yields nothing: all its "
              "assertions are in a loop";
    Finding &Found = report(*Empty->Loop, formatv(Wording, quote(T.Name),
                                                  quote(*Empty->Range, AST)));
    Found.advise("assert how many elements there are, or that there are some");
    if (Empty->OnlyDenies)
      Found.weakness("loops only say what no element is");
  }
}

void UnassertedPathCheck::checkTestCode(const Function &F) {
  const std::vector<EmptyLoop> Loops = loopsOverUncheckedLength(F);
  const std::optional<EmptyLoop> Reported =
      !Loops.empty() && F.AsTest && F.Runs != Duty::Main
          ? loopWithAllAssertions(*F.AsTest)
          : std::nullopt;
  for (const EmptyLoop &Short : Loops)
    // To assert the length of that range mends both.
    if (!Reported || !sameCode(Reported->Range, Short.Range, F.ast()))
      report(*Short.Loop,
             formatv("this loop passes if {0} falls short, since nothing "
                     "asserts how many elements there are",
                     quote(*Short.Range, F.ast())))
          .advise("assert the length before the loop");
}

VACUITY_DEFINE_FACTORY(UnassertedPath)

} // namespace vacuity
