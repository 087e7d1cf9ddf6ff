// What `vacuity prove` leaves unbroken, and what it reports.

#ifndef VACUITY_LIB_CATALOG_BREAKS_H
#define VACUITY_LIB_CATALOG_BREAKS_H

#include "lib/catalog/Names.h"

#include <array>

namespace vacuity {

struct BreakTable {
  /// Folders that hold other people's code, in lower case.
  NameSet ForeignFolders = "{third,3rd}{,_,-}party vendor{,ed} extern{,al,als} "
                           "{,_}deps subprojects";
  /// A larger file is generated, or an amalgamation.
  uint64_t LargestFile = 1 << 20;
  /// Words that mark a function whose effect no test is expected to see: it
  /// frees, reserves, or takes a lock.
  NameSet UnseenWords =
      "free delete destroy destruct deallocate dealloc dispose release unref "
      "decref fclose munmap finalize cleanup reserve shrink prefetch "
      "lock unlock fsync fdatasync yield sleep usleep nanosleep assert";
  /// Functions of the library that do the same under another name.
  NameSet UnseenFunctions =
      "close closedir va_end __builtin_va_{start,end,copy} "
      "__builtin_{unreachable,assume}";
  /// Words that mark a `void` function which does nothing while all is well.
  NameSet GuardWords = "check verify validate ensure require";
  /// Functions that fill memory with their second argument.
  NameSet Fills = "memset __builtin_memset";
  /// Words that mark a function as giving an object its first values.
  NameSet InitialiserWords = "init initialize initialise";
  /// Types that can be made from a list of characters.
  NameSet Strings = "std::basic_string";
  /// Tags by which a test asks not to be run by default.
  Pattern HidingTags = "\\[(\\.|!hide|!benchmark)";
};

/// How a framework's runner can be told to leave tests out, with their
/// fixtures.
struct TestFilter {
  llvm::StringLiteral Framework;
  llvm::StringLiteral Variable;
  /// What selects the test {1} of the suite {0}. Several are joined by ':'.
  const char *Selects;
};
inline constexpr TestFilter GoogleTestFilter{
    "GoogleTest", "GTEST_FILTER", "{0}.{1}:*/{0}.{1}/*:{0}/*.{1}:*/{0}/*.{1}"};

inline const BreakTable &breakTable() {
  static const BreakTable Instance;
  return Instance;
}

/// A finding that only `vacuity prove` reports.
struct ProveFinding {
  llvm::StringLiteral Name;
  llvm::StringLiteral Summary;
};

inline constexpr ProveFinding UnexecutedAssertion{
    "vacuity-unexecuted-assertion", "an assertion that never ran (prove)"};
inline constexpr ProveFinding UnnoticedBreak{
    "vacuity-unnoticed-break",
    "code that tests reach, and that can be broken unnoticed (prove)"};
inline constexpr ProveFinding UnprovenTest{
    "vacuity-unproven-test", "a test that no break turns red (prove)"};
inline constexpr std::array ProveFindings{UnexecutedAssertion, UnnoticedBreak,
                                          UnprovenTest};

inline bool isProveFinding(llvm::StringRef Name) {
  return llvm::any_of(ProveFindings,
                      [&](const ProveFinding &F) { return F.Name == Name; });
}

} // namespace vacuity

#endif
