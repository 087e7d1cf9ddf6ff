// Finds tests in which nothing can fail.

#include "checks/core/Check.h"
#include "lib/analysis/NoAssertion.h"
#include "lib/analysis/Omissions.h"
#include "lib/analysis/Remarks.h"
#include "lib/catalog/TestNames.h"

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

static std::string describe(const Omission &Why, const ASTContext &AST) {
  switch (Why.Is) {
  case Omission::Kind::CommentedOut:
    return "its assertion is commented out: " + quote(Why.Remark);
  case Omission::Kind::Inert:
    return "its assertions have no effect";
  case Omission::Kind::Unfinished:
    return "a comment says that it is unfinished: " + quote(Why.Remark);
  case Omission::Kind::Empty:
    return "its body is empty";
  case Omission::Kind::DroppedAnswer:
    return "it drops the result of " + quote(*Why.At->expr(), AST);
  case Omission::Kind::Survives:
  case Omission::Kind::OnlyCalls:
    return "it only calls the code";
  }
  llvm_unreachable("unknown kind of omission");
}

static void rank(Finding &Found, const Omission &Why, const Function &F) {
  const bool MayJudge =
      Why.Is == Omission::Kind::OnlyCalls && Why.At && isDiscarded(*Why.At);
  if (MayJudge) {
    const std::string Callee = quote(qualifiedName(*calleeOf(Why.At->Code)));
    Found.weakness("tests end in " + Callee + ", and assert nothing",
                   "if " + Callee +
                       " fails the test when it should, name it in the option "
                       "'vacuity.AssertionFunctions'; otherwise " +
                       Found.Notes.back().Message);
  } else if (Why.Is == Omission::Kind::Survives) {
    Found.weakness("tests are only meant to get through, and assert nothing");
  } else if (Why.Is == Omission::Kind::OnlyCalls) {
    Found.weakness("tests only call the code, and assert nothing");
  }
  if (Found.AsWeakness)
    Found.AsWeakness->Callees = subjectCalledBy(F);
}

void NoAssertionCheck::checkTest(const Test &T) {
  const Function &F = *T.Body;
  if (const Node *Success = statedSuccessOf(T)) {
    Finding &Found = report(
        T, formatv("test {0} only says that it succeeds", quote(T.Name)));
    Found.Excuse = reporter().bestReason(wordsIn(*Success, reporter()), name());
    Found.note(Success->location(),
               "assert on what the code does, or say why nothing can be");
    return;
  }
  if (!assertsNothing(F)) {
    if (!T.IsDisabled && !effectsAround(T).mayFail())
      for (const Node *Section : emptySections(F))
        report(*Section, formatv("this {0} is empty, and nothing is "
                                 "asserted after it",
                                 quoteMacro(*Section)))
            .advise("write what it is to check, or remove it");
    return;
  }

  const Omission Cause = omissionIn(T, reporter(), Marks::Count);
  Finding &Found = report(
      T,
      formatv("test {0} asserts nothing, so it passes unless the code {1}; {2}",
              quote(T.Name),
              F.ast().getLangOpts().CPlusPlus ? "crashes, hangs or throws"
                                              : "crashes or hangs",
              describe(Cause, F.ast())));
  for (const Node &N : F.root().all()) {
    if (!N.has(Role::Assertion) && !N.has(Role::Fail) &&
        !N.has(Role::Succeed) && !N.has(Role::Mock))
      continue;
    const char *Why =
        N.IsDead                 ? "is never reached"
        : N.Use->isCompiledOut() ? "is compiled out, since NDEBUG is defined"
        : isIgnoredByRunner(N) ? "belongs to another framework, whose failures "
                                 "this test's runner ignores"
                               : "cannot fail";
    Found.note(N.location(), formatv("this {0} {1}", quoteMacro(N), Why));
    break;
  }
  const std::string Advice = F.files().advice(*T.Owner, T.Owner->NoThrowAdvice);
  if (const StringRef Own = modelOf(F).frameworkOf(F).AssertAdvice;
      !Own.empty())
    Found.advise(formatv("assert on what the code does, as with '{0}'", Own));
  else if (Advice.empty())
    Found.advise("assert on what the code does");
  else
    Found.advise(formatv("assert on what the code does, or use "
                         "'{0}' if it is only meant not to throw",
                         Advice));
  rank(Found, Cause, F);
  if (!Cause.showsMistake() &&
      omissionIn(T, reporter(), Marks::Ignore).showsMistake()) {
    std::vector<StringRef> Said = remarksIn(T, reporter());
    // A name says why only if it says what the test survives.
    const std::string Name = join(splitWords(T.OwnName), " ");
    if (speaksOfSurviving(T.OwnName))
      Said.push_back(Name);
    Found.Excuse = reporter().bestReason(Said, name());
  }
}

VACUITY_DEFINE_FACTORY(NoAssertion)

} // namespace vacuity
