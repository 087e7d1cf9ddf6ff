// Include this in a Catch2 3 program to find tests that leave a seed behind.

#ifndef VACUITY_CATCH2_SEED_WATCH_H
#define VACUITY_CATCH2_SEED_WATCH_H

#include "detail/exit_status.h"
#include "detail/watch.h"
#include "seed_watch.h"

#include <catch2/catch_test_case_info.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>

#include <string>

namespace vacuity {
namespace detail {

class Catch2SeedListener final : public ::Catch::EventListenerBase {
public:
  using EventListenerBase::EventListenerBase;

  static std::string getDescription() {
    return "Finds tests that leave a seed behind";
  }

  void testRunStarting(const ::Catch::TestRunInfo &) override { Run.start(); }

  void testCaseStarting(const ::Catch::TestCaseInfo &Test) override {
    Run.open({'"' + Test.name + '"', ""});
  }

  void testCaseEnded(const ::Catch::TestCaseStats &) override { Run.close(); }

  /// The remaining events come from a signal handler, and no guard has run.
  void fatalErrorEncountered(::Catch::StringRef) override { Watch::stop(); }

  void testRunEnded(const ::Catch::TestRunStats &) override {
    Run.save();
    if (Run.shouldFail())
      failAtExit();
  }

private:
  Watch Run{};
};

/// Adds one listener, however many files include this header.
VACUITY_DETAIL_EXPORT inline bool installCatch2SeedListener() {
  static const ::Catch::ListenerRegistrar<Catch2SeedListener> Registrar(
      "vacuity_seed_watch");
  return true;
}

__attribute__((unused)) static const bool Catch2SeedListenerInstalled =
    installCatch2SeedListener();

} // namespace detail
} // namespace vacuity

#endif // VACUITY_CATCH2_SEED_WATCH_H
