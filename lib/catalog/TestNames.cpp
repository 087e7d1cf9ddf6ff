#include "lib/catalog/TestNames.h"

#include "lib/catalog/Library.h"
#include "lib/catalog/Names.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace vacuity {

static bool saysKept(StringRef TestName) {
  static const NameSet Keeping =
      "preserv{e,es,ed,ing} {keep,maintain,retain,respect}{,s,ed,ing} kept "
      "stable";
  return hasWord(TestName, Keeping);
}

bool promisesOrder(StringRef TestName) {
  static const NameSet Order = "order ordering";
  static const NameSet Kinds =
      "in insertion declaration definition creation registration original "
      "sorted "
      "ascending descending chronological alphabetical lexicographic fifo lifo";
  static const NameSet Denials =
      "no not never without regardless ignor{e,es,ed,ing} independent "
      "irrelevant unspecified doesnt nor t";
  // Before "keeps order", these describe the input.
  static const NameSet OtherOrders = "any arbitrary random different out";
  const SmallVector<std::string> Words = splitWords(TestName);
  const auto *const Found = find_if(
      Words, [](const std::string &Word) { return Order.contains(Word); });
  if (Found == Words.end() || hasWord(TestName, Denials))
    return false;
  const auto *const From =
      Found != Words.begin() && saysKept(Found[-1]) ? Found : Words.begin();
  if (std::any_of(From, Words.end(), [](const std::string &Word) {
        return OtherOrders.contains(Word);
      }))
    return false;
  // "In order to" promises nothing.
  if (Found + 1 != Words.end() && Found[1] == "to")
    return false;
  return saysKept(TestName) ||
         (Found != Words.begin() && Kinds.contains(Found[-1]));
}

bool promisesKeptOrder(StringRef TestName) {
  static const NameSet Sorting = "sort sorts sorting";
  return promisesOrder(TestName) && saysKept(TestName) &&
         !hasWord(TestName, Sorting);
}

bool namesTestSupport(StringRef FunctionName) {
  static const NameSet Support = "setup teardown init deinit initialize "
                                 "initialise cleanup fini main usage summary";
  const SmallVector<std::string> Words = splitWords(FunctionName);
  return Words.size() > 1 && Support.contains(Words.back());
}

bool namesFixture(StringRef FunctionName) {
  static const Pattern Words =
      "(^|_)(set_?up|tear_?down|(de)?init|clean_?up)(_|$)";
  return Words.matches(join(splitWords(FunctionName), "_"));
}

static bool hasAssertionVerb(StringRef Name) {
  return hasWord(Name, libraryTable().AssertionVerbs);
}

bool namesFailure(StringRef Name) {
  static const Pattern Words = "fail(s|ed|ures?)?(_|$)|(^|_)(fatal|abort|die|"
                               "panic)(_|$)|(^|_)n?err(or)?s(_|$)";
  static const NameSet Conditions =
      "if unless when on should must expected "
      "will next after inject alloc malloc is has get clear reset";
  return Words.matches(join(splitWords(Name), "_")) &&
         !hasWord(Name, Conditions) && !hasAssertionVerb(Name);
}

bool namesTally(StringRef Name) {
  static const NameSet Words =
      "pass{,es,ed} success{,es} succeeded good run total tests checks "
      "asserts assertions skip{,s,ped} warning{,s} ignored";
  return hasWord(Name, Words);
}

bool namesSkip(StringRef Name) {
  static const NameSet Words = "skip{,ped}";
  return hasWord(Name, Words);
}

bool namesErrorReset(StringRef Name) {
  static const Pattern Words = "(^|_)(error_clear|clear_error)s?$";
  return Words.matches(join(splitWords(Name), "_"));
}

bool namesRunner(StringRef Name) {
  static const NameSet Words = "run suite";
  return definesTest(Name) || hasWord(Name, Words);
}

bool definesTest(StringRef MacroName) {
  static const NameSet Words = "test{,s,case} case scenario utest";
  return hasWord(MacroName, Words);
}

bool endsInTest(StringRef FunctionName) {
  static const NameSet Verbs =
      "begin start end finish next skip prepare pre post before after";
  const SmallVector<std::string> Words = splitWords(FunctionName);
  return Words.size() > 1 && Words.back() == "test" &&
         !Verbs.contains(Words.front());
}

