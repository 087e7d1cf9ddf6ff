// Include this in a GoogleTest program to find tests that leave a seed behind.

#ifndef VACUITY_GTEST_SEED_WATCH_H
#define VACUITY_GTEST_SEED_WATCH_H

#include "detail/watch.h"
#include "seed_watch.h"

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

namespace vacuity {
namespace detail {

class GTestSeedListener final : public ::testing::EmptyTestEventListener {
public:
  void OnTestProgramStart(const ::testing::UnitTest &Program) override {
#ifdef GTEST_FLAG_GET
    const int Repetitions = GTEST_FLAG_GET(repeat);
#else
    const int Repetitions = ::testing::GTEST_FLAG(repeat);
#endif
    record(&Program, Run.start(Repetitions != 1));
  }

  void OnEnvironmentsSetUpStart(const ::testing::UnitTest &) override {
    Run.open({"a global environment's SetUp", //
              "a global environment's TearDown"});
  }

  void OnTestSuiteStart(const ::testing::TestSuite &Suite) override {
    const std::string Name = Suite.name();
    Run.open({Name + "::SetUpTestSuite", Name + "::TearDownTestSuite"});
  }

  void OnTestStart(const ::testing::TestInfo &Test) override {
    Run.open({std::string(Test.test_suite_name()) + '.' + Test.name(), ""});
  }

  void OnTestEnd(const ::testing::TestInfo &Test) override {
    record(&Test, Run.close());
  }

  void OnTestSuiteEnd(const ::testing::TestSuite &Suite) override {
    record(&Suite, Run.close());
  }

  /// The last event before the XML and JSON are written.
  void OnEnvironmentsTearDownEnd(const ::testing::UnitTest &Program) override {
    record(&Program, Run.close());
    if (Run.shouldFail() && Program.Passed())
      fail("a seed was detected; see the lines on standard error");
  }

  void OnTestIterationEnd(const ::testing::UnitTest &, int) override {
    Run.endRepetition();
  }

  void OnTestProgramEnd(const ::testing::UnitTest &) override { Run.save(); }

private:
  struct Result {
    std::string Messages{};
    bool Blames = false;
  };

  static void fail(const std::string &Message) {
    ADD_FAILURE_AT(nullptr, -1) << "VACUITY_SEED_WATCH=fail: " << Message;
  }

  /// Results are kept, since each repetition writes the XML and JSON anew.
  void record(const void *Owner, const std::vector<Report> &Reports) {
    for (const Report &Each : Reports) {
      Result &Kept = Results[Owner];
      Kept.Messages += (Kept.Messages.empty() ? "" : "; ") + Each.Message;
      Kept.Blames = Kept.Blames || Each.Blames;
    }
    const auto Found = Results.find(Owner);
    if (Found == Results.end())
      return;
    ::testing::Test::RecordProperty("vacuity_seed_watch",
                                    Found->second.Messages);
    if (Found->second.Blames && Run.shouldFail())
      fail(Found->second.Messages);
  }

  Watch Run{};
  std::map<const void *, Result> Results{};
};

/// Adds one listener, however many files include this header.
VACUITY_DETAIL_EXPORT inline bool installGTestSeedListener() {
  static const bool Installed = [] {
    ::testing::UnitTest::GetInstance()->listeners().Append(
        new GTestSeedListener);
    return true;
  }();
  return Installed;
}

__attribute__((unused)) static const bool GTestSeedListenerInstalled =
    installGTestSeedListener();

} // namespace detail
} // namespace vacuity

#endif // VACUITY_GTEST_SEED_WATCH_H
