#include "lib/catalog/TestNames.h"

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

bool namesFailure(StringRef Name) {
  static const Pattern Words = "fail(s|ed|ures?)?(_|$)|(^|_)(fatal|abort|die|"
                               "panic)(_|$)|(^|_)n?err(or)?s(_|$)";
  static const NameSet Conditions =
      "if unless when on should must expect expected assert check "
      "will next after inject alloc malloc is has get clear reset";
  return Words.matches(join(splitWords(Name), "_")) &&
         !hasWord(Name, Conditions);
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

bool namesRunner(StringRef Name) {
  static const NameSet Words = "run suite";
  return definesTest(Name) || hasWord(Name, Words);
}

bool definesTest(StringRef MacroName) {
  static const NameSet Words = "test{,s,case} case scenario utest";
  return hasWord(MacroName, Words);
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