bool namesAssertion(StringRef FunctionName) {
  return FunctionName.starts_with_insensitive("assert") ||
         FunctionName == "fail";
}

bool namesStaticAssertion(StringRef Name) {
  static const NameSet Words = "static compile";
  return hasWord(Name, Words);
}

bool namesRunningTest(StringRef Name) {
  static const NameSet Words = "current captured";
  return hasWord(Name, Words);
}

bool namesCleanUp(StringRef FunctionName) {
  static const NameSet Words =
      "{,f}close free destroy destruct dispose release unref decref del "
      "delete remove rm rmdir unlink erase drop clear clean reset shutdown "
      "stop end exit fini term terminate disconnect unlock join cancel kill";
  static const Pattern Compounds = "tear_?down|(^|_)de_?init|cleanup";
  return hasWord(FunctionName, Words) ||
         Compounds.matches(join(splitWords(FunctionName), "_"));
}

bool namesComparison(StringRef FunctionName) {
  static const NameSet Words = "eq equal{,s} cmp compare order same";
  static const NameSet Actions = "test must set add exchange swap";
  return hasWord(FunctionName, Words) && !hasWord(FunctionName, Actions) &&
         !hasAssertionVerb(FunctionName);
}

bool namesUnwanted(StringRef Name) {
  static const NameSet Words =
      "unused ignore{,d} dummy sink junk discard{,ed} throwaway";
  return hasWord(Name, Words) || Name.starts_with("_");
}

bool speaksOfRepeating(StringRef Text) {
  static const NameSet Words =
      "again twice second repeat{,s,ed,edly} cach{e,es,ed,ing} lazy "
      "idempoten{t,ce,cy} memoiz{e,ed,ation} stable consistent deterministic "
      "still unchanged remains";
  return hasWord(Text, Words);
}

bool speaksOfSurviving(StringRef Text) {
  static const NameSet Words =
      "crash{,es,ed,ing} segfault{,s} segv compil{e,es,ed,able,ation} "
      "instantiat{e,es,ion} fuzz{,er,ing,ed} stress smoke bench{,mark} "
      "perf{,ormance} hang{,s} deadlock{,s} leak{,s} race{,s} nothrow noop "
      "asan tsan ubsan sanitizer{,s} surviv{e,es}";
  static const Pattern Phrases =
      "(^|_)(no|not|t|doesnt|without|never)_(throw|exception|abort|assert)";
  return hasWord(Text, Words) || speaksOfMemoryChecker(Text) ||
         Phrases.matches(join(splitWords(Text), "_"));
}

bool speaksOfUnfinishedWork(StringRef Remark) {
  static const NameSet Words = "todo fixme tbd xxx";
  return hasWord(Remark, Words);
}

bool namesJudge(StringRef FunctionName) {
  static const NameSet Words =
      "verifier checker validate validator ensure must";
  return hasWord(FunctionName, Words) || hasAssertionVerb(FunctionName);
}

bool saysTestFailed(StringRef Message) {
  static const NameSet Words =
      "should shouldn expected unreachable reach reached must accepted thrown";
  return hasWord(Message, Words);
}

bool speaksOfDisabling(StringRef Remark) {
  static const NameSet Words =
      "disable{,d} bug{,s} broken flaky flakes slow todo fixme "
      "{,un}implemented unsupported manually crashes hangs";
  return hasWord(Remark, Words);
}

bool speaksOfSeveralTests(StringRef Remark) {
  static const NameSet Words = "tests cases these following";
  return hasWord(Remark, Words);
}

bool speaksOfSkipping(StringRef Remark) {
  static const NameSet Words = "skip{,s,ped} only unless require{s,d} needs "
                               "{,un}available {,un}supported";
  return hasWord(Remark, Words) || speaksOfDisabling(Remark);
}

bool speaksOfMemoryChecker(StringRef Remark) {
  static const Pattern Tools =
      "(^|[^a-z])(msan|valgrind|memcheck|memory ?sanitizer)";
  return Tools.matches(Remark.lower());
}

bool isVerdict(StringRef Text) {
  static const NameSet Words = "fail failed failure error wrong mismatch "
                               "unexpected expected ok pass passed";
  return hasWord(Text, Words);
}

} // namespace vacuity
