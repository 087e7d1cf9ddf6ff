/* Observes Boost.Test, which tells of a failure but not of its place. */

#if defined(BOOST_TEST_PASSPOINT) && !defined(VACUITY_OBSERVES_BOOST_TEST)
#define VACUITY_OBSERVES_BOOST_TEST

extern "C++" {
#include <boost/test/framework.hpp>
#include <boost/test/tree/observer.hpp>

namespace {
struct vacuity_boost_test : boost::unit_test::test_observer {
  /* Boost's own observer must start first: until then its flag of a failed
     set-up is not initialised. */
  int priority() { return 1; }
  void assertion_result(boost::unit_test::assertion_result result) {
    if (result == boost::unit_test::AR_FAILED)
      vacuity_fail(0, 0);
  }
};
} /* namespace */
}

VACUITY_ONCE(vacuity_observe_boost_test) {
  static vacuity_boost_test observer;
  boost::unit_test::framework::register_observer(observer);
}

#endif
