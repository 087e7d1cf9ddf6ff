// What `vacuity prove` leaves unbroken, and what it reports.

#ifndef VACUITY_LIB_CATALOG_BREAKS_H
#define VACUITY_LIB_CATALOG_BREAKS_H

#include "lib/catalog/Names.h"

#include <array>

namespace vacuity {

struct BreakTable {
  /// A larger file is generated, or an amalgamation.
  uint64_t LargestFile = 1 << 20;
  /// The library's functions that free their first argument.
  NameSet Frees =
      "{,__builtin_}free fclose closedir munmap freeaddrinfo regfree globfree "
      "pthread_{mutex,cond,rwlock}_destroy";
  /// Its other functions and methods whose effect no test is expected to see.
  NameSet InvisibleFunctions =
      "close perror fflush {,v}syslog fsync fdatasync sched_yield "
      "{,u,nano}sleep sleep_for yield "
      "pthread_{mutex,spin}_{,un}lock pthread_rwlock_{rd,wr,un}lock "
      "mtx_{,un}lock f{,un}lockfile "
      "va_end __builtin_va_{start,end,copy} "
      "__builtin_{unreachable,assume,prefetch} destroy{,_at,_n}";
  NameSet InvisibleMethods = "close reserve shrink_to_fit deallocate destroy "
                             "{,un}lock{,_shared} Lock Unlock";
  /// The streams that take a program's log, not its output.
  NameSet LogStreams = "stderr std::{cerr,clog,wcerr,wclog}";
  /// For a function of another library, or one behind a pointer, whose body
  /// cannot be read: words that say that it frees, or takes a lock.
  NameSet FreeingWords = "free delete destroy deallocate dealloc dispose "
                         "release unref decref finalize";
  NameSet LockingWords = "lock unlock";
  /// Words that mark a result as a status, an order, a hash or a time.
  NameSet LooseResultWords =
      "status err error errno rc cmp compare comparator order hash{,er} "
      "time{,stamp} now clock elapsed duration ticks rand random";
  /// Containers whose last element can be taken away.
  NameSet Lists = "std::{vector,deque,list}";
  /// Functions that fill memory with their second argument.
  NameSet Fills = "memset __builtin_memset";
  /// Words that mark a function as giving an object its first values.
  NameSet InitialiserWords = "init initialize initialise";
  /// Types that can be made from a list of characters.
  NameSet Strings = "std::basic_string";
  /// Code that makes a function the handler of a signal, or of an exception
  /// that nothing catches.
  Pattern InstallsHandler = "(^|[^A-Za-z0-9_])((bsd_|sysv_)?signal|sigset|set_"
                            "terminate) *\\(|sa_(handler|sigaction) *=";
  /// The files of a build, what registers a test in them, and what keeps one
  /// from running or from counting.
  Pattern BuildFiles =
      "(^|/)(CMakeLists\\.txt|meson\\.build|Makefile[^/]*)$|\\.cmake$";
  Pattern Registers = "(^|[^A-Za-z_])([a-z_]*(add_tests?|discover_tests)|test|"
                      "enable_testing) *\\(";
  Pattern LeavesOut = "DISABLED|(gtest|GTEST|TEST)_(filter|FILTER)|TEST_SPEC|"
                      "SKIP_(RETURN|REGULAR)|EXCLUDE_FROM_ALL";
  /// A condition that tells Clang from the compiler of the build.
  Pattern AsksForClang = "__(clang|llvm)_";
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
  /// The same for a test of one of these macros, which has no instances. The
  /// runner matches a plain name much faster than a pattern.
  const char *SelectsPlain;
  llvm::StringLiteral PlainMacros[2];
};
inline constexpr TestFilter GoogleTestFilter{
    "GoogleTest",
    "GTEST_FILTER",
    "{0}.{1}:*/{0}.{1}/*:{0}/*.{1}:*/{0}/*.{1}",
    "{0}.{1}",
    {"TEST", "TEST_F"}};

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
    "vacuity-unproven-test", "a test whose assertions no break fails (prove)"};
inline constexpr std::array ProveFindings{UnexecutedAssertion, UnnoticedBreak,
                                          UnprovenTest};

/// A check of the gate, which `vacuity prove` applies to its own findings.
inline constexpr llvm::StringLiteral StaleSuppression =
    "vacuity-stale-suppression";

inline bool isProveFinding(llvm::StringRef Name) {
  return llvm::any_of(ProveFindings,
                      [&](const ProveFinding &F) { return F.Name == Name; });
}

} // namespace vacuity

#endif
