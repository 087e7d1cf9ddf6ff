// Include this in a doctest program to find tests that leave a seed behind.

#ifndef VACUITY_DOCTEST_SEED_WATCH_H
#define VACUITY_DOCTEST_SEED_WATCH_H

#include "detail/exit_status.h"
#include "detail/watch.h"
#include "seed_watch.h"

// A project's own copy of doctest may have been included under any path.
#ifndef DOCTEST_VERSION_MAJOR
#if __has_include(<doctest/doctest.h>)
#include <doctest/doctest.h>
#else
#include <doctest.h>
#endif
#endif

#include <string>

#ifndef DOCTEST_CONFIG_DISABLE

namespace vacuity {
namespace detail {

class DoctestSeedListener final : public ::doctest::IReporter {
public:
  explicit DoctestSeedListener(const ::doctest::ContextOptions &Context)
      : Options(Context) {}

  void test_run_start() override {
    forgiveShuffle();
    Run.start();
  }

  void test_case_start(const ::doctest::TestCaseData &Test) override {
    std::string Name = '"' + std::string(Test.m_name) + '"';
    if (Test.m_test_suite && *Test.m_test_suite != '\0')
      Name += " in suite \"" + std::string(Test.m_test_suite) + '"';
    Run.open({Name, ""});
  }

  void test_case_end(const ::doctest::CurrentTestCaseStats &) override {
    Run.close();
  }

  /// After a crash, the events come from a signal handler, and no guard has
  /// run.
  void test_case_exception(const ::doctest::TestCaseException &Error) override {
    if (Error.is_crash)
      Watch::stop();
  }

  void test_run_end(const ::doctest::TestRunStats &) override {
    Run.save();
    if (Run.shouldFail())
      failAtExit();
  }

  void report_query(const ::doctest::QueryData &) override {}
  void test_case_reenter(const ::doctest::TestCaseData &) override {}
  void test_case_skipped(const ::doctest::TestCaseData &) override {}
  void subcase_start(const ::doctest::SubcaseSignature &) override {}
  void subcase_end() override {}
  void log_assert(const ::doctest::AssertData &) override {}
  void log_message(const ::doctest::MessageData &) override {}

private:
  /// doctest itself calls 'srand' to put the tests in random order.
  void forgiveShuffle() const {
    const ObserverLock Lock;
    if (!Lock || Options.order_by.compare("rand", true) != 0)
      return;
    const SeedCall &First = observer().Random.current().Call;
    if (First.HasSeed && static_cast<unsigned>(First.Seed) == Options.rand_seed)
      observer().Random.forgive();
  }

  const ::doctest::ContextOptions &Options;
  Watch Run{};
};

// doctest keeps one listener of a name, however many files include this header.
__attribute__((unused)) static const int DoctestSeedListenerInstalled =
    ::doctest::registerReporter<DoctestSeedListener>("vacuity_seed_watch", 0,
                                                     false);

} // namespace detail
} // namespace vacuity

#endif // DOCTEST_CONFIG_DISABLE

#endif // VACUITY_DOCTEST_SEED_WATCH_H
