// What people mean by the names that they give to tests.

#ifndef VACUITY_LIB_CATALOG_TESTNAMES_H
#define VACUITY_LIB_CATALOG_TESTNAMES_H

#include "llvm/ADT/StringRef.h"

namespace vacuity {

/// Whether a test's name promises an order: PreservesOrder, InInsertionOrder.
bool promisesOrder(llvm::StringRef TestName);

/// Whether it promises that an order is kept, and not that one is made.
bool promisesKeptOrder(llvm::StringRef TestName);

/// Whether a function named like a test only serves the tests: test_setup.
bool namesTestSupport(llvm::StringRef FunctionName);

/// Whether any of its words says that a function sets up or tears down.
bool namesFixture(llvm::StringRef FunctionName);

/// Whether a name is that of a failure, or of a count of them, and not of a
/// condition for one, as `fail_unless` is.
bool namesFailure(llvm::StringRef Name);
/// Whether a variable is named for counting something else: tests_run, skips.
bool namesTally(llvm::StringRef Name);
bool namesSkip(llvm::StringRef Name);
/// Whether a function is named for forgetting the last error: ERR_clear_error.
bool namesErrorReset(llvm::StringRef Name);

/// Whether a macro or a function is named for running tests, or defining one.
bool namesRunner(llvm::StringRef Name);
bool definesTest(llvm::StringRef MacroName);
/// Whether a function is named as the test of something: ParserTest.
bool endsInTest(llvm::StringRef FunctionName);

/// Whether a function can hardly be anything but an assertion: assertEquals.
bool namesAssertion(llvm::StringRef FunctionName);
/// Whether an assertion is named for being checked by the compiler.
bool namesStaticAssertion(llvm::StringRef Name);
/// Whether a framework's function is named for telling of the running test.
bool namesRunningTest(llvm::StringRef Name);
/// Whether a function is named for putting things away, or for comparing.
bool namesCleanUp(llvm::StringRef FunctionName);
bool namesComparison(llvm::StringRef FunctionName);
/// Whether a variable is named for a value that nobody wants: unused, dummy.
bool namesUnwanted(llvm::StringRef Name);
/// Whether a name or a remark says that something is done again on purpose.
bool speaksOfRepeating(llvm::StringRef Text);
/// Whether a name or a remark says that to get through is all that counts:
/// DoesNotCrash, "only has to compile".
bool speaksOfSurviving(llvm::StringRef Text);
/// Whether a remark says that work is left to do.
bool speaksOfUnfinishedWork(llvm::StringRef Remark);
/// Whether a function is named for judging what it is given: verify,
/// check_tree.
bool namesJudge(llvm::StringRef FunctionName);
/// Whether a message says that the test has failed: "should have thrown".
bool saysTestFailed(llvm::StringRef Message);

/// Whether a remark may be why a test is off: "known bug", "not implemented".
bool speaksOfDisabling(llvm::StringRef Remark);

/// Whether a remark is about more than the next test: "these", "the following".
bool speaksOfSeveralTests(llvm::StringRef Remark);

/// Whether a remark may say when a test runs: "only on Linux", "needs a GPU".
bool speaksOfSkipping(llvm::StringRef Remark);

/// Whether a remark is about a tool that finds uninitialised values.
bool speaksOfMemoryChecker(llvm::StringRef Remark);

/// Whether printed text says how a check came out: "FAIL: wrong length".
bool isVerdict(llvm::StringRef Text);

} // namespace vacuity

#endif
